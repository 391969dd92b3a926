"""The board as players speak of it: par, playing on or off, the holes needed, the skunk line."""

from crib.core.cards import JACK
from crib.core.scoring import MAX_COUNT, count_of, points_of, score_play
from crib.core.view import View
from crib.engine.evaluator import Evaluator
from crib.engine.par import par_holes, par_needs
from crib.engine.question import needs, pone_first
from crib.text.words import counted

LEANING = 1.15
"""A hole must be worth this many times more to one side, to be worth playing on or off for."""
DECIDED = 0.03
USUAL_POINTS, USUAL_CRIB = {3: 5, 4: 9}, 4
"""Roughly what a seat makes in the play and the show, by the cards that it keeps, and in a crib."""


def standing(evaluator: Evaluator, view: View) -> str:
    """Say how each side stands against par, and what to do about it.

    At a table that has no par, it gives the holes that are left.
    """
    if not view.rules.is_six_card_for_two:
        return the_race(view)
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
        return evaluator.chances_before_deal(view.rules, scores, dealer=0 if view.owns_crib else 1)[
            0
        ]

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
    """Return whether an average deal would put any side out."""
    rules = view.rules
    if not rules.is_six_card_for_two:
        usual = USUAL_POINTS[rules.kept] * rules.seats // rules.sides
        with_crib = view.scores[rules.side(view.dealer)] + USUAL_CRIB
        return max(*view.scores, with_crib) + usual >= rules.target
    pone, dealer = pone_first(view, needs(view))
    as_pone, in_two_deals, *_ = par_needs()
    return pone <= as_pone or dealer <= in_two_deals - as_pone


def the_race(view: View) -> str:
    mine, theirs = needs(view)
    if view.rules.lowball:
        left = f"{counted(mine, 'hole')} left and they have {theirs}"
        return f"You have {left}, and the first to go out loses."
    if view.rules.sides > 2:
        return f"You need {mine}, and the nearer of your rivals needs {theirs}."
    if view.rules.seats > 2:
        return f"Your side needs {mine} and they need {theirs}."
    first = "they count" if view.owns_crib else "you count"
    return f"You need {mine} and they need {theirs}, and {first} first."


def _against(score: int, par: int) -> str:
    side = "ahead of" if score > par else "behind"
    return f"{counted(abs(score - par), 'hole')} {side} par" if score != par else "at par"


def _scores(view: View) -> tuple[int, int]:
    return view.scores[view.seat], view.scores[view.rules.left_of(view.seat)]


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
    seats = view.seat, view.rules.left_of(view.seat)
    mine, theirs = (max(view.scores[seat] - pegged[seat], 0) for seat in seats)
    return mine, theirs
