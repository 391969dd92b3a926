"""The analyser that a front end offers: any hand in, and its tosses ranked out."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from crib.core.cards import Cards, ranks_of
from crib.core.errors import CribError
from crib.core.facts import ME
from crib.core.rules import STANDARD, Rules, rules_for
from crib.core.view import View
from crib.features.advice.described import Described, describe_toss
from crib.features.advice.ranking import TossRanking, rank_tosses
from crib.features.advice.ranking_words import game_in_heading, toss_report
from crib.features.advice.tutor import ASSISTED, NoHintsError
from crib.features.advice.why_not import WHY_NOT
from crib.notation.position import InvalidPositionError, Position, looks_like_id, parse_position
from crib.notation.scores import dealers_seat, starred_side
from crib.notation.seats import seat_named
from crib.storage.stored_game import Status
from crib.table.prompts import Ask
from crib.table.window import Window
from crib.text.report import Report
from crib.text.seats import game_name

USAGE = "Type the cards that you were dealt, as 5H 5S JD QC 2C 9D or 5 5 J Q 2 9."
EXTRAS = (
    'You may add the game: "standard", "short", "three-handed", "partners", "five-card" or'
    ' "lowball". You may add whose crib it is: "mine" or "theirs", or with more players "left",'
    ' "right" or "partner". Then may come a score, as "at 95-102", and last a toss to ask'
    ' about, as "why not 5 J".'
)
OWN_HAND = "That is the hand that you hold. Ranking it marks this game as assisted."

_WHOSE = re.compile(
    r"\b(?:(?P<mine>mine|my crib|dealer)|theirs|their crib|pone"
    r"|(?P<seat>left|right|partner)(?:['’]s)?(?: crib)?)\b",
    re.I,
)
_TABLE = re.compile(
    r"\b(standard|short|three(?=[- ]handed)|partners|five[- ]card|lowball)(?:.handed)?(?: game)?\b",
    re.I,
)
_AT = re.compile(r"\bat\b(?=\s*\*?\d)", re.I)


class Analysis(NamedTuple):
    ranking: TossRanking
    notes: tuple[str, ...]
    table: str
    """A sentence on which game the ranking is for."""
    report: Report


class _Asked(NamedTuple):
    """What was typed or chosen, before any table is known."""

    cards: str
    dealer: bool | None
    dealt_by: str | None
    score: str | None


class TypedHand:
    """A hand or a position ID that the player typed, checked and ready to be ranked.

    What it leaves out is taken from the other arguments, and then from the game, if it can be.
    `dealt_by` is a seat's name, and says more than `dealer` can with three or four players.
    """

    def __init__(
        self,
        window: Window | None,
        text: str,
        *,
        dealer: bool | None = None,
        dealt_by: str | None = None,
        score: str | None = None,
        table: str | None = None,
    ) -> None:
        self._window = window
        text, *asked_about = WHY_NOT.split(text, maxsplit=1)
        self._why_not = asked_about[0].strip(" ?") if asked_about else None
        self._described = self._read(_Asked(text, dealer, dealt_by, score), table)

    @property
    def is_held(self) -> bool:
        """Whether these are the cards that the player has yet to toss from in the game."""
        return self.is_held_at(self._window)

    @property
    def would_mark(self) -> bool:
        """Whether the answer would be the first help in the game."""
        return bool(self.is_held and self._window and not self._window.table.stored.assisted)

    def is_held_at(self, window: Window | None) -> bool:
        """Return whether the player holds these cards at a table. One without hints refuses."""
        return _holding(window, self._described.position.hand) is not None

    def answer(self) -> Analysis:
        position, notes = self._described
        ranking, rules = rank_tosses(position), position.rules
        held_at = self._window if self.is_held else None
        if held_at:
            notes += (f"That is the hand that you hold. {ASSISTED}",)
        report = toss_report(ranking, notes, self._why_not)
        if held_at:
            with held_at.table.lock:
                held_at.table.mark_assisted()
        table = f"This is for the {game_name(rules)} game, to {rules.target}."
        if not game_in_heading(position):
            report = replace(report, title=f"{report.title} {table}")
        return Analysis(ranking, notes, table, report)

    def _read(self, asked: _Asked, table: str | None) -> Described:
        text = asked.cards
        whose, named = _WHOSE.search(text), _TABLE.search(text)
        if looks_like_id(text) and not (whose or named):
            position = parse_position(text)
            if not position.tossing:
                raise InvalidPositionError("that is the ID of a play: give it to crib peg")
            _holding(self._window, position.view().dealt)
            return Described(position)
        text = _WHOSE.sub(" ", _TABLE.sub(" ", text, count=1), count=1)
        cards, *at = _AT.split(text, maxsplit=1)
        asked = asked._replace(cards=cards, score=at[0] if at else asked.score)
        if whose:
            asked = asked._replace(dealer=bool(whose["mine"]), dealt_by=whose["seat"])
        elif starred_side(asked.score) is not None:
            asked = asked._replace(dealer=None, dealt_by=None)
        if named:
            table = named[1].lower().replace(" ", "-")
        if table:
            return self._at(rules_for(table), asked)
        return self._at_the_likeliest_table(asked)

    def _at_the_likeliest_table(self, asked: _Asked) -> Described:
        """Describe the hand at the table in play if it fits there, and else as a standard one."""
        stored = self._window.table.stored if self._window else None
        if stored is None or stored.status is not Status.PLAYING:
            return self._at(STANDARD, asked)
        try:
            return self._at(stored.rules.bare, asked)
        except NoHintsError:
            raise
        except CribError:
            with suppress(CribError):
                return self._at(STANDARD, asked)
            raise

    def _at(self, rules: Rules, asked: _Asked) -> Described:
        seat = dealers_seat(rules, asked.score, _dealer_named(rules, asked))
        position, notes = describe_toss(
            asked.cards, dealer_seat=seat or ME, score=asked.score, rules=rules
        )
        if view := _holding(self._window, position.hand):
            real = Position.of(view)
            if seat is None and real.rules.seats == rules.seats:
                position = position._replace(dealer_seat=real.dealer_seat)
            if position.scores is None and real.rules.bare == rules:
                position = position._replace(scores=real.scores)
        return Described(position, notes)


def _dealer_named(rules: Rules, asked: _Asked) -> int | None:
    if asked.dealt_by:
        return seat_named(rules, asked.dealt_by)
    if asked.dealer is None:
        return None
    return ME if asked.dealer else rules.seats - 1


def _holding(window: Window | None, hand: Cards) -> View | None:
    """Return the view of the seat on screen, if it has yet to toss from this hand.

    It goes by rank, since other suits would give much the same help. No other seat is looked
    at, or guessing at hands would find theirs out.
    """
    if window is None:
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
