"""Games in which the person plays in a marked way."""

from crib.core.view import Phase
from crib.table.prompts import Answer, Ask
from tests.matches.sittings import deals, seated, sit
from tests.windows import step, view_of


def highest(view):
    """Tosses its lowest cards, and always plays its highest."""
    if view.phase is Phase.TOSS:
        return tuple(sorted(view.hand)[:2])
    return (max(view.playable),)


def play(window, style=highest, most=None):
    """To the end, or until `most` deals are over."""
    while (ask := window.look().prompt.ask) is not Ask.OVER and len(deals(window)) != most:
        if ask in (Ask.TOSS, Ask.PLAY):
            window.answer(Answer(style(view_of(window))))
        else:
            step(window)
    return window


def sit_for(home, games, style=highest, *, player="Ann", seed=1, **wish):
    """Returns the deals that were shown in full."""
    with seated(home, player, seed) as session:
        played = [play(sit(session, **{"opponent": "club"} | wish), style) for _ in range(games)]
    return [deal for window in played for deal in deals(window) if deal.complete]
