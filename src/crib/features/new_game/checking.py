"""Refusing a game that cannot be had, before anything is asked or stored."""

from collections.abc import Sequence

from crib.core.errors import CribError
from crib.features.new_game.choices import folded
from crib.features.new_game.making import table_of
from crib.features.new_game.unfinished import game_in_play, match_in_play
from crib.features.new_game.ways import NextOfMatch, Resume, Way
from crib.notation.text import clean_name
from crib.storage.people import player_names
from crib.table.people import person_meant
from crib.table.session import Session
from crib.table.settings import OPPONENT, check_at_table


def check(session: Session, way: Way) -> None:
    """Refuse a way to start that cannot be taken, with the reason."""
    if isinstance(way, Resume):
        game_in_play(session, way.game)
    elif isinstance(way, NextOfMatch):
        match_in_play(session, way.game)
    else:
        choices = way.choices
        _check_seated_once(session, choices.people(session.player))
        _check_names(session, choices.company)
        table = table_of(session, way)
        for setting, choice in choices.remembered.items():
            check_at_table(table, setting, choice)
        choices.seats(session.person, session.settings.terms(table)[0])


def _check_seated_once(session: Session, people: Sequence[str]) -> None:
    """Refuse somebody who is given once by their name and once by their id."""
    seated = [session.person]
    for person in (person_meant(session.db, name) for name in people[1:]):
        if any(map(person.is_same, seated)):
            raise CribError(f"{person.name} cannot have two seats")
        seated.append(person)


def _check_names(session: Session, company: Sequence[str]) -> None:
    """Refuse a name that would be taken for the viewer or the computer at the table."""
    for name in (clean_name(name) for name in company if name):
        word = name.casefold()
        if word in folded(player_names(session.db)):
            continue
        if word in OPPONENT.choices:
            raise CribError(f"{name} is the computer's name; to play it, choose it as the opponent")
        if word in ("you", "computer"):
            raise CribError(f'a person called "{name}" would muddle the table; choose another name')
