"""A game record as it was written, before any of it is checked against the rules."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from crib.core.claims import MOST_POINTS
from crib.core.duplicate import Replay
from crib.core.errors import CribError
from crib.core.match import Place
from crib.core.rules import Counting, Rules, rules_for
from crib.notation.cards import Mark
from crib.notation.plays import Laid, Said
from crib.storage.departures import Departure

VERSIONS = ("1", "2")
"""The second names every seat. It is written only for a game that the first cannot hold."""
SITTERS = ("player", "opponent", "computer")
FINISHED, ABANDONED, IN_PLAY = "finished", "abandoned", "in play"
PARTIAL = "partial"
"""Some deals of a game whose end is not known."""
CRIB = -1
"""Stands where a seat would, for a count that is the crib's."""

RECALLED = ("first deal", "best hand")
"""The headers on what is remembered of deals that were not written down."""
HEADERS = (
    *("crib record", "table", "counting", "player", "opponent", "computer", "seat"),
    *("date", "ended", "status", "assisted", "id", "seed", "match", "replay"),
    *RECALLED,
)
KEYWORDS = ("cut for deal", "deal", "starter", "crib", "play", "show", "score", "result")
SYNONYMS = {
    "started": "date",
    "first dealer": "first deal",
    "first crib": "first deal",
    "best hands": "best hand",
    "cut": "starter",
    "pegging": "play",
    "count": "show",
    "counts": "show",
    "scores": "score",
    "final score": "result",
}
_RESERVED = {*HEADERS, *KEYWORDS, *SYNONYMS, "i", "me", "they", "them", "none", "partner"}


class RecordError(CribError):
    """A fault on one line of a record."""

    def __init__(self, line: int, cause: object) -> None:
        super().__init__(f"line {line}: {cause}")
        self.line, self.cause = line, str(cause)


class on_line:  # noqa: N801 (it is used as a function is, and is much quicker than a generator)
    """Blame a line for any mistake that does not yet name one."""

    def __init__(self, line: int) -> None:
        self._line = line

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if isinstance(error, CribError) and not isinstance(error, RecordError):
            raise RecordError(self._line, error) from error


class Hand(NamedTuple):
    line: int
    cards: list[Mark]
    toss: list[Mark]


class Figures(NamedTuple):
    """Counts or scores, each with its seat if it was given a name. None is a `?`."""

    line: int
    figures: list[tuple[int | None, int | None]]
    said: list[Said]
    """For each figure."""


@dataclass(slots=True)
class DealRecord:
    line: int
    dealer: int | None = None
    number: int | None = None
    opening: Figures | None = None
    """The score before it."""
    hands: dict[int, Hand] = field(default_factory=dict)
    """By seat, in the order of tossing."""
    crib: Hand | None = None
    starter: Laid | None = None
    plays: list[Laid] = field(default_factory=list)
    show: Figures | None = None
    score: Figures | None = None


@dataclass(slots=True)
class Headers:
    player: str
    opponent: str = "Someone"
    computer: bool = False
    table: str = "standard"
    counting: str = Counting.AUTO.value
    seat: int = 0
    started: datetime | None = None
    ended: datetime | None = None
    status: str | None = None
    assisted: bool = False
    uid: str | None = None
    seed: int | None = None
    match: Place | None = None
    replay: Replay | None = None
    seats: Sequence[tuple[str, str]] = ()
    """In version 2, each as one of `SITTERS` and a name. `seat` is then the first player's."""

    people: dict[int, str] = field(default_factory=dict)
    """The permanent id of the person in each seat, where it is known."""
    corrected: datetime | None = None
    departures: tuple[Departure, ...] = ()

    @property
    def rules(self) -> Rules:
        return rules_for(self.table, self.counting)

    @property
    def sitters(self) -> list[tuple[str, str]]:
        """Who has each seat, in the form of `seats`.

        In version 1 the opponent has all the others, but for a computer partner.
        """
        rules, key = self.rules, "computer" if self.computer else "opponent"
        implied = [(key, self.opponent)] * rules.seats
        if self.computer and rules.seats > rules.sides:
            implied[(self.seat + rules.sides) % rules.seats] = (key, "expert")
        implied[self.seat] = ("player", self.player)
        return list(self.seats) or implied

    @property
    def labels(self) -> list[str]:
        """What the lines call each seat: its name, unless that could be misread."""
        names = [name for _, name in self.seats] or [
            self.player if seat == self.seat else self.opponent for seat in range(self.rules.seats)
        ]
        return _labels(tuple(names))


@dataclass(slots=True)
class GameRecord:
    line: int
    last_line: int
    headers: Headers
    draws: list[tuple[int, int, Mark]] = field(default_factory=list)
    """The cut for deal: each card with its line and seat."""
    deals: list[DealRecord] = field(default_factory=list)
    result: Figures | None = None
    """The score at the end, where no deal has it as its own."""
    skunk: int = 0
    """The degree of any skunk, in a result that has no losing score."""
    first_dealer: int | None = None
    best_hands: dict[int, int] = field(default_factory=dict)
    """Their points, by seat."""
    titles: list[int] = field(default_factory=list)
    """The lines that were passed over as titles."""
    number: int | None = None
    """The game's number on a sheet or a card."""


@lru_cache(maxsize=64)
def _labels(names: tuple[str, ...]) -> list[str]:
    return [
        name[0].upper() + name[1:] if _is_plain(name, names) else f"Seat {seat}"
        for seat, name in enumerate(names, 1)
    ]


def _is_plain(name: str, names: Sequence[str]) -> bool:
    folded = name.casefold()
    return (
        name[0].isalpha()
        and name[-1].isalpha()
        and name[0].upper().casefold() == name[0].casefold()
        and all(letter.isalpha() or letter in " -'’." for letter in name)
        and not _RESERVED.intersection((folded, folded.split()[0]))
        and [other.casefold() for other in names].count(folded) == 1
    )


def without_score(line: int, rules: Rules, winner: int) -> Figures:
    """Return the result of a game of which only the winning side is known."""
    first_out = rules.winner(winner)
    scores = [rules.target if side == first_out else None for side in range(rules.sides)]
    return Figures(line, list(enumerate(scores)), [])


def pegged(score: int, rules: Rules) -> int:
    """Return a score as the pegs show it.

    People note a winning hand in full, though the pegs stop at the target.
    """
    if score >= rules.target + MOST_POINTS:
        raise CribError(f"nobody can score {score} in a game to {rules.target}")
    return min(score, rules.target)
