"""A player's career, overall and against each opponent."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from typing import Any

from crib.core.match import SKUNK_POINTS, WIN_POINTS
from crib.features.career import nights
from crib.features.career.matches import Matches, load_matches
from crib.features.review.error_rates import Errors, load_errors
from crib.players.roster import opponent_named
from crib.storage import careers
from crib.storage.database import Database
from crib.storage.people import Person, person_called
from crib.storage.results import BestHand, Result
from crib.storage.scope import Opposition, Scope, scope_of
from crib.storage.stored_game import Seat

RECENT_GAMES = 20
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
class TrackRecord:
    games: int = 0
    """Finished games, assisted ones included."""
    wins: int = 0
    without_score: int = 0
    """Those that are only a win or a loss, and so stay out of the margins."""
    third_won: int = 0
    """In a head-to-head, the games of three that neither won."""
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
    spread: int = 0
    """The sum of the margins."""
    dealer: Means = Means()
    pone: Means = Means()
    counting: Accuracy = Accuracy()
    best_hand: BestHand | None = None
    recent: tuple[Result, ...] = ()
    """Oldest first."""

    @property
    def losses(self) -> int:
        return self.games - self.wins - self.third_won

    @property
    def tally(self) -> nights.Tally:
        points = WIN_POINTS * self.wins + (SKUNK_POINTS - WIN_POINTS) * sum(self.skunks_given)
        return nights.Tally(self.games, points, self.wins, self.spread)

    def as_json(self) -> dict[str, Any]:
        return {part.name: getattr(self, part.name) for part in fields(TrackRecord)} | {
            "losses": self.losses,
            "game_points": self.tally.game_points,
            "win_rate": _mean(self.wins, self.games),
            "skunks_given": dict(zip(DEGREES, self.skunks_given, strict=True)),
            "skunks_taken": dict(zip(DEGREES, self.skunks_taken, strict=True)),
            "dealer": asdict(self.dealer),
            "pone": asdict(self.pone),
            "counting": asdict(self.counting) | {"rate": self.counting.rate},
            "best_hand": hand_as_json(self.best_hand) if self.best_hand else None,
            "recent": [_result_as_json(result) for result in self.recent],
        }


@dataclass(frozen=True, slots=True, kw_only=True)
class Career(TrackRecord):
    """A player's record, overall and against each opponent.

    A game of three is in both rivals' records.
    """

    player: str | None = None
    """None until somebody has played."""
    opponent: str | None = None
    table: str | None = None
    opponents: Mapping[str, TrackRecord] = field(default_factory=dict)
    other_opponents: int = 0
    """How many were left out of those."""
    company: tuple[str, ...] = ()
    """Who sat against the player, computers included: "classic", "Bob and classic"."""
    errors: Errors = field(default_factory=Errors)
    matches: Matches | None = None
    """None unless they were asked for."""
    latest: nights.Latest | None = None

    def as_json(self) -> dict[str, Any]:
        return {
            "player": self.player,
            "opponent": self.opponent,
            "table": self.table,
            **TrackRecord.as_json(self),
            "errors": self.errors.as_json(),
            **(self.latest.as_json() if self.latest else {"night": None, "season": None}),
            "matches": self.matches.as_json() if self.matches else None,
            "opponents": {name: record.as_json() for name, record in self.opponents.items()},
        }


def load_career(
    db: Database,
    person: Person,
    *,
    opponent: str | None = None,
    table: str | None = None,
    matches: bool = True,
    most_opponents: int | None = None,
) -> Career:
    """Return a person's career, which is empty for one who has ended no such game.

    With `most_opponents`, only so many have a record of their own: those who were played most.
    """
    scope = scope_of(db, person, table=table)
    opposition = Opposition(db, scope, opponent)
    if opponent is not None:
        scope = opposition.against(opponent)
    # Another window may have ended a game against somebody new since the opposition was read.
    by_rivals = careers.games_by_rivals(db, scope)
    by_rivals = {key: games for key, games in by_rivals.items() if key in opposition.names}
    company = sorted({opposition.names[rivals] for rivals in by_rivals})
    played: Counter[str] = Counter()
    for rivals, games in by_rivals.items():
        for name in [opponent] if opponent else opposition.opponents[rivals]:
            played[name] += games
    figures, opponents = _figures(db, scope), {}
    for name, _ in sorted(played.most_common(most_opponents)):
        if opponent or [name] == company:
            opponents[name] = TrackRecord(**figures)
        else:
            opponents[name] = load_record(db, opposition.against(name))
    return Career(
        player=person.name,
        opponent=opponent,
        table=table,
        opponents=opponents,
        other_opponents=len(played) - len(opponents),
        company=tuple(company),
        errors=load_errors(db, scope),
        matches=load_matches(db, scope) if matches else None,
        latest=nights.latest(db, scope),
        **figures,
    )


def load_record(db: Database, scope: Scope) -> TrackRecord:
    """Return the record in a scope, without the cost of one for each opponent."""
    return TrackRecord(**_figures(db, scope))


def rival_named(db: Database, person: Person, typed: str) -> str:
    """Return a typed name as the career spells it: a person, or else one of the roster."""
    met = Opposition(db, scope_of(db, person)).opponents.values()
    known = {name for names in met for name in names}
    if typed in known:
        return typed
    alike = sorted(name for name in known if name.casefold() == typed.casefold())
    if alike:
        return alike[0]
    found = person_called(db, typed)
    return Seat.of(found).label if found else opponent_named(typed)


def current_streak(db: Database, person: Person, table: str) -> int:
    """Return a person's present run at a table: wins above zero, losses below."""
    return careers.streak(db, scope_of(db, person, table=table))


