"""Hints and the tutor's objections. Each goes by one seat's view, and marks the game as assisted.

The advice itself is imported where it is given, since the first frame does without it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from crib.core.cards import Card
from crib.core.errors import CribError
from crib.core.view import Phase, View
from crib.engine import NoEngineError
from crib.features.advice.expecting import expected_in
from crib.features.advice.why_not import WhyNot
from crib.players.roster import DEFAULT_OPPONENT, make_player
from crib.table.claims import advice
from crib.table.prompts import CHOICES, Answer, Ask, Objection
from crib.table.window import Window
from crib.text.words import in_order

if TYPE_CHECKING:
    from crib.features.advice.appraisal import Appraisal

ASSISTED = "This game counts as assisted."


class NoHintsError(CribError):
    """A game between people who did not choose to have hints."""

    def __init__(self) -> None:
        super().__init__("hints are off between people, unless they are chosen as the game begins")


@dataclass(frozen=True, slots=True)
class Hint:
    answer: Answer
    move: str
    reason: str
    figures: str = ""


def hint(window: Window) -> Hint:
    """Give the hint that a player asks for, if their game allows hints."""
    return _hint_for(window, _view_for_help(window, *CHOICES))


def other_moves(window: Window) -> list[WhyNot]:
    """Answer "why not this?" for every toss or play but the best. No move is made."""
    from crib.features.advice.reasons import why_not_each

    found = why_not_each(_appraise(window, _view_for_help(window, Ask.TOSS, Ask.PLAY)))
    _mark_assisted(window)
    return found


def why_not_typed(window: Window, text: str) -> str:
    """Answer "why not this?" for the toss or play that was typed. No move is made."""
    from crib.features.advice.ranking import reason_asked_for

    reason = reason_asked_for(_appraise(window, _view_for_help(window, Ask.TOSS, Ask.PLAY)), text)
    _mark_assisted(window)
    return reason.words


def _view_for_help(window: Window, *asks: Ask) -> View:
    with window.turn(*asks) as (view, _):
        if not window.table.stored.hints:
            raise NoHintsError
    return view


def _mark_assisted(window: Window) -> None:
    """Mark the game. The engine thinks with the table left free, so the turn is looked at again."""
    with window.turn(*CHOICES):
        window.table.mark_assisted()


def best_answer(window: Window) -> Answer:
    """Return the answer that a hint would give, even in a game without hints.

    Where there is no engine, it is the usual opponent's.
    """
    with window.turn(*CHOICES) as (view, _):
        pass
    try:
        return _hint_for(window, view).answer
    except NoEngineError:
        _mark_assisted(window)
        return Answer(make_player(DEFAULT_OPPONENT, rules=view.rules).choose(view))


def _hint_for(window: Window, view: View) -> Hint:
    """Work out a hint, and mark the game as assisted."""
    due = view.reckoning
    found = Hint(Answer(points=due.missed), *advice(due)) if due else _best_choice(window, view)
    _mark_assisted(window)
    return found


def objection(window: Window, cards: Sequence[Card]) -> Objection | None:
    """Return the tutor's objection to a move, which is not made.

    There is none unless the review would call it a mistake or a blunder.
    """
    from crib.features.advice.reasons import why_graded

    table = window.table
    with window.turn(Ask.TOSS, Ask.PLAY) as (view, _):
        table.game.apply(view.action(cards))  # An illegal move is refused as it would be anyway.
    try:
        appraisal = _appraise(window, view)
    except NoEngineError as error:  # A tutor that cannot think must not stop the game.
        window.tell_once([error.sentence])
        return None
    if not (graded := appraisal.grade(cards)).is_mistake:
        return None
    with window.turn(Ask.TOSS, Ask.PLAY):
        table.mark_assisted()
    verb = "Tossing" if view.phase is Phase.TOSS else "Playing"
    doing = f"{verb} {in_order(graded.chosen.cards)}"
    cost = f"{doing} would give up {graded.at_stake.amount(graded.cost)}."
    reason = why_graded(appraisal, graded)
    better = graded.best.cards
    return Objection(tuple(cards), better, cost, reason.words, ASSISTED, figures=reason.figures)


def _appraise(window: Window, view: View) -> "Appraisal":
    """Appraise a choice as the review of this game will."""
    from crib.features.advice.appraisal import appraise

    game = replace(window.table.stored, seat=view.seat)
    return appraise(view, expecting=expected_in(window.table.db, game))


def _best_choice(window: Window, view: View) -> Hint:
    from crib.features.advice.reasons import reason_for_best

    appraisal = _appraise(window, view)
    cards, reason = appraisal.options[0].cards, reason_for_best(appraisal)
    move = f"Hint: {view.phase} {in_order(cards)}."
    return Hint(Answer(cards), move, reason.words, reason.figures)
