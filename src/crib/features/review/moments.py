"""The few moments that a review opens on: the costliest errors, and then good moves."""

from collections.abc import Iterator, Sequence

from crib.core.cards import ranks_of
from crib.engine.options import Option
from crib.features.advice.grades import COSTS, Verdict
from crib.features.review.choices import ToldChoice
from crib.features.review.story import Moment, Moments, Step
from crib.features.review.third_person import about

MOMENTS = 3

_HEADINGS = (
    "",
    "The moment that mattered",
    "The two moments that mattered",
    "The three moments that mattered",
)
_FEW_ERRORS = {
    0: "Well played. You made no error worth the name.",
    1: "Well played. You made only one error.",
    2: "You made only two errors.",
}
_NOTHING_GRADED = "None of your moves could be graded."
_ENOUGH_TO_PRAISE = 10
"""Decisions. One error in fewer is nothing to be proud of."""


def choose_moments(steps: Sequence[Step], named: str) -> Moments:
    """Return the player's costliest errors. Good moves that mattered fill any places left."""
    own = {
        at: step.choice
        for at, step in enumerate(steps)
        if step.choice and step.choice.mine and step.choice.grade.is_decision
    }
    errors = sorted(
        (at for at in own if own[at].grade.is_error), key=lambda at: -own[at].grade.cost
    )
    found = [_error(at, steps[at], own[at]) for at in errors[:MOMENTS]]
    if len(found) < MOMENTS:
        for at, passed_up in _good_moves(own)[: MOMENTS - len(found)]:
            found.append(_good_move(at, steps[at], own[at], passed_up))
    remark = _FEW_ERRORS.get(len(errors), "") if own else _NOTHING_GRADED
    if errors and len(own) < _ENOUGH_TO_PRAISE:
        remark = remark.removeprefix("Well played. ")
    return Moments(_HEADINGS[len(found)], about(named, remark), found)


def _error(at: int, step: Step, choice: ToldChoice) -> Moment:
    words = f"You {step.kind.lower()}ed {' '.join(step.made)}. It was better to"
    words += f" {step.kind.lower()} {' '.join(step.best)}."
    return Moment(at, f"A {choice.grade.verdict}", about(step.named, words), choice.reason)


def _good_move(at: int, step: Step, choice: ToldChoice, passed_up: Option) -> Moment:
    other = " ".join(choice.mask.cards(passed_up.cards))
    words = f"You {step.kind.lower()}ed {' '.join(step.made)}, which was better than {other}."
    return Moment(at, "A good move", about(step.named, words), choice.why_better_than(passed_up))


def _good_moves(own: dict[int, ToldChoice]) -> list[tuple[int, Option]]:
    """Return the steps where the best move was found and mattered, each with the move passed up.

    Those that passed up more points in sight come first, and then those that gained the most.
    """
    found = []
    for at, choice in own.items():
        if choice.grade.verdict is Verdict.BEST and (others := list(_other_ranks(choice))):
            in_sight = choice.appraisal.in_sight
            greediest = max(others, key=in_sight)
            tempted = in_sight(greediest) > in_sight(choice.grade.chosen)
            other = greediest if tempted else others[0]
            if (gain := choice.appraisal.grade(other.cards).cost) >= COSTS[Verdict.SLIP]:
                found.append((tempted, gain, at, other))
    return [(at, other) for _, _, at, other in sorted(found, reverse=True)]


def _other_ranks(choice: ToldChoice) -> Iterator[Option]:
    made = sorted(ranks_of(choice.grade.chosen.cards))
    return (each for each in choice.appraisal.options if sorted(ranks_of(each.cards)) != made)
