"""The board as players speak of it: par, playing on or off, the holes needed, the skunk line."""

from __future__ import annotations

from typing import TYPE_CHECKING

from crib.core.cards import JACK
from crib.core.scoring import MAX_COUNT, count_of, points_of, score_play
from crib.core.view import View
from crib.engine.par import par_holes, par_needs
from crib.engine.question import needs, pone_first
from crib.text.words import counted

if TYPE_CHECKING:
    from crib.engine.analysis import Engine

LEANING = 1.15
"""A hole must be worth this many times more to one side, to be worth playing on or off for."""
DECIDED = 0.03


def standing(engine: Engine, view: View) -> str:
    """Say how each side stands against par, and what to do about it."""
    mine, theirs = _before_the_deal(view)
    my_par, their_par = pone_first(
        view, par_holes(view.rules.target, *pone_first(view, (mine, theirs)))
    )
    are = ("began the deal", "began") if (mine, theirs) != _scores(view) else ("are", "are")
    my_place = _against(mine, my_par) + (f" (hole {my_par})" if my_par > 0 else "")
    words = f"You {are[0]} {my_place}, and they {are[1]} {_against(theirs, their_par)}"

    def chance(gain: int, their_gain: int) -> float:
        scores = (
            min(mine + gain, view.rules.target - 1),
            min(theirs + their_gain, view.rules.target - 1),
        )
        return engine.chances_before_deal(view.rules, scores, dealer=0 if view.owns_crib else 1)[0]

    if not DECIDED < chance(0, 0) < 1 - DECIDED:
        return f"{words}."
    # Each is taken with the other side's two holes and without, so that both are of one place.
    gained = chance(2, 0) - chance(0, 0) + chance(2, 2) - chance(0, 2)
    given = chance(0, 0) - chance(0, 2) + chance(2, 0) - chance(2, 2)
    if gained > LEANING * given:
        return f"{words}: play on, for points of your own."
    if given > LEANING * gained:
        return f"{words}: play off, to hold them back."
    return f"{words}: a point gained is as good as a point saved."


def is_the_last_deal(view: View) -> bool:
    """Return whether an average deal would put either player out."""
    pone, dealer = pone_first(view, needs(view))
    as_pone, in_two_deals, *_ = par_needs()
    return pone <= as_pone or dealer <= in_two_deals - as_pone


def the_race(view: View) -> str:
    mine, theirs = needs(view)
    first = "they count" if view.owns_crib else "you count"
    return f"You need {mine} and they need {theirs}, and {first} first."


def _against(score: int, par: int) -> str:
    side = "ahead of" if score > par else "behind"
    return f"{counted(abs(score - par), 'hole')} {side} par" if score != par else "at par"


def _scores(view: View) -> tuple[int, int]:
    return view.scores[view.seat], view.scores[1 - view.seat]


def _before_the_deal(view: View) -> tuple[int, int]:
    """Return my score and theirs as this deal began.

    Par is for the start of a deal, and counts its pegging as still to come.
    """
    pegged, pile = [0, 0], view.pile[:0]
    if view.starter and view.starter.rank == JACK:
        pegged[view.dealer] += 2
    for at, (seat, card) in enumerate(view.plays, 1):
        pegged[seat] += points_of(score_play(pile, card))
        pile = (*pile, card)
        if at == len(view.plays):
            count_ended = view.total == 0
        else:
            _, next_card = view.plays[at]
            count_ended = count_of(pile) + next_card.value > MAX_COUNT
        if count_ended:
            if count_of(pile) < MAX_COUNT:
                pegged[seat] += 1
            pile = ()
    mine, theirs = (max(view.scores[seat] - pegged[seat], 0) for seat in (view.seat, 1 - view.seat))
    return mine, theirs
