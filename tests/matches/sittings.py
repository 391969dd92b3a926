"""Games of any legal moves, played with no engine."""

import random
from contextlib import contextmanager

from crib.api import play, reports
from crib.core.events import DealEnded
from crib.features import Query
from crib.plain.report import lines
from crib.table.prompts import Answer, Ask
from crib.table.session import sign_in
from tests.windows import step, view_of, way


@contextmanager
def seated(folder, player="Ada", seed=None):
    with play.open_home(folder, seed=seed) as home:
        yield sign_in(home, player)


def sit(session, **wish):
    return play.sit_down(session, way(**{"opponent": "novice"} | wish))


def finish(window, seed=0, most=None):
    """Make any legal moves, and cut anywhere, until the game or `most` deals are over."""
    chance = random.Random(seed)
    while (prompt := window.look().prompt).ask is not Ask.OVER and len(deals(window)) != most:
        view = view_of(window)
        if prompt.ask is Ask.TOSS:
            window.answer(Answer(tuple(chance.sample(view.hand, view.rules.tossed))))
        elif prompt.ask is Ask.PLAY:
            window.answer(Answer((chance.choice(view.playable),)))
        elif prompt.ask is Ask.CUT:
            window.answer(Answer(cut=chance.randint(1, prompt.pack)))
        else:
            step(window)
    return window


def deals(window):
    events = (event for move in window.table.moves for event in move.events)
    return [event.deal for event in events if isinstance(event, DealEnded)]


def told(session, name, choice="", game=None):
    """A report's text, on one line."""
    return " ".join(" ".join(lines(reports.report(session, name, Query(choice, game)))).split())
