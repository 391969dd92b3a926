"""The form for a game from a real table: what it offers, checking it, and adding its game."""

from typing import NamedTuple

from crib.api.routing import Routes
from crib.core.rules import TABLES
from crib.features.career.nights import night_of, night_tally
from crib.features.career.rivals import load_rivals
from crib.features.records.form import checking, saving
from crib.features.records.form.checking import FormCheck
from crib.features.records.form.fields import FORM_TABLES, GameForm
from crib.features.records.form.filling import filled_form
from crib.features.records.listing import ListedGame
from crib.features.records.records import Records
from crib.storage.people import person_with_id
from crib.storage.scope import scope_of
from crib.table.session import Session
from crib.text.words import listed, long_date

ROUTES = Routes()
_MOST_OPPONENTS = 4


class FormTable(NamedTuple):
    value: str
    label: str
    seats: int
    sides: int
    target: int
    has_skunks: bool


class FormPage(NamedTuple):
    tables: list[FormTable]
    opponents: list[str]
    """The person who was asked for, and then those who were played last."""
    filled: GameForm | None
    """The game that was asked for, unless only its record can hold all of it."""


class AddedGame(NamedTuple):
    game: int | None
    """None if it was already saved."""
    review: int | None
    """The same number, if it has a deal to review."""
    lines: list[str]
    may_be_another: bool = False
    """Whether it was taken for a game that an opponent added. `anyway` would add it."""
    can_join: bool = False
    """Whether `same_game` would give its deals to that game."""


@ROUTES.add("GET", "/api/games/form")
def game_form(session: Session, game: int = 0, against: str = "") -> FormPage:
    tables = []
    for name, label in FORM_TABLES.items():
        rules = TABLES[name]
        sizes = rules.seats, rules.sides, rules.target
        tables.append(FormTable(name, label, *sizes, bool(rules.skunk_lines)))
    if game:
        return FormPage(tables, [], filled_form(session, game))
    names = [rival.label for rival in load_rivals(session.db, session.person) if not rival.computer]
    if wanted := person_with_id(session.db, against):
        names.insert(0, wanted.name)
    return FormPage(tables, list(dict.fromkeys(names))[:_MOST_OPPONENTS], None)


@ROUTES.add("POST", "/api/games/check")
def check_game(session: Session, request: GameForm) -> FormCheck:
    return checking.check(session, request)


@ROUTES.add("POST", "/api/games/add")
def add_game(session: Session, request: GameForm) -> AddedGame:
    saved = saving.save(session, request)
    game = session.game(saved.game)
    day = long_date(game.started.astimezone())
    if saved.is_opponents:
        teller, has_deals = listed(list(game.players.values())), bool(request.noted_deals())
        if has_deals:
            outcome = "If this is the same game, Crib can add your deals to it."
        else:
            outcome = "This one is not saved."
        lines = [
            f"{teller} already added a game with this result on {day}.",
            f"It is game {game.id}, and it counts in your career too. {outcome}",
            "If you played a second game with the same result, add it anyway.",
        ]
        return AddedGame(None, None, lines, may_be_another=True, can_join=has_deals)
    if not (saved.is_new or saved.gained_deals):
        return AddedGame(None, None, [f"That game was already saved, as game {game.id}."])
    lines = [f"It is game {game.id} in {game.player}'s career, against {game.opponent} on {day}."]
    if saved.gained_deals:
        lines.append("It has your deals now, and counts once.")
    scope = scope_of(session.db, game.person)
    if game.ended and (tally := night_tally(session.db, scope, night_of(game.ended))).games:
        lines.append(f"That night stands at {tally}: game points, games won and spread.")
    reviewed = "review" in Records(session).offers(ListedGame(game, None))
    return AddedGame(game.id, game.id if reviewed else None, lines)
