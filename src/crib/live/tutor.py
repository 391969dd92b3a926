"""Hints and the tutor's objections. Each needs only a view, and nothing is kept between calls."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from crib.core.cards import Card, Cards
from crib.core.view import Phase, View
from crib.engine.options import covers
from crib.narration.events import in_order
from crib.players.roster import make_player

if TYPE_CHECKING:
    from crib.engine.analysis import Engine

ASSISTED = "This game counts as assisted."
NO_EXPERT = "The expert's engine did not load, so this is what classic would do."


@dataclass(frozen=True, slots=True)
class Hint:
    cards: Cards
    lines: tuple[str, ...]
    """The move, and then its reason."""


@dataclass(frozen=True, slots=True)
class Objection:
    """Why the tutor would have the player think again."""

    better: Cards
    lines: tuple[str, ...]
    """What the move costs, and then why another is better."""


def hint_for(engine: Engine | None, view: View) -> Hint:
    """The expert's move or, where there is no expert, that of the eighteen rules.

    At a table that the engine does not know, it is the all-rounder's.
    """
    from crib.narration.advice import why_best

    if not covers(view.rules):
        cards, reason = _all_rounders_choice(view)
    elif engine is None:
        cards, reason = make_player("classic").choose(view), NO_EXPERT
    else:
        options = engine.options(view)
        cards, reason = options[0].cards, why_best(view, options)
    return Hint(cards, (f"Hint: {view.phase} {in_order(cards)}.", reason))


def _all_rounders_choice(view: View) -> tuple[Cards, str]:
    from crib.narration.all_rounder import why_play, why_toss
    from crib.players.allrounder.play import weigh_plays
    from crib.players.allrounder.toss import weigh_tosses

    if view.phase is Phase.TOSS:
        toss = weigh_tosses(view)[0]
        return toss.cards, why_toss(view, toss)
    play = weigh_plays(view)[0]
    return play.cards, why_play(view, play)


def objection_to(engine: Engine, view: View, cards: Sequence[Card]) -> Objection | None:
    """None unless the review would call this legal move a mistake or a blunder."""
    from crib.coach.grades import grade
    from crib.narration.advice import why_better

    graded = grade(engine.options(view), cards)
    if not graded.is_mistake:
        return None
    best, chosen = graded.best, graded.chosen
    cost = (
        f"{'Tossing' if view.phase is Phase.TOSS else 'Playing'} {in_order(chosen.cards)} would"
        f" cut your chance of winning from {best.win:.0%} to {chosen.win:.0%}."
    )
    return Objection(best.cards, (cost, why_better(view, best, chosen)))
