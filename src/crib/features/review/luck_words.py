"""Luck and skill in plain words."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from crib.features.advice.grades import Verdict
from crib.features.review.luck import EVEN
from crib.features.review.review import Review, ReviewedDeal
from crib.table.narrator import Narrator
from crib.text.words import counted

LEVEL = 0.05
"""Less than this either way is called even."""
REMAINDER = "How the cards met"
_HIDDEN = "Hidden cards falling in the play and the crib"
_UNNOTED = "Mostly the deals and cards that were not noted"


class Part(NamedTuple):
    """A row of the sum. The first and the last are chances, and those between are changes."""

    label: str
    percent: int
    note: str = ""


def split_parts(review: Review, narrator: Narrator, *, from_position: bool) -> list[Part]:
    """Return luck and skill as a sum in whole percents.

    The remainder takes the rounding, so that it adds up as shown.
    """
    split, seat = review.split, review.seat
    first = review.deals[0].moves[0].game
    began = "The first deal", f"{narrator.name(first.dealer)} dealt first"
    score = narrator.score(first.scores) if first.scores_known else "The score is not known"
    late = from_position or first.deal_number > 1 or any(first.opening_scores)
    label, note = ("The position", score) if late else began
    over = review.end.game.winner is not None
    parts = [
        (label, split.first_deal, note),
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
        Part(REMAINDER, rest, _UNNOTED if review.has_gaps else _HIDDEN),
        Part("The result" if over else "Your chance now", end),
    ]


def shares_of(parts: Sequence[Part]) -> list[Part]:
    """Return each change as a share of them all. A game's swings can add up to several games."""
    changes = parts[1:-1]
    whole = sum(abs(part.percent) for part in changes) or 1
    ends = [
        round(100 * end / whole) for end in accumulate((abs(p.percent) for p in changes), initial=0)
    ]
    return [
        part._replace(percent=(end - start) * (1 if part.percent > 0 else -1))
        for part, (start, end) in zip(changes, pairwise(ends), strict=True)
    ]


def in_a_sentence(review: Review, narrator: Narrator) -> str:
    """Return a sentence on who had the luck and who chose better.

    Skill is compared only where both sides were graded, or the ungraded would seem faultless.
    """
    them = narrator.opponent
    luck = _good_level_or_bad(
        review.split.luck, "favoured you", "were about even", f"favoured {them}"
    )
    skill = "too few cards were seen to compare your choices"
    if compared := [deal.split.skill for deal in review.deals if _both_graded(deal)]:
        level = "you chose about equally well"
        skill = _good_level_or_bad(sum(compared), "you chose better", level, f"{them} chose better")
        if len(compared) < len(review.deals):
            skill += f" in the {counted(len(compared), 'deal')} graded for you both"
    return f"The deals and starters {luck}, and {skill}."


def _both_graded(deal: ReviewedDeal) -> bool:
    return len({made.decision.view.seat for made in deal.moves if made.decision}) > 1


def _good_level_or_bad(part: float, good: str, level: str, bad: str) -> str:
    if abs(part) < LEVEL:
        return level
    return good if part > 0 else bad


def _favoured(part: float, narrator: Narrator) -> str:
    return _good_level_or_bad(part, "Favoured you", "About even", f"Favoured {narrator.opponent}")


def _tally(review: Review, seat: int) -> str:
    verdicts = Counter(c.grade.verdict for _, c in review.decisions(seat) if c.grade.is_decision)
    if not verdicts:
        return "No decision could be graded"
    kinds = (Verdict.BLUNDER, Verdict.MISTAKE, Verdict.SLIP)
    errors = ", ".join(counted(verdicts[kind], kind) for kind in kinds if verdicts[kind])
    return f"{errors or 'None to speak of'} in {counted(verdicts.total(), 'decision')}"
