"""Which habits a player has, what each costs, and which are cured."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import comb
from typing import NamedTuple

from crib.features.habits.catalogue import HABITS, Habit
from crib.features.habits.occasions import Occasion
from crib.features.habits.stored import GAMES_READ, StudiedGame, studied_games
from crib.storage.database import Database
from crib.storage.scope import Scope

SPANS = (15, 30, GAMES_READ)
"""A habit is judged on the first of these numbers of games in which it matters."""
LEAST_LAPSES, LEAST_POINTS = 3, 0.1
"""A habit that costs fewer points a game is not worth a player's trouble."""
STRAY_SLIPS, SURE = 0.1, 0.0015
"""Anyone slips on about that share of occasions. A habit takes more lapses than such slips would
give, but for this chance, which is small since many habits are tried after every game."""
BY_CHANCE = 0.02
"""A change counts only if a player who had not changed would show it less often than this."""
LEAST_FOR_A_CURE = 3
"""Both games and occasions."""
CURED_SHARE = 0.2
"""Of its old rate of lapses, the most that a cured habit may keep."""
LATEST_OCCASIONS = 5
"""A second lapse among these undoes a cure."""
MOST_LISTED, MOST_CURED, EXAMPLES = 5, 3, 3
PERIODS = 6
_TERMS = 15
"""Of a binomial tail. The rest are too small to count."""


class Direction(StrEnum):
    NEW = "new"
    """There are too few games to tell."""
    STEADY = "steady"
    BETTER = "better"
    WORSE = "worse"
    CURED = "cured"


class Tally(NamedTuple):
    """One habit in some games."""

    games: int
    occasions: int
    lapses: int
    points: float
    win: float

    @property
    def points_a_game(self) -> float:
        return self.points / max(self.games, 1)

    @property
    def share(self) -> float:
        return self.lapses / max(self.occasions, 1)

    @property
    def matters(self) -> bool:
        if self.lapses < LEAST_LAPSES or self.points_a_game < LEAST_POINTS:
            return False
        if self.share <= STRAY_SLIPS:
            return False
        so_many_slips = sum(
            comb(self.occasions, slips)
            * STRAY_SLIPS**slips
            * (1 - STRAY_SLIPS) ** (self.occasions - slips)
            for slips in range(self.lapses, min(self.lapses + _TERMS, self.occasions) + 1)
        )
        return so_many_slips < SURE


class Example(NamedTuple):
    game: int
    move: int
    points: float


@dataclass(frozen=True, slots=True)
class PlayersHabit:
    habit: Habit
    tally: Tally
    """What it costs or, if it is cured, what it did cost."""
    direction: Direction
    before: Tally
    after: Tally
    """The earlier and the later games that the direction goes by."""
    periods: Sequence[Tally]
    """Of one length, oldest first."""
    examples: Sequence[Example]

    @property
    def cured(self) -> bool:
        return self.direction is Direction.CURED


@dataclass(frozen=True, slots=True)
class HabitList:
    games: int = 0
    habits: Sequence[PlayersHabit] = ()
    """The costliest first, and those that are cured last."""

    @property
    def costliest(self) -> PlayersHabit | None:
        return next((each for each in self.habits if not each.cured), None)


Record = Sequence[tuple[int, Sequence[Occasion]]]
"""Each game's number and its occasions of one habit, oldest first."""


def load_habits(db: Database, scope: Scope) -> HabitList:
    return habits_in(studied_games(db, scope))


def habits_in(games: Sequence[StudiedGame]) -> HabitList:
    """Return the habits that some games show. The oldest game comes first.

    One move can show several habits. It is charged only to the one that best explains the
    player's lapses, so that costs add up, and one fault is not listed under two names.
    """
    records = {name: record_of(habit, games) for name, habit in HABITS.items()}
    tallies = {name: tally_of(record) for name, record in records.items()}
    charged: dict[int, set[int]] = defaultdict(set)
    found = []
    for name in sorted(HABITS, key=lambda name: -tallies[name].points * tallies[name].share):
        record = [
            (game, [each for each in occasions if each.move not in charged[game]])
            for game, occasions in records[name]
        ]
        if tallies[name].lapses >= LEAST_LAPSES and (judged := _judge(HABITS[name], record)):
            found.append(judged)
            for game, occasions in record:
                charged[game].update(each.move for each in occasions if each.lapsed)
    found.sort(key=lambda each: -each.tally.points_a_game)
    uncured = [each for each in found if not each.cured][:MOST_LISTED]
    return HabitList(len(games), uncured + [each for each in found if each.cured][:MOST_CURED])


