"""The ideas of the last deal, in holes. Each is sized in chance, by the `Race`."""

from collections.abc import Iterator

from crib.core.view import View
from crib.engine.options import Option, PlayOption, TossOption
from crib.features.advice.ideas import Idea, Points, in_points, named
from crib.features.advice.race import Goal, Race, counts_first
from crib.features.advice.standing import nearest_rival
from crib.text.words import capital, counted, in_order

WITHIN_PEGGING = 6
"""More holes than this are not to be hoped for from the play alone."""


def race_ideas(race: Race, best: Option, other: Option) -> Iterator[Idea]:
    """Yield the ideas that bear on the goal, plainest first."""
    if isinstance(best, TossOption) and isinstance(other, TossOption):
        yield from count_out(race, best, other)
        yield from mind_the_crib(race, best, other)
        yield from go_out_this_deal(race, best, other)
    yield peg_the_holes(race, best, other) if race.is_by_my_pegs else hold_them(race, best, other)


def peg_out_at_once(view: View, goal: Goal, best: Option, other: Option) -> Idea | None:
    """Return the idea that one of two cards reaches the hole, which needs no search."""
    if not (isinstance(best, PlayOption) and isinstance(other, PlayOption)):
        return None
    if view.rules.lowball and other.now >= goal.mine > best.now:
        because = f"{other.card} pegs out and loses, and {best.card} does not"
    elif not view.rules.lowball and best.now >= goal.mine > other.now:
        does = "gets there" if goal.line_is_mine else "pegs out"
        because = f"{best.card} {does} at once, and {other.card} does not"
    else:
        return None
    return Idea("peg-out", goal.gap, Points.OURS, my_holes(view, goal), because)


def count_out(race: Race, best: TossOption, other: TossOption) -> Iterator[Idea]:
    view, goal = race.view, race.goal
    if view.rules.seats > view.rules.sides and not counts_first(view):
        return  # A partner's hand, which is not known, counts for as much.
    keep, instead = in_order(best.keep), in_order(other.keep)
    if view.rules.lowball:
        because = f"keeping {keep} is less likely to put you out than keeping {instead}"
    elif min(race.best.hand) >= goal.mine:
        because = f"keeping {keep} is enough, whatever is cut"
    elif best.hand - other.hand >= 1:
        because = f"keeping {keep} gets there more often than keeping {instead}"
    elif max(race.best.hand) < goal.mine:
        because = f"keeping {keep} more often leaves few enough to peg than keeping {instead}"
    else:
        because = f"more starters get you there if you toss {named(best)} than {named(other)}"
    advice = my_holes(view, goal)
    if counts_first(view) and not goal.line and not view.rules.lowball:
        advice += " and you count first"
    yield Idea("count-out", race.gain("hand"), Points.OURS, advice, because)


def mind_the_crib(race: Race, best: TossOption, other: TossOption) -> Iterator[Idea]:
    view, goal, size = race.view, race.goal, race.gain("crib")
    rich, poor = (best, other) if view.owns_crib != view.rules.lowball else (other, best)
    crib = "your crib" if view.owns_crib else "their crib"
    likelier = f"{crib} is likelier to get there"
    because = f"{likelier} if you toss {named(rich)} than {named(poor)}"
    if view.owns_crib:
        yield Idea("crib-out", size, Points.OURS, my_holes(view, goal), because)
    else:
        yield Idea("crib-out", size, Points.THEIRS, their_holes(view, goal), because)


def go_out_this_deal(race: Race, best: TossOption, other: TossOption) -> Iterator[Idea]:
    """Yield the dealer's hand and crib together, where both gain."""
    view, gains = race.view, (best.hand - other.hand, best.crib - other.crib)
    if view.owns_crib and not view.rules.lowball and min(gains) > 0:
        more = f"{in_points(sum(gains))} more than {named(other)}"
        because = f"tossing {named(best)} gives your hand and crib {more}"
        advice = my_holes(view, race.goal)
        if not race.goal.line_is_mine:
            advice = f"You need {race.goal.mine} to go out this deal"
            advice += ", for a skunk" if race.goal.line else ""
        yield Idea("count-out", race.gain("hand", "crib"), Points.OURS, advice, because)


def peg_the_holes(race: Race, best: Option, other: Option) -> Idea:
    view, goal = race.view, race.goal
    advice, hand = my_holes(view, goal), min(race.best.hand)
    if view.rules.lowball:
        because = f"you are likelier to stay short {_after(best, other)}"
        return Idea("peg-holes", race.gain("pegs"), Points.OURS, advice, because)
    short = goal.mine - hand
    if view.starter and hand and 0 < short <= WITHIN_PEGGING and not goal.line:
        holes = "one hole" if short == 1 else "the rest"
        advice = f"You have {hand} in hand and need {goal.mine}, so play to peg {holes}"
    elif view.owns_crib and view.rules.seats == 2 and not goal.line:
        advice += " and they count first, so play to peg"
    because = f"{_move(best)} gives a better chance than {_move(other)}"
    if isinstance(best, TossOption):
        because = f"keeping {in_order(best.keep)} gives you the better chance in the pegging"
    return Idea("peg-holes", race.gain("pegs"), Points.OURS, advice, because)


def hold_them(race: Race, best: Option, other: Option) -> Idea:
    view, goal = race.view, race.goal
    advice = their_holes(view, goal)
    if view.rules.lowball:
        because = f"they are likelier to be pushed out {_after(best, other)}"
    else:
        because = f"{_move(best)} is likelier to stop their pegging than {_move(other)}"
        if isinstance(best, TossOption):
            because = f"keeping {in_order(best.keep)} is likelier to stop their pegging"
        if not goal.line:
            first = view.owns_crib and view.rules.seats == 2
            counts = " and count first" if first else ""
            advice += f"{counts}, so play safe"
            if counts_first(view) and min(race.best.hand) >= goal.mine:
                advice = f"Your hand is enough, but {advice[0].lower()}{advice[1:]}"
    return Idea("hold-them", race.gain("pegs"), Points.THEIRS, advice, because)


def my_holes(view: View, goal: Goal) -> str:
    if view.rules.lowball:
        return f"You have {counted(goal.mine, 'hole')} left"
    needs = "Your side needs" if view.rules.seats > view.rules.sides else "You need"
    if goal.line_is_mine:
        return f"{needs} {goal.mine} to escape the {goal.line}"
    if goal.line:
        return f"{needs} {goal.mine}, in time for a {goal.line}"
    return f"{needs} {goal.mine}"


def their_holes(view: View, goal: Goal) -> str:
    if view.rules.lowball:
        return f"They have {counted(goal.theirs, 'hole')} left"
    needs = f"{capital(nearest_rival(view))} need{'s' if view.rules.sides > 2 else ''}"
    if goal.line_is_mine:
        return f"{needs} {goal.theirs} to {goal.line} you"
    if goal.line:
        return f"{needs} {goal.theirs} to escape the {goal.line}"
    return f"{needs} {goal.theirs}"


def _move(option: Option) -> str:
    return f"tossing {named(option)}" if isinstance(option, TossOption) else named(option)


def _after(best: Option, other: Option) -> str:
    return f"after {_move(best)} than after {_move(other)}"
