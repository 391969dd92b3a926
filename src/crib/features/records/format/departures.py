"""The comments in which a record says who resigned, or left a seat to the computer."""

import re
from collections.abc import Sequence

from crib.core.actions import Action, Skip
from crib.core.errors import CribError
from crib.core.game import Step
from crib.core.rules import Rules
from crib.notation.text import clean_name
from crib.storage.departures import Departure, Leaving

_WORDS = {
    Leaving.RESIGNED: "resigned",
    Leaving.LEFT: "left, and the computer took over",
    Leaving.REPLACED: "was away, and the computer took over",
    Leaving.REMOVED: "left the host, and the computer took over",
}
_MEANINGS = {words: how for how, words in _WORDS.items()}
DEPARTURE = re.compile(
    rf"# Seat (\d) ({'|'.join(_MEANINGS)})(?: at (\d{{1,3}}(?:-\d{{1,3}}){{1,2}}))?(?: from (.+))?"
)


def write_departure(departure: Departure) -> str:
    seat, how, name, scores = departure
    at = f" at {'-'.join(map(str, scores))}" if scores else ""
    whom = f" from {name}" if name else ""
    return f"# Seat {seat + 1} {_WORDS[how]}{at}{whom}"


def read_departure(comment: str, rules: Rules) -> Departure | None:
    """Return what a comment says of somebody's leaving, if it does and that makes sense."""
    if (found := DEPARTURE.fullmatch(comment)) is None:
        return None
    seat, words, at, name = found.groups()
    scores = tuple(map(int, at.split("-"))) if at else ()
    try:
        name = clean_name(name) if name else ""
    except CribError:
        return None
    departure = Departure(int(seat) - 1, _MEANINGS[words], name, scores)
    return departure if departure.fits(rules) else None


def borne_out(
    departures: Sequence[Departure], moves: Sequence[tuple[Action, Step]]
) -> tuple[Departure, ...]:
    """Return the departures, less a resignation by anyone who did not lose a game cut short."""
    losers: list[int] = []
    for action, (game, _) in moves[-1:]:
        if isinstance(action, Skip) and game.winner is not None:
            losers = [at for at in range(game.rules.seats) if game.rules.side(at) != game.winner]
    return tuple(
        each for each in departures if each.how is not Leaving.RESIGNED or each.seat in losers
    )
