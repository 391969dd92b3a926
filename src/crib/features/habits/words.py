"""A player's habits in sentences, and as JSON. Every screen that lists them uses these."""

from typing import Any

from crib.features.habits.ledger import Direction, HabitList, PlayersHabit, Tally
from crib.text.words import counted

_DIRECTIONS = {
    Direction.NEW: "",
    Direction.STEADY: "It is much as it was.",
    Direction.BETTER: "It is getting better.",
    Direction.WORSE: "It is getting worse.",
}


def cost(found: PlayersHabit) -> str:
    points = f"{found.tally.points_a_game:.1f} points a game"
    return f"It used to cost you {points}." if found.cured else f"It costs you {points}."


def evidence(found: PlayersHabit) -> str:
    if found.cured:
        return f"{_lately(found.after)} Before that, you did it {_how_often(found.before)}."
    return _lately(found.tally)


def trend(found: PlayersHabit) -> str:
    return "You have cured it." if found.cured else _DIRECTIONS[found.direction]


def in_brief(found: PlayersHabit) -> str:
    """Return a habit's cost and its trend."""
    if found.cured:
        return f"{trend(found)} {cost(found)}"
    return f"{cost(found)} {trend(found)}".strip()


def summary(found: HabitList) -> str:
    if not found.games:
        return "Your habits will show here once the coach has gone over a few of your games."
    games = _last(found.games)
    if not found.costliest:
        return f"The coach sees no habit that is costing you points, going by your {games}."
    return f"The coach has gone over your {games}. The costliest habit comes first."


def headcount(found: HabitList) -> str:
    cured = sum(each.cured for each in found.habits)
    left = len(found.habits) - cured
    if not cured:
        return f"You have {counted(left, 'habit')} to work on."
    more = f", and have {left} to work on" if left else ""
    return f"You have cured {counted(cured, 'habit')}{more}."


def as_json(found: PlayersHabit) -> dict[str, Any]:
    tally = found.tally
    lines = [f"{found.habit.title}.", evidence(found), in_brief(found)]
    return {
        "name": found.habit.name,
        "cured": found.cured,
        "trend": found.direction,
        "games": tally.games,
        "occasions": tally.occasions,
        "times": tally.lapses,
        "points_a_game": round(tally.points_a_game, 3),
        "win_a_game": round(tally.win / tally.games, 4),
        "examples": [each._asdict() for each in found.examples],
        "lines": lines,
    }


def _lately(tally: Tally) -> str:
    if not tally.lapses:
        chances = counted(tally.occasions, "chance")
        return f"In your {_last(tally.games)} you had {chances} to do it, and never did."
    return f"In your {_last(tally.games)} you did it {_how_often(tally)}."


def _how_often(tally: Tally) -> str:
    times = "once" if tally.lapses == 1 else counted(tally.lapses, "time")
    return f"{times} in {counted(tally.occasions, 'chance')}"


def _last(games: int) -> str:
    return "last game" if games == 1 else f"last {counted(games, 'game')}"
