"""A match, a duplicate or a challenge that waits its turn. Each company has one at most."""

import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from crib.core.duplicate import Deals
from crib.features.matches.replays import deals_of, finished_game
from crib.features.matches.words import final_score
from crib.features.new_game.request import NewGame, folded
from crib.notation.challenge import read_challenge
from crib.notation.match import read_length, write_length
from crib.storage.games import StoredGame
from crib.storage.settings import store_setting, stored_settings
from crib.table.people import spelt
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


def stored_plan(session: Session, people: Sequence[str]) -> Plan | None:
    text = stored_settings(session.db, session.player).get(_name(people))
    return Plan(**json.loads(text)) if text else None


def planning(session: Session) -> Iterator[tuple[tuple[str, ...], Plan]]:
    """Yield each of the player's plans, after the company that it is for."""
    for name, text in stored_settings(session.db, session.player).items():
        if text and name.startswith(_PREFIX):
            company = [spelt(session.db, each) for each in json.loads(name.removeprefix(_PREFIX))]
            yield tuple(company), Plan(**json.loads(text))


def store_plan(session: Session, people: Sequence[str], plan: Plan | None) -> None:
    store_setting(
        session.db, session.player, _name(people), json.dumps(plan._asdict()) if plan else ""
    )


def _name(people: Sequence[str]) -> str:
    return f"{_PREFIX}{json.dumps(folded(people[1:]))}"
