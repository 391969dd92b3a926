"""Luck and skill in plain words."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from crib.features.advice.grades import Verdict
from crib.features.review.luck import even_start
from crib.features.review.review import Review, ReviewedDeal
from crib.table.narrator import Narrator
from crib.text.report import Bar
from crib.text.words import counted

LEVEL = 0.05
"""Less than this either way is called even."""
FULL_BAR = 0.5
"""The change of chance that fills a bar, unless some part is larger."""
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
    split, seat, rules = review.split, review.seat, review.rules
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
        ("Your errors", split.own_errors, _tally(review, [seat])),
    ]
    if partners := rules.partners_of(seat):
        parts.append(("Your partner's errors", split.partners_errors, _tally(review, partners)))
    parts.append(("Their errors", split.their_errors, _tally(review, rules.rivals_of(seat))))
    rows = [Part(label, round(100 * part), note) for label, part, note in parts]
    even = even_start(rules)
    start, end = round(100 * even), round(100 * (even + split.total))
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

    Skill is compared only where every seat was graded, or the ungraded would seem faultless.
    """
    them = _them(narrator)
    luck = _good_level_or_bad(
        review.split.luck, "favoured you", "were about even", f"favoured {them}"
    )
    skill = "too few cards were seen to compare your choices"
    if compared := _skill_compared(review):
        level = "you chose about equally well"
        us = "your side" if review.rules.partners_of(review.seat) else "you"
        better, worse = f"{us} chose better", f"{them} chose better"
        skill = _good_level_or_bad(sum(compared), better, level, worse)
        if len(compared) < len(review.deals):
            whom = "you both" if review.rules.seats == 2 else "everyone"
            skill += f" in the {counted(len(compared), 'deal')} graded for {whom}"
    return f"The deals and starters {luck}, and {skill}."


def in_a_picture(review: Review) -> list[Bar]:
    """Return luck, skill and the remainder as bars from -1 to 1. They agree with the sentence."""
    parts = {"Luck of the deal": review.split.luck}
    if compared := _skill_compared(review):
        parts["Skill"] = sum(compared)
    parts["What was not noted" if review.has_gaps else REMAINDER] = review.split.remainder
    longest = max(FULL_BAR, *map(abs, parts.values()))
    return [
        Bar(label, part / longest, _good_level_or_bad(part, "for you", "about even", "against you"))
        for label, part in parts.items()
    ]


def _skill_compared(review: Review) -> list[float]:
    return [deal.split.skill for deal in review.deals if _all_graded(deal)]


def _all_graded(deal: ReviewedDeal) -> bool:
    return len({made.decision.view.seat for made in deal.moves if made.decision}) == len(
        deal.deal.hands
    )


def _good_level_or_bad(part: float, good: str, level: str, bad: str) -> str:
    if abs(part) < LEVEL:
        return level
    return good if part > 0 else bad


def _them(narrator: Narrator) -> str:
    """Name the other side. Two rivals are taken together, so it may not be true of each."""
    return "your rivals" if narrator.rules.sides > 2 else narrator.rivals


def _favoured(part: float, narrator: Narrator) -> str:
    return _good_level_or_bad(part, "Favoured you", "About even", f"Favoured {_them(narrator)}")


def _tally(review: Review, seats: Sequence[int]) -> str:
    grades = [choice.grade for seat in seats for _, choice in review.decisions(seat)]
    verdicts = Counter(grade.verdict for grade in grades if grade.is_decision)
    if not verdicts:
        return "No decision could be graded"
    kinds = (Verdict.BLUNDER, Verdict.MISTAKE, Verdict.SLIP)
    errors = ", ".join(counted(verdicts[kind], kind) for kind in kinds if verdicts[kind])
    return f"{errors or 'None to speak of'} in {counted(verdicts.total(), 'decision')}"
