"""A few figures of the careers that a game has just gone into."""

from typing import NamedTuple

from crib.features.matches.words import dashed
from crib.storage import careers
from crib.storage.database import Database
from crib.storage.people import Person
from crib.storage.scope import Scope, scope_of
from crib.storage.stored_game import SeatKind, StoredGame
from crib.text.words import capital


class CareerFigure(NamedTuple):
    value: str
    label: str


def career_figures(db: Database, game: StoredGame) -> list[CareerFigure]:
    """Return the record against the opponent, and then the career of each person at the screen."""
    if game.setup.from_position:
        return []
    people = [seat.label for seat in game.rivals if seat.kind is not SeatKind.COMPUTER]
    rivals = people or [game.opponent]
    if len(game.players) == 1:
        against = [_against(db, game.person, rival, "You") for rival in rivals]
        return [*against, *_own_career(db, game.person)]
    found = [_against(db, game.person, rivals[0], game.player)] if len(rivals) == 1 else []
    for seat, name in game.players.items():
        scope = scope_of(db, game.seats[seat].person)
        found.append(CareerFigure(_games_won(db, scope), f"won by {name}"))
    return found


def _against(db: Database, person: Person, rival: str, name: str) -> CareerFigure:
    tally = dashed(careers.wins_and_losses(db, scope_of(db, person, rival)))
    return CareerFigure(tally, f"{name} against {capital(rival)}")


def _own_career(db: Database, person: Person) -> list[CareerFigure]:
    """Return the games won, and any run of wins. A run of losses goes unmentioned."""
    scope = scope_of(db, person)
    found = [CareerFigure(_games_won(db, scope), "won in your career")]
    if (streak := careers.streak(db, scope)) > 1:
        found.append(CareerFigure(str(streak), "wins in a row"))
    return found


def _games_won(db: Database, scope: Scope) -> str:
    wins, losses = careers.wins_and_losses(db, scope)
    return f"{wins:,} of {wins + losses:,}"
