"""A game record as it was written, before any of it is checked against the rules."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from crib.core.cards import PACK, Card
from crib.core.duplicate import Replay
from crib.core.errors import CribError
from crib.core.match import Place
from crib.core.rules import Counting, Rules, rules_for

VERSION = 1
FINISHED, ABANDONED, IN_PLAY = "finished", "abandoned", "in play"
CRIB = -1
"""Stands where a seat would, for a count that is the crib's."""

HEADERS = (
    *("crib record", "table", "counting", "player", "opponent", "computer", "seat"),
    *("date", "ended", "status", "assisted", "id", "seed", "match", "replay"),
)
KEYWORDS = ("cut for deal", "deal", "starter", "crib", "play", "show", "score")
SYNONYMS = {
    "started": "date",
    "cut": "starter",
    "pegging": "play",
    "count": "show",
    "counts": "show",
    "scores": "score",
    "result": "score",
}
_RESERVED = {*HEADERS, *KEYWORDS, *SYNONYMS, "i", "me", "they", "them", "none", "partner"}


class RecordError(CribError):
    """A fault on one line of a record."""

    def __init__(self, line: int, cause: object) -> None:
        super().__init__(f"line {line}: {cause}")


@contextmanager
def on_line(line: int) -> Iterator[None]:
    """Blame a line for any mistake that does not yet name one."""
    try:
        yield
    except RecordError:
        raise
    except CribError as error:
        raise RecordError(line, error) from error


class Mark(NamedTuple):
    """As much of a card as was written down: no suit is "", and no rank is 0."""

    rank: int
    suit: str

    def __str__(self) -> str:
        return str(Card.of(self.rank, "S"))[:-1] + self.suit if self.rank else "??"


UNSEEN = Mark(0, "")
CARD_OF = {Mark(card.rank, card.suit): card for card in PACK}


class Hand(NamedTuple):
    line: int
    cards: list[Mark]
    toss: list[Mark]


class Said(NamedTuple):
    """How a card or a hand was counted at the table. Left unwritten, it was counted right."""

    claimed: int | None = None
    called: int = 0


@dataclass(slots=True)
class Laid:
    """A card of the play, or the starter, with whatever was said about it."""

    line: int
    card: Mark
    points: int | None = None
    go: bool = False
    """Whether a go followed it."""
    go_points: int | None = None
    said: Said = field(default_factory=Said)


class Figures(NamedTuple):
    """Counts or scores, each with its seat if it was given a name."""

    line: int
    figures: list[tuple[int | None, int]]
    said: list[Said]
    """For each figure."""


@dataclass(slots=True)
class DealRecord:
    line: int
    dealer: int | None = None
    hands: dict[int, Hand] = field(default_factory=dict)
    """By seat, in the order of tossing."""
    crib: Hand | None = None
    starter: Laid | None = None
    plays: list[Laid] = field(default_factory=list)
    show: Figures | None = None
    score: Figures | None = None


@dataclass(slots=True)
class Heading:
    player: str
    opponent: str = "Someone"
    computer: bool = False
    table: str = "standard"
    counting: str = Counting.AUTO.value
    seat: int = 0
    started: datetime | None = None
    ended: datetime | None = None
    status: str = FINISHED
    assisted: bool = False
    uid: str | None = None
    seed: int | None = None
    match: Place | None = None
    replay: Replay | None = None

    @property
    def rules(self) -> Rules:
        return rules_for(self.table, self.counting)

    @property
    def labels(self) -> list[str]:
        """What the lines call each seat: its name, unless that could be misread."""
        seats = range(self.rules.seats)
        names = [self.player if seat == self.seat else self.opponent for seat in seats]
        return [
            name[0].upper() + name[1:] if _is_plain(name, names) else f"Seat {seat}"
            for seat, name in enumerate(names, 1)
        ]


@dataclass(slots=True)
class GameRecord:
    line: int
    last_line: int
    heading: Heading
    draws: list[tuple[int, int, Mark]] = field(default_factory=list)
    """The cut for deal: each card with its line and seat."""
    deals: list[DealRecord] = field(default_factory=list)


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
