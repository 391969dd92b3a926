"""Luck and skill in plain words."""

from collections import Counter

from crib.coach.grades import Verdict
from crib.coach.luck import EVEN, Split
from crib.coach.review import Review
from crib.narration.errors import counted
from crib.narration.events import Narrator

LEVEL = 0.05
"""Less than this either way is called even."""


def split_lines(review: Review, narrator: Narrator) -> list[str]:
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
    rows = [(label, round(100 * part), note) for label, part, note in parts]
    start, end = round(100 * EVEN), round(100 * (EVEN + split.total))
    rest = end - start - sum(part for _, part, _ in rows)
    rows.append(("The rest", rest, "How hidden cards met in the crib and the play"))
    return [
        f"  {'An even start':<17}{start:>4}%",
        *(f"  {label:<17}{part:>+4}%  {note}" for label, part, note in rows),
        f"  {'The result' if over else 'Your chance now':<17}{end:>4}%",
    ]


def in_a_sentence(split: Split, narrator: Narrator) -> str:
    them = narrator.opponent
    luck = _of_three(split.luck, "favoured you", "were about even", f"favoured {them}")
    skill = _of_three(
        split.skill, "you chose better", "you chose about equally well", f"{them} chose better"
    )
    return f"The deals and starters {luck}, and {skill}."


def _of_three(part: float, good: str, level: str, bad: str) -> str:
    return level if abs(part) < LEVEL else good if part > 0 else bad


def _favoured(part: float, narrator: Narrator) -> str:
    return _of_three(part, "Favoured you", "About even", f"Favoured {narrator.opponent}")


def _tally(review: Review, seat: int) -> str:
    verdicts = Counter(c.grade.verdict for _, c in review.choices(seat) if c.grade.is_decision)
    kinds = (Verdict.BLUNDER, Verdict.MISTAKE, Verdict.SLIP)
    errors = ", ".join(counted(verdicts[kind], kind) for kind in kinds if verdicts[kind])
    return f"{errors or 'None to speak of'} in {counted(verdicts.total(), 'decision')}"
