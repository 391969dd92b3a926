"""What the reading of a sheet takes and gives: roles, choices, questions and the games."""

from collections.abc import Mapping
from enum import StrEnum
from types import MappingProxyType
from typing import NamedTuple

from crib.features.records.format.record import GameRecord, RecordError


class Role(StrEnum):
    """What a column holds. The value is what a user types after `--column HEADING=`."""

    DATE = "date"
    TIME = "time"
    NUMBER = "number"
    PLAYER = "player"
    OPPONENT = "opponent"
    PARTNER = "partner"
    THEIR_PARTNER = "their-partner"
    WINNER = "winner"
    LOSER = "loser"
    SCORE = "score"
    THEIR_SCORE = "their-score"
    NAMED_SCORE = "named-score"
    WINNING_SCORE = "winning-score"
    LOSING_SCORE = "losing-score"
    RESULT = "result"
    THEIR_RESULT = "their-result"
    LOST = "lost"
    GAME_POINTS = "game-points"
    SPREAD = "spread"
    PLUS = "plus"
    MINUS = "minus"
    SKUNK = "skunk"
    FIRST_DEALER = "first-dealer"
    BEST_HAND = "best-hand"
    THEIR_BEST_HAND = "their-best-hand"
    TABLE = "table"
    STATUS = "status"
    ASSISTED = "assisted"
    COMPUTER = "computer"
    IGNORE = "ignore"


ROLE_WORDS = {
    Role.DATE: "The date",
    Role.TIME: "The time of day",
    Role.NUMBER: "The number of the game",
    Role.PLAYER: "The player",
    Role.OPPONENT: "The opponent",
    Role.PARTNER: "The player's partner",
    Role.THEIR_PARTNER: "The opponent's partner",
    Role.WINNER: "The winner",
    Role.LOSER: "The loser",
    Role.SCORE: "The player's score",
    Role.THEIR_SCORE: "The opponent's score",
    Role.NAMED_SCORE: "The score of the person in the heading",
    Role.WINNING_SCORE: "The winner's score",
    Role.LOSING_SCORE: "The loser's score",
    Role.RESULT: "Whether the player won",
    Role.THEIR_RESULT: "Whether the opponent won",
    Role.LOST: "Whether the player lost",
    Role.GAME_POINTS: "The player's game points",
    Role.SPREAD: "The spread",
    Role.PLUS: "The spread of a win",
    Role.MINUS: "The spread of a loss",
    Role.SKUNK: "Whether it was a skunk",
    Role.FIRST_DEALER: "Who dealt first",
    Role.BEST_HAND: "The player's best hand",
    Role.THEIR_BEST_HAND: "The opponent's best hand",
    Role.TABLE: "The kind of game",
    Role.STATUS: "Whether the game was finished",
    Role.ASSISTED: "Whether the player had help",
    Role.COMPUTER: "Whether the opponent was the computer",
    Role.IGNORE: "Left out",
}

OUTCOME_ROLES = (
    Role.WINNER,
    Role.LOSER,
    Role.RESULT,
    Role.THEIR_RESULT,
    Role.LOST,
    Role.GAME_POINTS,
)
"""Those that say who won."""
RESULT_ROLES = {
    *OUTCOME_ROLES,
    *(Role.SCORE, Role.THEIR_SCORE, Role.NAMED_SCORE, Role.WINNING_SCORE, Role.LOSING_SCORE),
    *(Role.SPREAD, Role.PLUS, Role.MINUS),
}
"""Those that say something of how a game ended."""


class SheetChoices(NamedTuple):
    """What the user has said about a sheet."""

    roles: Mapping[str, Role] = MappingProxyType({})
    """By a column's heading, in any case, or by its number from 1."""
    day_first: bool | None = None
    same_sheet: bool | None = None
    """Whether rows with no date that look like games here are those games."""


NO_CHOICES = SheetChoices()


class Column(NamedTuple):
    heading: str
    role: Role
    examples: tuple[str, ...]
    """Its first few values."""


class SheetAnswer(NamedTuple):
    words: str
    """For a button."""
    choices: SheetChoices
    """What it adds to the choices made so far."""
    option: str
    """The same, as options of the command."""


class SheetQuestion(NamedTuple):
    words: str
    answers: tuple[SheetAnswer, ...]


class LeftOut(NamedTuple):
    """A row that is no game, such as a total or a bye."""

    line: int
    why: str
    """Such as "a total"."""


class Sheet(NamedTuple):
    """A sheet as it was read. Nothing may be saved while it has a question or a fault."""

    games: list[GameRecord]
    columns: list[Column]
    questions: list[SheetQuestion]
    faults: list[RecordError]
    left_out: list[LeftOut]
    day_first: bool | None
    """Whether the day comes before the month, or None if no date depends on that."""
    notes: list[str]
    holders: Mapping[int, str] = MappingProxyType({})
    """Whose card each line is on. It is empty unless the rows are told from one person's side."""
