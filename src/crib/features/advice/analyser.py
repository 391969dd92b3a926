"""The analyser that a front end offers: any six cards in, and their tosses ranked out."""

import re
from dataclasses import replace
from typing import NamedTuple

from crib.core.cards import Cards, ranks_of
from crib.core.rules import STANDARD, TABLES
from crib.core.view import View
from crib.engine import loading
from crib.engine.options import covers
from crib.features.advice.described import Described, describe_toss
from crib.features.advice.ranking import TossRanking, rank_tosses
from crib.features.advice.ranking_words import toss_report
from crib.features.advice.tutor import ASSISTED, NoHintsError
from crib.notation.position import InvalidPositionError, looks_like_id, parse_position
from crib.notation.scores import parse_score, who_deals
from crib.storage.stored_game import Status, StoredGame
from crib.table.prompts import Ask
from crib.table.window import Window
from crib.text.report import Paragraph, Report

USAGE = "Type six cards, as 5H 5S JD QC 2C 9D or 5 5 J Q 2 9."
EXTRAS = (
    'You may add whose crib it is, "mine" or "theirs"; the game, "standard" or "short";'
    ' and then a score, as "at 95-102".'
)
OWN_HAND = "That is the hand that you hold. Ranking it marks this game as assisted."

_WHOSE = re.compile(r"\b(?:(mine|my crib|dealer)|theirs|their crib|pone)\b", re.I)
_TABLE = re.compile(r"\b(standard|short)(?: game)?\b", re.I)
_AT = re.compile(r"\bat\b(?=\s*\*?\d)", re.I)


class Analysis(NamedTuple):
    ranking: TossRanking
    notes: tuple[str, ...]
    table: str
    """A sentence on which game the ranking is for."""
    report: Report


class TypedHand:
    """Six cards or a position ID that the player typed, checked and ready to be ranked.

    What it leaves out is taken from `dealer` and `score`, and then from the game, if it can be.
    """

    def __init__(
        self,
        window: Window | None,
        text: str,
        *,
        dealer: bool | None = None,
        score: str | None = None,
    ) -> None:
        self._window = window
        self._described = self._read(text, dealer, score)

    @property
    def is_held(self) -> bool:
        """Whether these are the cards that the player has yet to toss from in the game."""
        return self._holding(self._described.position.hand) is not None

    @property
    def would_mark(self) -> bool:
        """Whether the answer would be the first help in the game."""
        return bool(self.is_held and self._window and not self._window.table.stored.assisted)

    def answer(self) -> Analysis:
        position, notes = self._described
        ranking = rank_tosses(loading.engine(), position)
        if self._window and self._holding(position.hand):
            with self._window.table.lock:
                self._window.table.mark_assisted()
            notes += (f"That is the hand that you hold. {ASSISTED}",)
        table, report = self._which_table(position.target), toss_report(ranking, notes)
        blocks = [Paragraph(table), *report.blocks]
        return Analysis(ranking, notes, table, replace(report, blocks=blocks))

    @property
    def _game_on_the_table(self) -> StoredGame | None:
        return self._window.table.stored if self._window else None

    def _which_table(self, target: int) -> str:
        name = "standard" if target == STANDARD.target else "short"
        stored = self._game_on_the_table
        other = ""
        if stored and not covers(stored.rules):
            other = f", not for the {stored.table} table"
        return f"This is for the {name} game, to {target}{other}."

    def _target(self, named: str | None, score: str | None) -> int:
        """Return the score that the game is played to.

        It is that of the table named, or else of the game in play if the engine and the score fit.
        """
        if named:
            return TABLES[named.lower()].target
        stored = self._game_on_the_table
        if not (stored and stored.status is Status.PLAYING and covers(stored.rules)):
            return STANDARD.target
        fits = max(parse_score(score) or (0,)) < stored.rules.target
        return stored.rules.target if fits else STANDARD.target

    def _holding(self, hand: Cards) -> View | None:
        """Return the view of the seat on screen, if it has yet to toss from this hand.

        It goes by rank, since other suits would give much the same help. No other seat is looked
        at, or guessing at hands would find theirs out.
        """
        if (window := self._window) is None:
            return None
        with window.table.lock:
            window.table.refresh()
            prompt, stored = window.prompt(), window.table.stored
            view = window.table.game.view(prompt.seat)
        undecided = window.is_private and prompt.ask is not Ask.OVER and not view.tossed
        if not undecided or ranks_of(hand) != ranks_of(view.dealt):
            return None
        if not stored.hints:
            raise NoHintsError
        return view

    def _read(self, text: str, dealer: bool | None, score: str | None) -> Described:
        if looks_like_id(text) and not (_WHOSE.search(text) or _TABLE.search(text)):
            position = parse_position(text)
            if not position.tossing:
                raise InvalidPositionError("that is the ID of a play: give it to crib peg")
            self._holding(position.view().dealt)
            return Described(position)
        whose, table = _WHOSE.search(text), _TABLE.search(text)
        text = _TABLE.sub(" ", text, count=1)
        cards, *at = _AT.split(_WHOSE.sub(" ", text, count=1), maxsplit=1)
        score = at[0] if at else score
        said = who_deals(score, bool(whose[1]) if whose else None)
        dealer = dealer if said is None else said
        target = self._target(table[1] if table else None, score)
        position, notes = describe_toss(
            cards, dealer=dealer is not False, score=score, target=target
        )
        if view := self._holding(position.hand):
            same_game = covers(view.rules) and view.rules.target == target
            scores = (view.scores[view.side], view.scores[1 - view.side]) if same_game else None
            position = position._replace(
                dealer=view.owns_crib if dealer is None else dealer,
                scores=position.scores or scores,
            )
        return Described(position, notes)
