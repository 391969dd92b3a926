"""A career's error rates and habits in words."""

from collections.abc import Iterator

from crib.career.errors import Errors
from crib.coach.habits import Habit
from crib.storage.analysis import Costs

HABITS_SHOWN = 3

ADVICE: dict[str, str] = {
    Habit.WEAK_HAND: "Keeping the weaker hand. Count what each starter would add.",
    Habit.FED_THEIR_CRIB: "Feeding their crib. Avoid fives, pairs and touching cards.",
    Habit.STARVED_OWN_CRIB: "Starving your crib. Give it fives, pairs or touching cards.",
    Habit.POOR_PEGGERS: "Keeping poor peggers. In a close choice, keep low cards.",
    Habit.TOSS_IGNORED_SCORE: "Tossing blind to the score. Ask who will count out first.",
    Habit.MISSED_POINTS: "Missing pegs. Look for a fifteen, pair, run or 31 each turn.",
    Habit.TOOK_BAIT: "Taking bait. Before you peg, ask what they can peg back.",
    Habit.FIVE_OR_21: "Making the count 5 or 21. Any ten-card then pegs two.",
    Habit.POOR_LEAD: "Weak leads. Lead under five, or a card that you can back up.",
    Habit.OPENED_RUN: "Opening runs. Play three or more ranks from the last card.",
    Habit.POOR_REPLY: "Not looking ahead. Keep an answer, and plan for the go.",
    Habit.PLAY_IGNORED_SCORE: "Pegging blind to the score. Ahead, play safe; behind, dare.",
}


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def error_lines(errors: Errors, finished: int) -> Iterator[str]:
    """`finished` is how many games there are to analyse."""
    games, trend = errors.overall.games, errors.trend
    if not games:
        if finished:
            yield f"  {'Error rate:':14}no game analysed yet; crib review --all catches up"
        return
    helped = f" ({errors.assisted} assisted)" if errors.assisted else ""
    yield f"Win chance given up a decision, in {games} of {counted(finished, 'game')}{helped}"
    for label, kind in (("Tosses:", "toss"), ("Play:", "play")):
        line = f"  {label:14}{_rate(getattr(errors.overall, kind))}"
        if len(trend) > 1:
            rates = " ".join(_rate(getattr(period, kind)) for period in trend)
            by = "by game" if trend[0].games == 1 else f"by {trend[0].games} games"
            line += f"; {by}, newest last: {rates}"
        yield line
    if errors.habits:
        yield f"Costliest habits, with the win chance lost a game in the last {errors.habit_games}"
    for habit, costs in list(errors.habits.items())[:HABITS_SHOWN]:
        yield f"  {costs.win / errors.habit_games:5.1%}  {ADVICE.get(habit, habit)}"


def _rate(costs: Costs) -> str:
    return "none" if costs.rate is None else f"{costs.rate:.1%}"
