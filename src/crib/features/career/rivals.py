"""Everyone whom a player has played against, each by id, with the record against them."""

from collections import defaultdict
from datetime import datetime
from typing import NamedTuple

from crib.core.errors import CribError
from crib.storage import careers
from crib.storage.database import Database
from crib.storage.people import Person, person_with_id
from crib.storage.scope import Opposition, scope_of


class Rival(NamedTuple):
    id: str
    """A person's id, or a computer's name."""
    label: str
    """As a career spells it."""
    computer: bool
    wins: int
    """The player's."""
    losses: int
    last_played: datetime


def load_rivals(db: Database, person: Person) -> list[Rival]:
    """Return everyone against whom a person has ended a game, the latest first."""
    scope = scope_of(db, person)
    opposition = Opposition(db, scope)
    shares = defaultdict(list)
    for rivals, share in careers.records_by_rivals(db, scope).items():
        for label in opposition.opponents.get(rivals, ()):
            shares[label].append(share)
    found = []
    for label, parts in shares.items():
        games, wins, endings = zip(*parts, strict=True)
        third_won, _ = careers.at_three(db, opposition.against(label))
        uid, losses = opposition.ids.get(label), sum(games) - sum(wins) - third_won
        found.append(Rival(uid or label, label, uid is None, sum(wins), losses, max(endings)))
    return sorted(found, key=lambda rival: rival.last_played, reverse=True)


def find_rival(db: Database, person: Person, wanted: str) -> Rival:
    """Return one of a person's rivals by id or by label. A merged person's id still finds them."""
    if not wanted:
        raise CribError("name a person or a computer whom you have played")
    rivals = load_rivals(db, person)
    known = person_with_id(db, wanted)
    by_id = [rival for rival in rivals if rival.id == (known.uid if known else wanted)]
    by_label = [rival for rival in rivals if rival.label.casefold() == wanted.casefold()]
    if found := by_id or [rival for rival in by_label if rival.label == wanted] or by_label:
        return found[0]
    raise CribError(f"you have not finished a game against {known.name if known else wanted}")
