"""The analyser that a front end offers: any six cards in, and their tosses ranked out."""

import re
from dataclasses import dataclass

from crib.coach.coverage import require_covered
from crib.coach.described import Described, describe_toss
from crib.coach.ranking import TossRanking, rank_tosses
from crib.core.cards import Cards
from crib.live.game import LiveGame, Prompt
from crib.live.tutor import ASSISTED
from crib.narration.ranking import toss_lines
from crib.notation.position import InvalidPositionError, looks_like_id, parse_position

USAGE = "Type six cards, as 5H 5S JD QC 2C 9D or 5 5 J Q 2 9."
EXTRAS = 'You may add whose crib it is, "mine" or "theirs", and then a score, as "at 95-102".'
OWN_HAND = "That is the hand that you hold. Ranking it marks this game as assisted."

_WHOSE = re.compile(r"\b(?:(mine|my crib|dealer)|theirs|their crib|pone)\b", re.I)
_AT = re.compile(r"\bat\b(?=\s*\d)", re.I)


@dataclass(frozen=True, slots=True)
class Analysis:
    ranking: TossRanking
    notes: tuple[str, ...]

    @property
    def lines(self) -> list[str]:
        return toss_lines(self.ranking, self.notes)


def check_table(game: LiveGame) -> None:
    require_covered(game.view.rules, "the analyser")


class Question:
    """What the player typed, checked.

    What it leaves out is taken from `dealer` and `score`, and then from the game, if it can be.
    """

    def __init__(
        self, game: LiveGame, text: str, *, dealer: bool | None = None, score: str | None = None
    ) -> None:
        check_table(game)
        self._game = game
        self._described = self._read(text, dealer, score)

    @property
    def would_mark(self) -> bool:
        """Whether the answer would be the first help in the game."""
        return self._is_live(self._described.position.hand) and not self._game.assisted

    def answer(self) -> Analysis:
        position, notes = self._described
        ranking = rank_tosses(self._game.engine(), position)
        if self._is_live(position.hand):
            self._game.mark_assisted()
            notes += (f"That is the hand that you hold. {ASSISTED}",)
        return Analysis(ranking, notes)

    def _is_live(self, hand: Cards) -> bool:
        """By rank, since other suits would give much the same help, and from the deal onwards."""
        view = self._game.view
        undecided = self._game.prompt is not Prompt.OVER and not view.tossed
        return undecided and _ranks(hand) == _ranks(view.dealt)

    def _read(self, text: str, dealer: bool | None, score: str | None) -> Described:
        if looks_like_id(text) and not _WHOSE.search(text):
            position = parse_position(text)
            if not position.tossing:
                raise InvalidPositionError("that is the ID of a play: give it to crib peg")
            position.view()
            return Described(position)
        whose = _WHOSE.search(text)
        cards, *at = _AT.split(_WHOSE.sub(" ", text, count=1), maxsplit=1)
        dealer = bool(whose[1]) if whose else dealer
        score = at[0] if at else score
        view = self._game.view
        position, notes = describe_toss(
            cards, dealer=dealer is not False, score=score, target=view.rules.target
        )
        if self._is_live(position.hand):
            position = position._replace(
                dealer=view.owns_crib if dealer is None else dealer,
                scores=position.scores or (view.scores[view.side], view.scores[1 - view.side]),
            )
        return Described(position, notes)


def _ranks(cards: Cards) -> list[int]:
    return sorted(card.rank for card in cards)
