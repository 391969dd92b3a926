"""The commands that print a report."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated

import typer

from crib.api.reports import report
from crib.cli.options import HomeOption, Json, PlayerName, open_session
from crib.cli.printing import Yes, agreed, show
from crib.core.errors import CribError
from crib.features import Query
from crib.features.career.career import load_career, rival_named
from crib.features.career.nights_report import nights_report
from crib.features.career.report import MOST_OPPONENTS, career_report
from crib.features.career.rivalry import load_rivalry
from crib.features.career.rivalry_report import rivalry_report
from crib.features.career.rivalry_words import venue_named
from crib.features.career.rivals import find_rival
from crib.features.fairness.chance_report import chance_report, load_fairness
from crib.features.fairness.deck_report import dealt_game, deck_report, fingerprints
from crib.features.review.finding import any_game_waits
from crib.features.scouting.report import FORGET_SPARES, forget, noted, scouting_report, switch
from crib.features.scouting.stored import DamagedDealError
from crib.notation.text import clean_name
from crib.storage.people import add_person, player_names
from crib.storage.scope import scope_of
from crib.table.settings import TABLE
from crib.text.report import Links

GameNumber = Annotated[
    str | None, typer.Argument(metavar="GAME", help="A game's number; by default, the latest.")
]


def stats_command(
    player: PlayerName = None,
    opponent: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only games against this opponent.")
    ] = None,
    table: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only games at this table.")
    ] = None,
    fairness: Annotated[
        bool, typer.Option("--fairness", help="Each side's cards beside what chance gives.")
    ] = False,
    nights: Annotated[
        bool, typer.Option("--nights", help="Game points and spread, by night and by season.")
    ] = False,
    season: Annotated[
        str, typer.Option(metavar="YEAR", help="The nights of the season that began in this year.")
    ] = "",
    as_json: Json = False,
    home: HomeOption = None,
) -> None:
    """Show a player's career."""
    if fairness and (nights or season):
        raise CribError("choose --fairness or --nights, not both")
    table = None if table is None else TABLE.choice(table)
    opponent = None if opponent is None else clean_name(opponent)
    with open_session(home, player) as session:
        db, person, anyone = session.db, session.person, player_names(session.db)
        if opponent and anyone:
            opponent = rival_named(db, person, opponent)
        shown = person.name if player or anyone else None
        if fairness:
            cards = load_fairness(db, person, opponent=opponent, table=table)
            show(chance_report(replace(cards, player=shown)), as_json)
        elif nights or season:
            scope = scope_of(db, person, opponent, table)
            show(nights_report(session, scope, season, every_night=as_json), as_json)
        else:
            most = None if as_json else MOST_OPPONENTS
            career = load_career(db, person, opponent=opponent, table=table, most_opponents=most)
            show(career_report(replace(career, player=shown)), as_json)
            if not (as_json or career.errors.overall.games) and any_game_waits(session):
                print("To catch up, run: crib review --all")


def rivalry_command(
    name: Annotated[
        str | None, typer.Argument(metavar="NAME", help="A person or a computer.")
    ] = None,
    venue: Annotated[
        str, typer.Option(metavar="WHERE", help="Only games played there: board, screen or link.")
    ] = "",
    player: PlayerName = None,
    as_json: Json = False,
    home: HomeOption = None,
) -> None:
    """Set you and a rival side by side. With no name, list everyone you have played."""
    where = venue_named(venue)
    if where and name is None:
        raise CribError("--venue goes with a rival's name")
    with open_session(home, player) as session:
        if name is None:
            found = report(session, "people")
            found = replace(found, blocks=[b for b in found.blocks if not isinstance(b, Links)])
        else:
            rival = find_rival(session.db, session.person, clean_name(name))
            found = rivalry_report(load_rivalry(session.db, session.person, rival, where))
    show(found, as_json)


def scout_command(
    player: PlayerName = None,
    on: Annotated[bool, typer.Option("--on", help="Let the expert learn habits.")] = False,
    off: Annotated[bool, typer.Option("--off", help="Have it neither note nor use them.")] = False,
    reset: Annotated[bool, typer.Option("--reset", help="Have it forget one player.")] = False,
    yes: Yes = False,
    as_json: Json = False,
    home: HomeOption = None,
) -> None:
    """Show your habits and what they cost, and what the expert has learned from."""
    if [on, off, reset, as_json].count(True) > 1:
        raise CribError("give only one of --on, --off, --reset and --json")
    if yes and not reset:
        raise CribError("--yes goes with --reset")
    with open_session(home, player, anyone=on or off, create=on or off) as session:
        if on or off:
            if player:  # A choice is only theirs once they are a player here.
                add_person(session.db, session.person)
            print(switch("on" if on else "off", session, everyone=not player))
        elif not reset:
            try:
                show(scouting_report(session, noted(session)), as_json)
            except DamagedDealError as error:
                raise CribError(f"{error} or with crib scout --reset --player NAME") from error
        elif yes or agreed(f"Make the expert forget the habits of {session.player}?"):
            print(forget(session), FORGET_SPARES, sep="\n")
        else:
            print("Nothing was changed.")


def fingerprint_command(
    game: GameNumber = None,
    deal: Annotated[int | None, typer.Option(metavar="N", help="Only this deal.")] = None,
    player: PlayerName = None,
    as_json: Json = False,
    home: HomeOption = None,
) -> None:
    """Show each deck's fingerprint, and the deck once its deal is over."""
    with open_session(home, player, anyone=bool(game)) as session:
        dealt = dealt_game(session, game)
        found = fingerprints(session, dealt)
    show(deck_report(dealt, found, "" if deal is None else str(deal)), as_json)


def _on_a_game(name: str, purpose: str, footer: str = "") -> Callable[..., None]:
    """Return the command for a registered report.

    The `footer` is filled in from the report's data.
    """

    def command(
        game: GameNumber = None,
        player: PlayerName = None,
        as_json: Json = False,
        home: HomeOption = None,
    ) -> None:
        with open_session(home, player, anyone=bool(game)) as session:
            found = report(session, name, Query(game or ""))
        show(found, as_json)
        if footer and not as_json:
            print(footer.format_map(found.data))

    command.__doc__ = purpose
    return command


scorecard_command = _on_a_game(
    "scorecard", "Show the scorecard of the match that a game belongs to."
)
compare_command = _on_a_game(
    "compare", "Set a game beside its duplicate, and the expert on the same cards."
)
challenge_command = _on_a_game(
    "challenge",
    "Give the code with which a friend can play a finished game's cards.",
    "They can paste it into a new game, or run:\n  crib play --challenge {full_code}",
)
