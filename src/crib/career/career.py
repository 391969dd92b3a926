"""A player's career, overall and against each opponent, and the hall of shame."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields, replace
from datetime import datetime
from typing import Any

from crib.career.errors import Errors, load_errors
from crib.players.roster import OPPONENTS
from crib.storage import results
from crib.storage.database import Database
from crib.storage.results import BestHand, Result, Scope

RECENT_GAMES = 20
HALL_SIZE = 10
DEGREES = ("single", "double", "triple", "quadruple")


@dataclass(frozen=True, slots=True)
class Means:
    """Mean points a deal in one role, or None for what has never been counted."""

    hand: float | None = None
    crib: float | None = None
    """As pone, this is the opponent's crib."""
    pegging: float | None = None


@dataclass(frozen=True, slots=True)
class Accuracy:
    """How well the player counts their own points."""

    claims: int = 0
    right: int = 0
    missed: int = 0
    """Points that were there, and were not claimed."""
    excess: int = 0
    """Points that were claimed, and were not there."""

    @property
    def rate(self) -> float | None:
        return _mean(self.right, self.claims)


@dataclass(frozen=True, slots=True, kw_only=True)
class Record:
    games: int = 0
    """Finished games, assisted ones included."""
    wins: int = 0
    abandoned: int = 0
    assisted: int = 0
    replayed: int = 0
    """Duplicates and challenges, which are among the games."""
    skunks_given: tuple[int, ...] = (0,) * len(DEGREES)
    """By degree. A game counts once, at its worst."""
    skunks_taken: tuple[int, ...] = (0,) * len(DEGREES)
    streak: int = 0
    """The present run: wins above zero, losses below."""
    longest_winning_streak: int = 0
    longest_losing_streak: int = 0
    mean_margin: float | None = None
    dealer: Means = Means()
    pone: Means = Means()
    counting: Accuracy = Accuracy()
    best_hand: BestHand | None = None
    recent: tuple[Result, ...] = ()
    """Oldest first."""

    @property
    def losses(self) -> int:
        return self.games - self.wins

    @property
    def win_rate(self) -> float | None:
        return _mean(self.wins, self.games)

    def as_json(self) -> dict[str, Any]:
        return {
            "games": self.games,
            "wins": self.wins,
            "losses": self.losses,
            "win_rate": self.win_rate,
            "abandoned": self.abandoned,
            "assisted": self.assisted,
            "replayed": self.replayed,
            "skunks_given": dict(zip(DEGREES, self.skunks_given, strict=True)),
            "skunks_taken": dict(zip(DEGREES, self.skunks_taken, strict=True)),
            "streak": self.streak,
            "longest_winning_streak": self.longest_winning_streak,
            "longest_losing_streak": self.longest_losing_streak,
            "mean_margin": self.mean_margin,
            "dealer": asdict(self.dealer),
            "pone": asdict(self.pone),
            "counting": asdict(self.counting) | {"rate": self.counting.rate},
            "best_hand": self.best_hand and _hand_as_json(self.best_hand),
            "recent": [asdict(result) for result in self.recent],
        }


@dataclass(frozen=True, slots=True, kw_only=True)
class Career(Record):
    """The record over every opponent asked for, with each one's share of it."""

    player: str | None = None
    """None until somebody has played."""
    opponent: str | None = None
    table: str | None = None
    opponents: Mapping[str, Record] = field(default_factory=dict)
    errors: Errors = field(default_factory=Errors)

    def as_json(self) -> dict[str, Any]:
        return {
            "player": self.player,
            "opponent": self.opponent,
            "table": self.table,
            **Record.as_json(self),
            "errors": self.errors.as_json(),
            "opponents": {name: record.as_json() for name, record in self.opponents.items()},
        }


@dataclass(frozen=True, slots=True)
class Shame:
    """One skunk."""

    loser: str
    winner: str
    computer_lost: bool
    skunk: int
    losing_score: int
    winning_score: int
    when: datetime

    def as_json(self) -> dict[str, Any]:
        return asdict(self) | {"when": self.when.isoformat()}


def load_career(
    db: Database, player: str, *, opponent: str | None = None, table: str | None = None
) -> Career:
    """The career of a player, which is empty for one who has ended no such game."""
    scope = Scope(player, opponent, table)
    totals = results.totals_by_opponent(db, scope)
    overall: Counter[str] = Counter()
    for share in totals.values():
        overall.update(share)
    figures = _figures(db, scope, overall)
    opponents = {
        name: Record(
            **(figures if len(totals) == 1 else _figures(db, replace(scope, opponent=name), share))
        )
        for name, share in totals.items()
    }
    errors = load_errors(db, scope)
    return Career(
        player=player, opponent=opponent, table=table, opponents=opponents, errors=errors, **figures
    )


def hall_of_shame(db: Database, limit: int = HALL_SIZE) -> list[Shame]:
    """The worst skunks that anyone has taken, the computer included, worst first."""
    hall = []
    for player, opponent, when, result in results.worst_skunks(db, limit):
        loser, winner = (opponent, player) if result.won else (player, opponent)
        low, high = sorted((result.score, result.their_score))
        computer_lost = result.won and opponent in OPPONENTS
        hall.append(Shame(loser, winner, computer_lost, result.skunk, low, high, when))
    return hall


def _figures(db: Database, scope: Scope, totals: Counter[str]) -> dict[str, Any]:
    # An older game can arrive late and split a streak, so streaks cannot be running totals.
    outcomes = results.outcomes(db, scope)
    degrees = range(1, len(DEGREES) + 1)
    return {
        **{name: totals[name] for name in ("games", "wins", "abandoned", "assisted", "replayed")},
        "skunks_given": tuple(totals[f"skunks given {degree}"] for degree in degrees),
        "skunks_taken": tuple(totals[f"skunks taken {degree}"] for degree in degrees),
        "streak": len(outcomes.rstrip("0")) - len(outcomes.rstrip("1")),
        "longest_winning_streak": max(map(len, outcomes.split("0"))),
        "longest_losing_streak": max(map(len, outcomes.split("1"))),
        "mean_margin": _mean(totals["margin"], totals["games"]),
        "dealer": _means(totals, "dealer"),
        "pone": _means(totals, "pone"),
        "counting": Accuracy(*(totals[f"counting {part.name}"] for part in fields(Accuracy))),
        "best_hand": results.best_hand(db, scope),
        "recent": tuple(results.latest_results(db, scope, RECENT_GAMES)),
    }


def _means(totals: Counter[str], role: str) -> Means:
    parts = (f"{role} {part}" for part in ("hand", "crib", "pegging"))
    return Means(*(_mean(totals[f"{part} points"], totals[f"{part} count"]) for part in parts))


def _mean(total: int, count: int) -> float | None:
    return total / count if count else None


def _hand_as_json(hand: BestHand) -> dict[str, Any]:
    return {
        "points": hand.points,
        "cards": [card.code for card in hand.cards],
        "starter": hand.starter.code,
        "crib": hand.crib,
        "when": hand.when.isoformat(),
    }
