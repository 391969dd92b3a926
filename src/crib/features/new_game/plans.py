"""A match, a duplicate or a challenge that waits its turn. Each company has one at most."""

import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from crib.core.duplicate import Deals
from crib.features.matches.replays import deals_of, finished_game
from crib.features.matches.words import final_score
from crib.features.new_game.request import NewGame
from crib.notation.challenge import read_challenge
from crib.notation.match import read_length, write_length
from crib.storage.games import StoredGame, game_with_uid
from crib.storage.people import Person, add_person, people_numbered, person_with_id, plays_here
from crib.storage.settings import store_setting, stored_settings
from crib.table.people import are_the_same, person_meant
from crib.table.session import Session

_PREFIX = "next "


class Plan(NamedTuple):
    match: str | None = None
    duplicate: int | None = None
    challenge: str | None = None
    opponent: str | None = None
    """If one was named with it."""

    @property
    def words(self) -> str:
        if self.match:
            if read_length(self.match).in_points:
                return f"a match, to {self.match}"
            return f"a match, {self.match}"
        if self.challenge is None:
            return f"the duplicate of game {self.duplicate}"
        if mark := read_challenge(self.challenge).mark:
            return f"the challenge, to beat {final_score(mark.scores)}"
        return "the challenge"

    def cards(self, session: Session) -> tuple[Deals, StoredGame | None] | None:
        """Return any cards that it fixes, and the game that they come from."""
        if self.duplicate:
            original = session.game(self.duplicate)
            return deals_of(session.db, original).from_the_left(), original
        return None if self.challenge is None else (read_challenge(self.challenge), None)


def plan_for(session: Session, new_game: NewGame) -> Plan | None:
    if new_game.match:
        return Plan(match=write_length(new_game.match))
    if new_game.duplicate is not None:
        return Plan(
            duplicate=finished_game(session, new_game.duplicate).id, opponent=new_game.opponent
        )
    if new_game.challenge is not None:
        return Plan(challenge=new_game.challenge, opponent=new_game.opponent)
    return None


def company_of(session: Session, people: Sequence[str]) -> list[Person]:
    """Return whom the names after the player's own mean."""
    return [person_meant(session.db, name) for name in people[1:]]


def stored_plan(session: Session, people: Sequence[str]) -> Plan | None:
    company = company_of(session, people)
    return next((p for _, theirs, p in _plans(session) if are_the_same(theirs, company)), None)


def planning(session: Session) -> Iterator[tuple[tuple[str, ...], Plan]]:
    """Yield each of the player's plans, after the names of the company that it is for."""
    for _, company, plan in _plans(session):
        yield tuple(sorted((each.name for each in company), key=str.casefold)), plan


def store_plan(session: Session, people: Sequence[str], plan: Plan | None) -> None:
    """Store a company's plan, or drop it. It names them and any duplicate by their ids."""
    db, company = session.db, company_of(session, people)
    with db.transaction():
        for name, theirs, _ in list(_plans(session)):
            if are_the_same(theirs, company):
                store_setting(db, session.person, name, "")
        if plan:
            stored = people_numbered(db, [add_person(db, each) for each in company])
            name = _PREFIX + json.dumps(sorted(each.uid for each in stored.values()))
            original = session.game(plan.duplicate).uid if plan.duplicate else None
            text = json.dumps(plan._asdict() | {"duplicate": original})
            store_setting(db, session.person, name, text)


def _plans(session: Session) -> Iterator[tuple[str, list[Person], Plan]]:
    """Yield each plan after its key and its company, unless they or its game are gone."""
    db = session.db
    for name, text in stored_settings(db, session.person).items():
        if not (text and name.startswith(_PREFIX)):
            continue
        found = [person_with_id(db, uid) for uid in json.loads(name.removeprefix(_PREFIX))]
        company = {p for p in found if p and plays_here(db, p) and not p.is_same(session.person)}
        fields = json.loads(text)
        original = game_with_uid(db, fields["duplicate"]) if fields["duplicate"] else None
        if len(company) == len(found) and (original or not fields["duplicate"]):
            fields["duplicate"] = original.id if original else None
            yield name, list(company), Plan(**fields)