def _streak(outcomes: str) -> int:
    return len(outcomes.rstrip("0")) - len(outcomes.rstrip("1"))


def _figures(db: Database, scope: Scope) -> dict[str, Any]:
    totals, outcomes = careers.totals(db, scope), careers.outcomes(db, scope)
    third_won, more_margin = careers.at_three(db, scope)
    degrees = range(1, len(DEGREES) + 1)
    return {
        **{name: totals[name] for name in ("games", "wins", "abandoned", "assisted", "replayed")},
        "without_score": totals["games"] - totals["scored"],
        "third_won": third_won,
        "skunks_given": tuple(totals[f"skunks given {degree}"] for degree in degrees),
        "skunks_taken": tuple(totals[f"skunks taken {degree}"] for degree in degrees),
        "streak": _streak(outcomes),
        "longest_winning_streak": max(map(len, outcomes.split("0"))),
        "longest_losing_streak": max(map(len, outcomes.split("1"))),
        "mean_margin": _mean(totals["margin"] + more_margin, totals["scored"]),
        "spread": totals["margin"] + more_margin,
        "dealer": _means(totals, "dealer"),
        "pone": _means(totals, "pone"),
        "counting": Accuracy(*(totals[f"counting_{part.name}"] for part in fields(Accuracy))),
        "best_hand": careers.best_hand(db, scope),
        "recent": tuple(careers.latest_results(db, scope, RECENT_GAMES)),
    }


def _means(totals: Counter[str], role: str) -> Means:
    parts = (f"{role}_{part}" for part in ("hand", "crib", "pegging"))
    return Means(*(_mean(totals[f"{part}_points"], totals[f"{part}_count"]) for part in parts))


def _mean(total: int, count: int) -> float | None:
    return total / count if count else None


def _result_as_json(result: Result) -> dict[str, Any]:
    return {name: getattr(result, name) for name in ("won", "score", "their_score", "skunk")}


def hand_as_json(hand: BestHand) -> dict[str, Any]:
    return {
        "points": hand.points,
        "cards": [card.code for card in hand.cards],
        "starter": hand.starter.code if hand.starter else None,
        "crib": hand.crib,
        "when": hand.when.isoformat(),
    }
