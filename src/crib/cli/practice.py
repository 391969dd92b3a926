"""`crib practice`: puzzles, the player's own mistakes first."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING, Annotated

import typer

from crib.cli.options import Home, Json, PlayerName
from crib.cli.play import has_full_terminal
from crib.coach.puzzles import Kind, Puzzle
from crib.core.errors import CribError
from crib.storage.home import data_folder

if TYPE_CHECKING:
    from crib.live.practice import Practice

MOST_PUZZLES = 1000


def command(
    name: Annotated[
        str | None, typer.Argument(metavar="[ID]", help="One puzzle, or any position, by its ID.")
    ] = None,
    kind: Annotated[
        Kind | None, typer.Option(case_sensitive=False, help="Only puzzles of this kind.")
    ] = None,
    puzzles: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=MOST_PUZZLES, help="Stop after so many.")
    ] = None,
    answer: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Mark this answer to the puzzle named.")
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Fix the fresh puzzles.")] = None,
    player: PlayerName = None,
    plain: Annotated[
        bool, typer.Option("--plain", help="Lines of plain text, as for a screen reader.")
    ] = False,
    as_json: Json = False,
    home: Home = None,
) -> None:
    """Solve puzzles, your own mistakes first."""
    from crib.live.practice import Practice, read_answer
    from crib.live.session import DEFAULT_NAME, Session
    from crib.plain.practice import ROUND

    if answer is not None and name is None:
        raise CribError("give the puzzle's ID with --answer")
    with Session(data_folder(home), player=player) as session:
        practice = Practice(session.db, session.player or DEFAULT_NAME, _tell)
        named = None if name is None else practice.find(name)
        source = iter([named]) if named else practice.puzzles(kind, seed)
        limit = 1 if named else puzzles
        if named and answer is not None:
            outcome = practice.answer(named, read_answer(named, answer))
            print(json.dumps(outcome.as_json()) if as_json else "\n".join(outcome.lines))
        elif as_json:
            found = [practice.as_json(puzzle) for puzzle in islice(source, limit or ROUND)]
            print(json.dumps({"puzzles": found}))
        elif plain or not has_full_terminal():
            _in_plain_lines(practice, source, limit or ROUND)
        else:
            from crib.tui.practice import PracticeApp

            app = PracticeApp(session, practice, islice(source, limit))
            app.run()
            if app.return_code:
                raise SystemExit(app.return_code)


def _in_plain_lines(practice: Practice, puzzles: Iterator[Puzzle], limit: int) -> None:
    from crib.plain.console import Console, Quit
    from crib.plain.practice import practise

    console = Console()
    practice.notify = console.say
    with suppress(Quit, KeyboardInterrupt):
        practise(console, practice, puzzles, limit)
    console.say("Your progress is saved. Run crib practice again for more.")


def _tell(notice: str) -> None:
    print(notice, file=sys.stderr)
