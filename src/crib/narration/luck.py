"""Luck and skill in plain words."""

from collections import Counter
from typing import NamedTuple

from crib.coach.grades import Verdict
from crib.coach.luck import EVEN
from crib.coach.review import Review, ReviewedDeal
from crib.narration.errors import counted
from crib.narration.events import Narrator

LEVEL = 0.05
"""Less than this either way is called even."""
REMAINDER = "How the cards met"


class Part(NamedTuple):
    """A row of the sum. The first and the last are chances, and those between are changes."""

    label: str
    percent: int
    note: str = ""


def split_parts(review: Review, narrator: Narrator) -> list[Part]:
    """A sum in whole percents. The remainder takes the rounding, so that it adds up as shown."""
    split, seat = review.split, review.seat
    first = review.deals[0].moments[0].game.dealer
    over = review.deals[-1].moments[-1].game.winner is not None
    parts = [
        ("The first deal", split.first_deal, f"{narrator.name(first)} dealt first"),
        ("The cards dealt", split.cards, _favoured(split.cards, narrator)),
        ("The starters", split.starters, _favoured(split.starters, narrator)),
        ("Your errors", split.own_errors, _tally(review, seat)),
        ("Their errors", split.their_errors, _tally(review, 1 - seat)),
    ]
    rows = [Part(label, round(100 * part), note) for label, part, note in parts]
    start, end = round(100 * EVEN), round(100 * (EVEN + split.total))
    rest = end - start - sum(row.percent for row in rows)
    return [
        Part("An even start", start),
        *rows,
        Part(REMAINDER, rest, "Hidden cards falling in the play and the crib"),
        Part("The result" if over else "Your chance now", end),
    ]


def split_lines(parts: list[Part]) -> list[str]:
    start, *changes, end = parts
    return [
        f"  {start.label:<17}{start.percent:>4}%",
        *(f"  {label:<17}{percent:>+4}%  {note}" for label, percent, note in changes),
        f"  {end.label:<17}{end.percent:>4}%",
    ]


def in_a_sentence(review: Review, narrator: Narrator) -> str:
    """Skill is compared only where both sides were graded, or the ungraded would seem faultless."""
    them = narrator.opponent
    luck = _of_three(review.split.luck, "favoured you", "were about even", f"favoured {them}")
    skill = "too few cards were seen to compare your choices"
    if compared := [deal.split.skill for deal in review.deals if _both_graded(deal)]:
        skill = _of_three(
            sum(compared),
            "you chose better",
            "you chose about equally well",
            f"{them} chose better",
        )
        if len(compared) < len(review.deals):
            skill += f" in the {counted(len(compared), 'deal')} graded for you both"
    return f"The deals and starters {luck}, and {skill}."


def _both_graded(deal: ReviewedDeal) -> bool:
    return len({moment.choice.view.seat for moment in deal.moments if moment.choice}) > 1


def _of_three(part: float, good: str, level: str, bad: str) -> str:
    return level if abs(part) < LEVEL else good if part > 0 else bad


def _favoured(part: float, narrator: Narrator) -> str:
    return _of_three(part, "Favoured you", "About even", f"Favoured {narrator.opponent}")


def _tally(review: Review, seat: int) -> str:
    verdicts = Counter(c.grade.verdict for _, c in review.choices(seat) if c.grade.is_decision)
    if not verdicts:
        return "No decision could be graded"
    kinds = (Verdict.BLUNDER, Verdict.MISTAKE, Verdict.SLIP)
    errors = ", ".join(counted(verdicts[kind], kind) for kind in kinds if verdicts[kind])
    return f"{errors or 'None to speak of'} in {counted(verdicts.total(), 'decision')}"
