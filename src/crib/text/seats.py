"""The table and its other players, in words addressed to one seat."""

from crib.core.rules import STANDARD, Rules
from crib.core.view import View
from crib.notation.seats import seat_names
from crib.text.words import listed

_PLAYERS = {
    "me": "you",
    "them": "they",
    "left": "the player on your left",
    "partner": "your partner",
    "right": "the player on your right",
}
_CRIBS = {"me": "your crib", "them": "their crib", "partner": "your partner's crib"}


def game_name(rules: Rules) -> str:
    """Return what a table's game is called, as in "the three-handed game"."""
    if rules.lowball:
        return "lowball"
    if rules.one_count:
        return "five-card"
    if rules.seats > 2:
        return "three-handed" if rules.seats == 3 else "partners"
    return "standard" if rules.target == STANDARD.target else "short"


def who(view: View, seat: int) -> str:
    """Return a seat as the subject of a sentence: "you", "they", "your partner"."""
    return _PLAYERS[_name(view, seat)]


def who_briefly(view: View, seat: int) -> str:
    """Return a seat in one word, for a list of plays: "you", "they", "left", "partner"."""
    name = _name(view, seat)
    return _PLAYERS[name] if name in ("me", "them") else name


def whose_crib(view: View) -> str:
    return _CRIBS.get(_name(view, view.dealer), f"the crib of {who(view, view.dealer)}")


def the_score(view: View) -> str:
    """Return the score as a sentence, without its full stop."""
    rules, mine = view.rules, view.scores[view.side]
    theirs = view.scores[rules.side(rules.left_of(view.seat))]
    if rules.seats == 2:
        return f"You have {mine} and your opponent has {theirs}"
    if rules.sides == 2:
        return f"You and your partner have {mine}, and your opponents have {theirs}"
    rivals = rules.rivals_of(view.seat)
    return listed(
        [f"You have {mine}", *(f"{who(view, at)} has {view.scores[at]}" for at in rivals)]
    )


def _name(view: View, seat: int) -> str:
    return seat_names(view.rules)[(seat - view.seat) % view.rules.seats]
