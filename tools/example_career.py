"""A seeded career for the manual's pictures: Ann's last few weeks, and the games in hand."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from typing import NamedTuple
from unittest.mock import patch

from crib.api import play
from crib.features.review.finding import analyse, games_waiting
from crib.players.roster import make_player
from crib.table.home import Home
from crib.table.prompts import Answer, Ask
from crib.table.session import sign_in
from crib.table.window import Update, Window
from crib.table.work import finish
from tests.windows import sit, view_of

SEED = 1
FIRST_DAY = datetime(2026, 11, 2, 19, 30, tzinfo=UTC)
COMPUTERS = ("novice", "classic", "club", "expert")
RIVALS = (
    *("novice", "novice", "classic", "Bob", "novice", "classic", "classic", "Bob", "Margaret"),
    *("classic", "club", "Bob", "classic", "expert", "Margaret", "club", "classic", "Bob"),
    *("club", "expert", "classic", "Margaret", "Bob", "club"),
)
"""Whom Ann played, in order."""


class Pictured(NamedTuple):
    """The numbers of the games that are shown."""

    won: int
    at_the_show: int


class Person:
    """Plays as a club player does, but for some careless choices."""

    def __init__(self, seed: int, careless: float) -> None:
        self._random, self._careless = Random(seed), careless
        self._sound, self._rash = make_player("club", seed=seed), make_player("novice", seed=seed)

    def move(self, window: Window) -> None:
        player = self._rash if self._random.random() < self._careless else self._sound
        choosing = window.prompt().ask in (Ask.TOSS, Ask.PLAY)
        window.answer(Answer(player.choose(view_of(window)) if choosing else ()))


def start(home: Home, rival: str) -> Window:
    if rival in COMPUTERS:
        return sit(home, "Ann", new=True, opponent=rival)
    return sit(home, "Ann", new=True, company=(rival,))


def play_past_games(home: Home) -> int:
    """Play a game every other day, with Ann improving. Return the number of her last win."""
    won = 0
    for at, rival in enumerate(RIVALS):
        with patch("crib.storage.stored_game.datetime", wraps=datetime) as clock:
            clock.now.return_value = FIRST_DAY + timedelta(days=2 * at)
            window = start(home, rival)
            ann, other = Person(at, 0.7 - 0.6 * at / len(RIVALS)), Person(at, 0.5)
            while (prompt := window.look().prompt).ask is not Ask.OVER:
                (ann if prompt.seat == 0 else other).move(window)
        if rival in COMPUTERS and window.table.game.winner == 0:
            won = window.table.stored.id
    return won


def play_until(window: Window, goal: Callable[[Update], bool]) -> int:
    """Leave a game unfinished at some moment, and return its number."""
    person = Person(SEED, 0)
    while not goal(window.look()):
        person.move(window)
    return window.table.stored.id


def ann_is_to_play(update: Update) -> bool:
    return update.frames[-1].deal >= 4 and (update.prompt.ask, update.prompt.seat) == (Ask.PLAY, 0)


def ann_shows_a_good_hand(update: Update) -> bool:
    frame = update.frames[-1]
    show = frame.show
    return frame.deal >= 3 and show is not None and show.seat == 0 and (show.points or 0) >= 10


def make_career(folder: Path) -> Pictured:
    with play.open_home(folder, seed=SEED) as home:
        won = play_past_games(home)
        play_until(start(home, "Bob"), ann_is_to_play)
        at_the_show = play_until(start(home, "club"), ann_shows_a_good_hand)
        ann = sign_in(home, "Ann")
        finish(analyse(ann, games_waiting(ann)))
    return Pictured(won, at_the_show)