def record_of(habit: Habit, games: Sequence[StudiedGame]) -> Record:
    """Return a habit's record in those of the games whose table it belongs to."""
    return [
        (game.number, [each for each in game.occasions if each.habit == habit.name])
        for game in games
        if game.lowball == habit.lowball
    ]


def tally_of(record: Record) -> Tally:
    occasions = [each for _, found in record for each in found]
    lapses = [each for each in occasions if each.lapsed]
    points, win = sum(each.points for each in lapses), sum(each.win for each in lapses)
    return Tally(len(record), len(occasions), len(lapses), points, win)


def _judge(habit: Habit, record: Record) -> PlayersHabit | None:
    if cure := _cure(record):
        before, after = cure
        tally, direction = before, Direction.CURED
    elif mattering := _where_it_matters(record):
        split = len(record) - min(len(record) // 2, SPANS[0])
        before, after = tally_of(record[:split]), tally_of(record[split:])
        tally, direction = mattering, _direction(before, after)
    else:
        return None
    return PlayersHabit(habit, tally, direction, before, after, _periods(record), _examples(record))


def _where_it_matters(record: Record) -> Tally | None:
    tallies = (tally_of(record[-span:]) for span in SPANS)
    return next((tally for tally in tallies if tally.matters), None)


def _cure(record: Record) -> tuple[Tally, Tally] | None:
    """Return the games before a cure and since, if the player has had the chances to prove one."""
    latest = [each for _, found in record for each in found][-LATEST_OCCASIONS:]
    cures = []
    for split in range(1, len(record) - LEAST_FOR_A_CURE + 1):
        if not any(each.lapsed for each in record[split - 1][1]):
            continue
        after = tally_of(record[split:])
        if after.occasions < LEAST_FOR_A_CURE or after.share > CURED_SHARE:
            continue
        before = _where_it_matters(record[:split])
        if not before or after.share > CURED_SHARE * before.share:
            continue
        if after.lapses > 1 and sum(each.lapsed for each in latest) > 1:
            continue
        if (chance := _chance_of_so_few(before, after)) < BY_CHANCE:
            cures.append((chance, before, after))
    return min(cures)[1:] if cures else None


def _chance_of_so_few(before: Tally, after: Tally) -> float:
    """Return how often so few of all the lapses would fall in the later games, by luck alone.

    This is Fisher's exact test.
    """
    lapses, occasions = before.lapses + after.lapses, before.occasions + after.occasions
    ways = sum(
        comb(after.occasions, late) * comb(before.occasions, lapses - late)
        for late in range(after.lapses + 1)
    )
    return ways / comb(occasions, lapses)


def _direction(before: Tally, after: Tally) -> Direction:
    if min(before.games, after.games, before.occasions, after.occasions) < LEAST_FOR_A_CURE:
        return Direction.NEW
    if _chance_of_so_few(before, after) < BY_CHANCE:
        return Direction.BETTER
    return Direction.WORSE if _chance_of_so_few(after, before) < BY_CHANCE else Direction.STEADY


def _periods(record: Record) -> list[Tally]:
    length = max(len(record) // PERIODS, 1)
    starts = range(len(record) % length, len(record), length)
    return [tally_of(record[at : at + length]) for at in starts][-PERIODS:]


def _examples(record: Record) -> list[Example]:
    """Return the costliest of the latest lapses."""
    lapses = [
        Example(game, each.move, each.points)
        for game, found in record
        for each in found
        if each.lapsed and each.exact and each.points >= LEAST_POINTS
    ]
    return sorted(lapses[-3 * EXAMPLES :], key=lambda each: -each.points)[:EXAMPLES]
