"""`crib practice`: puzzles, the player's own mistakes first."""

import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Annotated

import typer

from crib.api.play import open_home
from crib.cli.jobs import Threads
from crib.cli.options import HomeOption, Json, Plain, PlayerName
from crib.cli.playing import has_full_terminal
from crib.core.errors import CribError
from crib.features.habits.catalogue import habit_named
from crib.features.new_game.choices import Choices
from crib.features.new_game.ways import PlayOn
from crib.features.practice.practice import Practice, read_answer
from crib.features.practice.puzzles import Puzzle, PuzzleKind
from crib.plain.console import Console, Quit
from crib.plain.practice import ROUND, practise
from crib.plain.table import play
from crib.storage.folder import data_folder
from crib.storage.people import NOBODY, WhoAreYouError
from crib.table.people import sign_in_notices
from crib.table.session import Session, last_session, sign_in

MOST_PUZZLES = 1000


def command(
    name: Annotated[
        str | None, typer.Argument(metavar="[ID]", help="One puzzle, or any position, by its ID.")
    ] = None,
    kind: Annotated[
        PuzzleKind | None, typer.Option(case_sensitive=False, help="Only puzzles of this kind.")
    ] = None,
    habit: Annotated[
        str | None, typer.Option(metavar="NAME", help="Drill one habit. crib scout names yours.")
    ] = None,
    daily: Annotated[bool, typer.Option("--daily", help="The day's puzzle.")] = False,
    puzzles: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=MOST_PUZZLES, help="Stop after so many.")
    ] = None,
    answer: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Mark this answer to the puzzle named.")
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Fix the fresh puzzles.")] = None,
    player: PlayerName = None,
    plain: Plain = False,
    as_json: Json = False,
    home: HomeOption = None,
) -> None:
    """Solve puzzles, your own mistakes first."""
    if daily and (name or kind):
        raise CribError("there is one daily puzzle, so give --daily without an ID or a kind")
    if habit is not None and (name or kind or daily):
        raise CribError("give --habit without an ID, a kind or --daily")
    drilled = None if habit is None else habit_named(habit)
    if answer is not None and name is None and not daily:
        raise CribError("give the puzzle's ID with --answer")
    with open_home(data_folder(home), jobs=Threads()) as opened:
        opened.on_wait = _tell
        session = last_session(opened)
        if player is not None:
            for notice in sign_in_notices(opened.db, player):
                _tell(notice)
            session = sign_in(opened, player)
        elif session.person == NOBODY:
            raise WhoAreYouError
        practice = Practice(session)
        named: Puzzle | None = None
        if daily:
            named = practice.daily()
        elif name is not None:
            named = practice.find(name)
        source = iter([named]) if named else practice.puzzles(kind, seed)
        if drilled:
            source = practice.drill(drilled, seed)
        limit = 1 if named else puzzles
        if named and answer is not None:
            outcome = practice.answer(named, read_answer(named, answer))
            print(json.dumps(outcome.as_json()) if as_json else "\n".join(outcome.lines))
        elif as_json:
            found = [practice.as_json(puzzle) for puzzle in islice(source, limit or ROUND)]
            print(json.dumps({"puzzles": found, "progress": practice.progress()._asdict()}))
        elif plain or not has_full_terminal():
            _in_plain_lines(session, practice, source, limit or ROUND)
        else:
            from crib.tui.practice_app import PracticeApp  # Textual is slow to load.

            app = PracticeApp(session, practice, islice(source, limit))
            app.run()
            if app.return_code:
                raise SystemExit(app.return_code)


def _in_plain_lines(
    session: Session, practice: Practice, puzzles: Iterator[Puzzle], limit: int
) -> None:
    console = Console()
    session.home.on_wait = console.say
    with suppress(Quit, KeyboardInterrupt):
        first = next(puzzles)  # Finding it shows whether there is an engine.
        if start := practise(console, practice, chain([first], puzzles), limit):
            play(session.home, session.player, PlayOn(Choices(), start))
            return
    console.say("Your progress is saved. Run crib practice again for more.")


def _tell(notice: str) -> None:
    print(notice, file=sys.stderr)
