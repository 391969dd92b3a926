"""One graded choice in words: its verdict, the other moves, and why each falls short."""

import re
from collections.abc import Iterable
from functools import cached_property

from crib.core.actions import Deal
from crib.core.cards import Card, ranks_of, without
from crib.core.errors import CribError, IllegalActionError
from crib.engine.options import Option
from crib.features.advice.grades import AtStake, Grade, Verdict
from crib.features.advice.reasons import reason_for, why_graded
from crib.features.review.review import GradedChoice
from crib.features.review.third_person import about, third_person
from crib.notation.cards import parse_ranks_and_suits
from crib.notation.position import position_id
from crib.table.narrator import Narrator
from crib.text.words import counted

_CARD = re.compile(r"\b(10|[2-9AJQK])[CDHS]\b")
_VERDICTS = {
    Verdict.FORCED: "There was no choice.",
    Verdict.DECIDED: "Not graded: neither the game nor a skunk hung on it.",
    Verdict.BEST: "The best move.",
    Verdict.GOOD: "A good move, close to the best.",
}


class NoChoiceError(CribError):
    """A question about a move that is not a graded toss or play."""

    def __init__(self) -> None:
        super().__init__("there is no toss or play here to ask about")


class Mask:
    """Hides what a record never said: a stand-in is `?`, and a supposed suit goes."""

    def __init__(self, supposed: Iterable[Card], unseen: Iterable[Card]) -> None:
        self._shown = {str(card): str(card)[:-1] for card in supposed}
        self._shown |= {str(card): "?" for card in unseen}

    def text(self, text: str) -> str:
        return _CARD.sub(lambda card: self._shown.get(card[0], card[0]), text)

    def card(self, card: Card) -> str:
        return self._shown.get(name := str(card), name)

    def cards(self, cards: Iterable[Card]) -> list[str]:
        """Return the cards sorted. Stand-ins come last, since their place would suggest a rank."""
        return sorted(map(self.card, sorted(cards)), key=lambda name: name == "?")


class ToldChoice:
    """A choice as the review's reader is told of it. Reasons are slow, and found when asked for."""

    def __init__(self, choice: GradedChoice, deal: Deal, narrator: Narrator) -> None:
        self.appraisal, self.grade, self.view = choice.appraisal, choice.grade, choice.view
        self._narrator = narrator
        self.mine = self.view.seat == narrator.seat
        # An ID would pass a supposed suit or score off as real.
        self.position = position_id(self.view) if choice.exact else None
        # A toss is graded with suits of its own.
        dealt, noted = self.view.dealt, without(deal.hands[self.view.seat], deal.supposed)
        self.mask = Mask((*deal.supposed, *without(dealt, noted)), without(deal.unseen, dealt))

    @property
    def judgement(self) -> str:
        grade = self.grade
        if grade.is_error:
            return f"A {grade.verdict}: {_loss(grade)}."
        if grade.at_stake in (AtStake.SKUNK, AtStake.DOUBLE) and grade.is_decision:
            return f"{_VERDICTS[grade.verdict]} Only {grade.at_stake} was at stake."
        return _VERDICTS[grade.verdict]

    @property
    def options(self) -> list[Option]:
        """The moves, best first. Those that differ only in a suit that does not matter are one."""
        rows: dict[tuple[object, ...], Option] = {}
        for option in self.appraisal.options:
            alike = (*ranks_of(option.cards), round(option.points, 1))
            if alike not in rows or option is self.grade.chosen:
                rows[alike] = option
        return list(rows.values())

    @cached_property
    def reason(self) -> str:
        """Why the best move beats the one made or, if that is the best, another."""
        if not self.grade.is_decision:
            return ""
        return self._said(why_graded(self.appraisal, self.grade).words)

    def why_not(self, typed: str) -> str:
        """Say why the best move beats the cards typed or, if they are the best, why it is."""
        option = self.option_named(typed)
        if self.grade.verdict is Verdict.FORCED:
            return _VERDICTS[Verdict.FORCED]
        return self._said(why_graded(self.appraisal, self.appraisal.grade(option.cards)).words)

    def why_better_than(self, other: Option) -> str:
        """Say why the move made beats another."""
        return self._said(reason_for(self.appraisal, self.grade.chosen, other).words)

    def for_the_reader(self, reason: str) -> str:
        """Return a reason with whose it is, if it speaks to another seat."""
        if self.mine or not reason:
            return reason
        if self.view.rules.seats == 2:
            return f"From their side: {reason}"
        return f"From {self._narrator.whose(self.view.seat)} seat: {reason}"

    def _said(self, reason: str) -> str:
        return about(third_person(self._narrator, self.view.seat), self.mask.text(reason))

    def option_named(self, typed: str) -> Option:
        """Return the move with those cards. Of several that bare ranks fit, it is the best."""
        marks = parse_ranks_and_suits(typed)
        ranks, suited = sorted(mark.rank for mark in marks), {str(m) for m in marks if m.suit}
        for option in self.appraisal.options:
            if sorted(ranks_of(option.cards)) == ranks and suited <= {
                *self.mask.cards(option.cards)
            }:
                return option
        example = " ".join(self.mask.cards(self.appraisal.options[-1].cards))
        raise IllegalActionError(
            f"that was not one of the choices here; name one, such as {example}"
        )


def _loss(grade: Grade) -> str:
    if grade.at_stake is AtStake.GAME:
        games = counted(max(1, round(100 * grade.cost)), "more game")
        return f"from here, the best move wins about {games} in 100"
    return f"it gave up {grade.at_stake.amount(grade.cost)}"
