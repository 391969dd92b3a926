"""`crib standings`: the places at a club night, or for a season."""

import sys
from typing import Annotated

import typer

from crib.cli.options import HomeOption, Json, open_session
from crib.cli.printing import show
from crib.core.errors import CribError
from crib.features.clubs.standings_choice import chosen_club, chosen_standings
from crib.features.clubs.standings_report import standings_csv


def command(
    club: Annotated[
        str | None, typer.Option(metavar="NAME", help="The club; by default, the only one.")
    ] = None,
    day: Annotated[
        str | None,
        typer.Option(
            "--date", metavar="DATE", help="A night, as 2026-11-17; by default, the latest."
        ),
    ] = None,
    season: Annotated[
        str | None, typer.Option(metavar="YEAR", help="The season that began in this year.")
    ] = None,
    as_json: Json = False,
    csv: Annotated[bool, typer.Option("--csv", help="Print CSV, for a spreadsheet.")] = False,
    home: HomeOption = None,
) -> None:
    """Show the places at a club night, or the season's table."""
    if as_json and csv:
        raise CribError("choose --json or --csv, not both")
    with open_session(home, anyone=True) as session:
        found = chosen_standings(session.db, chosen_club(session.db, club, day), day, season)
    if csv:
        sys.stdout.buffer.write(standings_csv(found).encode())  # UTF-8, whatever the terminal's is.
    else:
        show(found, as_json)
