"""Everyone whom a player has played against or beside, each by id, with their record."""

from collections import defaultdict
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from crib.core.errors import CribError
from crib.storage import careers
from crib.storage.database import Database
from crib.storage.people import Person, people_numbered, person_with_id
from crib.storage.scope import Opposition, Scope, scope_of
from crib.storage.stored_game import Seat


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
    wins_together: int = 0
    """As the player's partner."""
    losses_together: int = 0


def load_rivals(db: Database, person: Person) -> list[Rival]:
    """Return everyone against or beside whom a person has ended a game, the latest first."""
    return list(db.remembered(("rivals", person), lambda: _read_rivals(db, person)))


def _read_rivals(db: Database, person: Person, wanted: str | None = None) -> list[Rival]:
    """With a `wanted` label or id, only that rival is sure to be there, and whole."""
    scope = everyone = scope_of(db, person)
    opposition = Opposition(db, everyone, wanted)
    if wanted is not None:
        scope = replace(everyone, opponent=wanted, rivals=tuple(opposition.names))
    shares = defaultdict(list)
    for rivals, share in careers.records_by_rivals(db, scope).items():
        for label in opposition.opponents.get(rivals, ()):
            shares[label].append(share)
    at_three = careers.rivals_at_three(db, scope)
    met_at_three = {label for key in at_three for label in opposition.opponents.get(key, ())}
    found = {}
    for label, parts in shares.items():
        games, wins, endings = zip(*parts, strict=True)
        third_won = 0
        if label in met_at_three:
            third_won, _ = careers.at_three(db, opposition.against(label))
        uid, losses = opposition.ids.get(label), sum(games) - sum(wins) - third_won
        found[label] = Rival(uid or label, label, uid is None, sum(wins), losses, max(endings))
    _add_partners(db, everyone, found)
    return sorted(found.values(), key=lambda rival: rival.last_played, reverse=True)


def _add_partners(db: Database, scope: Scope, found: dict[str, Rival]) -> None:
    """Add the games at a person's side to the rivals, who are by label."""
    records = careers.records_by_partner(db, scope)
    for number, partner in people_numbered(db, records).items():
        label, (games, wins, ended) = Seat.of(partner).label, records[number]
        rival = found.get(label) or Rival(partner.uid, label, False, 0, 0, ended)
        found[label] = rival._replace(
            last_played=max(rival.last_played, ended),
            wins_together=rival.wins_together + wins,
            losses_together=rival.losses_together + games - wins,
        )


def find_rival(db: Database, person: Person, wanted: str) -> Rival:
    """Return one of a person's rivals by id or by label. A merged person's id still finds them."""
    if not wanted:
        raise CribError("name a person or a computer whom you have played")
    rivals = _read_rivals(db, person, wanted)
    known = person_with_id(db, wanted)
    by_id = [rival for rival in rivals if rival.id == (known.uid if known else wanted)]
    by_label = [rival for rival in rivals if rival.label.casefold() == wanted.casefold()]
    if found := by_id or [rival for rival in by_label if rival.label == wanted] or by_label:
        return found[0]
    raise CribError(f"you have not finished a game against {known.name if known else wanted}")
