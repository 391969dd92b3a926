"""`crib seating`: who plays whom on a club night. It needs no data folder."""

from random import Random
from typing import Annotated

import typer

from crib.cli.options import HomeOption, Json
from crib.cli.printing import show
from crib.features.clubs.seating import seat_night
from crib.features.clubs.seating_report import distinct_names, seating_report


def command(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="NAME...", help="From 4 to 60 people.")
    ] = None,
    games: Annotated[int, typer.Option(metavar="N", help="How many games each plays.")] = 9,
    seed: Annotated[
        int | None, typer.Option(metavar="S", min=0, help="The same seed gives the same seats.")
    ] = None,
    as_json: Json = False,
    home: HomeOption = None,
) -> None:
    """Seat a club night at random, so that nobody meets twice until they have met everyone."""
    rounds = seat_night(distinct_names(names or []), games, Random(seed))
    show(seating_report(rounds), as_json)
