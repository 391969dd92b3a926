"""How the coach expects the other side to play. Every grade and hint in a game rests on it."""

from __future__ import annotations

from enum import StrEnum
from typing import TYPE_CHECKING

from crib.core.rules import Rules
from crib.engine import loading
from crib.engine.options import VERSION
from crib.players.roster import OPPONENTS
from crib.storage.database import Database
from crib.storage.people import Person
from crib.storage.stored_game import Seat, SeatKind, StoredGame
from crib.table.settings import COACH, Settings

if TYPE_CHECKING:
    from crib.engine.evaluator import Evaluator


class Expecting(StrEnum):
    SOUND = "sound"
    """The expert's play."""
    PLAIN = "plain"
    """Takes the points in sight, gives few, and lays no traps."""
    STRANGER = "stranger"
    """Between the two, for somebody whose play is not known."""

    def evaluator(self, rules: Rules) -> Evaluator:
        """Return the table's evaluator that expects such play."""
        sound = loading.evaluator(rules)
        if self is Expecting.PLAIN:
            return sound.against_a_plain_player()
        if self is Expecting.STRANGER:
            return sound.against_a_stranger()
        return sound


def expected_in(db: Database, game: StoredGame) -> Expecting:
    """Return the play that the coach expects of the rivals of the person whose game it is."""
    if _is_strict(db, game.person):
        return Expecting.SOUND
    each = {expected_of(game.seats[seat]) for seat in game.rules.rivals_of(game.seat)}
    return each.pop() if len(each) == 1 else Expecting.STRANGER


def expected_of(rival: Seat) -> Expecting:
    if rival.kind is not SeatKind.COMPUTER or rival.name not in OPPONENTS:
        return Expecting.STRANGER
    return Expecting.SOUND if rival.name == "expert" else Expecting.PLAIN


def analysis_version(db: Database, person: Person) -> str:
    """Return the label of a person's up-to-date analysis. Any with another is made again."""
    return f"{VERSION} strict" if _is_strict(db, person) else VERSION


def engine_of(version: str) -> str:
    """Return the version of the engine that made an analysis with that label."""
    return version.removesuffix(" strict")


def _is_strict(db: Database, person: Person) -> bool:
    return Settings(db, person)[COACH] == "strict"
