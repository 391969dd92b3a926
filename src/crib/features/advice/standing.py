"""The board as players speak of it: par, whose points matter, and whether the end is near."""

from crib.core.cards import JACK
from crib.core.scoring import MAX_COUNT, count_of, points_of, score_play
from crib.core.view import View
from crib.engine.par import par_holes, par_needs
from crib.engine.question import needs, pone_first
from crib.features.advice.ideas import Points
from crib.text.seats import who

NEAR_PAR = 3
LAST_STREET = 30
USUAL_POINTS, USUAL_CRIB = {3: 5, 4: 9}, 4
"""Roughly what a seat makes in the play and the show, by the cards that it keeps, and in a crib."""


def to_play_for(view: View, points: Points) -> str | None:
    """Say what in the score calls for one side's points. None if nothing that a player sees does.

    Par is said by its meaning, and not by its name.
    """
    mine, theirs = needs(view)
    if points is Points.BOTH:
        is_near = min(mine, theirs) <= LAST_STREET
        return "So near the end, the pegging matters most" if is_near else None
    if view.rules.lowball:
        if points is Points.OURS:
            return "You are nearer the end, so keep your points down" if mine < theirs else None
        return "They are nearer the end, so push them on" if theirs < mine else None
    return _why_score(view) if points is Points.OURS else _why_hold_back(view)


def as_it_stands(view: View) -> str:
    """Say who leads or, near the end, how near, as "With them 19 from home"."""
    mine, theirs = needs(view)
    if min(mine, theirs) > LAST_STREET:
        if mine == theirs:
            return "With the scores level"
        return f"With you {'ahead' if (mine < theirs) != view.rules.lowball else 'behind'}"
    nearest = "you" if mine <= theirs else "a rival" if view.rules.sides > 2 else "them"
    return f"With {nearest} {min(mine, theirs)} from {'the end' if view.rules.lowball else 'home'}"


def _why_score(view: View) -> str | None:
    mine, theirs = needs(view)
    if view.rules.is_six_card_for_two and _against_par(view)[0] < -NEAR_PAR:
        return "Average cards will leave you short, so play for points"
    if mine <= LAST_STREET:
        return f"You need {mine}, so play for points"
    return "You are behind, so play for points" if mine > theirs else None


def _why_hold_back(view: View) -> str | None:
    mine, theirs = needs(view)
    if theirs <= LAST_STREET:
        who_needs = "A rival needs" if view.rules.sides > 2 else "They need"
        crib = " with the crib" if view.rules.sides == 2 and not view.owns_crib else ""
        return f"{who_needs} {theirs}{crib}, so hold them back"
    if view.rules.is_six_card_for_two and abs(_against_par(view)[1]) <= NEAR_PAR:
        return "Every hole matters to them now, so hold them back"
    return "You are ahead, so hold them back" if mine < theirs else None


def nearest_rival(view: View) -> str:
    """Return whoever else is nearest the end, as the subject of a sentence."""
    if view.rules.sides > 2:
        return who(view, max(view.rules.rivals_of(view.seat), key=lambda at: view.scores[at]))
    return "they" if view.rules.seats == 2 else "your opponents"


def is_the_last_deal(view: View, *, luck: int = 0) -> bool:
    """Return whether an average deal, with so many points of luck, would put any side out."""
    rules = view.rules
    if not rules.is_six_card_for_two:
        usual = USUAL_POINTS[rules.kept] * rules.seats // rules.sides
        with_crib = view.scores[rules.side(view.dealer)] + USUAL_CRIB
        return max(*view.scores, with_crib) + usual + luck >= rules.target
    pone, dealer = pone_first(view, needs(view))
    as_pone, in_two_deals, *_ = par_needs()
    return pone <= as_pone + luck or dealer <= in_two_deals - as_pone + luck


def _against_par(view: View) -> tuple[int, int]:
    """Return how many holes ahead of par I began the deal, and how many they did."""
    mine, theirs = _before_the_deal(view)
    pars = pone_first(view, par_holes(view.rules.target, *pone_first(view, (mine, theirs))))
    return mine - pars[0], theirs - pars[1]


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
