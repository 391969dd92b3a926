"""`crib review`: grade a game."""

import json
import sys
from contextlib import suppress
from typing import Annotated

import typer

from crib.cli.options import HomeOption, Json, PlayerName, open_session
from crib.cli.progress import progress_bar
from crib.core.errors import CribError
from crib.features.new_game.choices import Choices
from crib.features.new_game.ways import PlayOn
from crib.features.review.backlog import analyse_on_cores
from crib.features.review.finding import games_waiting, last_game, story
from crib.plain.console import Console, Quit
from crib.plain.review import report, step_through
from crib.plain.table import play
from crib.storage.people import player_names
from crib.table.session import Session
from crib.text.words import counted


def command(
    game: Annotated[
        str | None, typer.Argument(metavar="[GAME]", help="Its number; by default, the last.")
    ] = None,
    moves: Annotated[
        bool, typer.Option("--moves", help="Print every move, not only your errors.")
    ] = False,
    step: Annotated[bool, typer.Option("--step", help="Go through it a move at a time.")] = False,
    everything: Annotated[
        bool, typer.Option("--all", help="Analyse each game that the career does not yet cover.")
    ] = False,
    player: PlayerName = None,
    as_json: Json = False,
    home: HomeOption = None,
) -> None:
    """Grade a game's moves, and split its result into luck and skill."""
    if everything and (game is not None or moves or step):
        raise CribError("--all takes no game, and neither --moves nor --step")
    if step and (as_json or moves):
        raise CribError("--step goes with neither --json nor --moves")
    with open_session(home, player, anyone=game is not None) as session:
        if not player_names(session.db):
            raise CribError("there are no games to review yet")
        if everything:
            _analyse_all(session, as_json)
            return
        found = story(session, last_game(session) if game is None else game)
        if as_json:
            print(json.dumps(found.as_json()))
        elif step:
            with suppress(Quit):
                if start := step_through(Console(), found):
                    play(session.home, found.player, PlayOn(Choices(), start))
        else:
            Console().say_all(report(found, every_move=moves))


def _analyse_all(session: Session, as_json: bool) -> None:
    waiting = games_waiting(session)
    done = 0
    try:
        with progress_bar("Analysing", len(waiting)) as show:

            def note(saved: int) -> None:
                nonlocal done
                done = saved
                show(done, "Ctrl-C stops, and keeps these.")

            note(0)
            damaged = analyse_on_cores(session.db, waiting, note)
    except KeyboardInterrupt:
        print(
            f"Stopped after {done:,} of {counted(len(waiting), 'game')}."
            " Run crib review --all again to go on from there.",
            file=sys.stderr,
        )
        raise
    if as_json:
        print(json.dumps({"analysed": done, "damaged": damaged}))
        return
    print(f"Analysed {counted(done, 'game')}." if waiting else "No game is waiting for analysis.")
    for number in damaged:
        print(f"Game {number} is damaged, and was left out.")
