"""The commands for matches, duplicates and challenges, and what is said of them around a game."""

from crib.live.next_game import Challenge, Duplicate
from crib.notation.match import read_length
from crib.plain.sitting import Sitting

_LONGEST_GAME_NUMBER = 7
"""No challenge code is as short."""


def open_game(sitting: Sitting) -> None:
    sitting.console.say_all(sitting.session.matches.opening(sitting.game.number))


def close_game(sitting: Sitting) -> None:
    for told in sitting.session.matches.closing(sitting.game.number):
        sitting.console.say("", *told.lines)


def match(sitting: Sitting, length: str) -> None:
    from crib.live.matches import NothingToShowError

    session = sitting.session
    if length:
        sitting.console.say(session.plan(read_length(length)))
        return
    try:
        sitting.console.say_all(session.matches.scorecard().lines)
    except NothingToShowError:
        sitting.console.say("To play a match, type match best of 3, or match 7 points.")


def duplicate(sitting: Sitting, game: str) -> None:
    sitting.console.say(sitting.session.plan(Duplicate(game)))


def compare(sitting: Sitting, game: str) -> None:
    sitting.console.say_all(sitting.session.matches.comparison(game).lines)


def challenge(sitting: Sitting, words: str) -> None:
    if len(words) > _LONGEST_GAME_NUMBER:
        sitting.console.say(sitting.session.plan(Challenge(words)))
    else:
        sitting.console.say_all(sitting.session.matches.challenge(words).lines)
