"""`crib train`: grow the card history, look into it, or reset it."""

import json
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Event
from typing import Annotated

import typer

from crib.arena.entrants import NAMES, entrant
from crib.arena.match import new_match_seed
from crib.arena.seating import seated
from crib.arena.training import Training, TrainingError
from crib.cli.asking import agreed
from crib.cli.main import INTERRUPTED
from crib.cli.options import Home, Json
from crib.core.shuffle import derive_seed
from crib.narration.overrules import overrule_lines
from crib.notation.text import printable
from crib.players.classic.overrules import cards_weighed, overrules
from crib.players.outside import BotError
from crib.storage.card_history import MemoryHistory
from crib.storage.card_reset import reset_card_history
from crib.storage.home import CARD_HISTORY, data_folder

SHOWN = 10

Games = Annotated[int | None, typer.Option("--games", metavar="N", help="How many games to play.")]
Against = Annotated[
    str | None,
    typer.Option(
        "--against",
        metavar="NAME",
        help=f"One of {', '.join(NAMES)}; by default, classic with no card history.",
    ),
]
Seed = Annotated[int | None, typer.Option("--seed", metavar="S", help="Fixes the cards.")]
Show = Annotated[bool, typer.Option("--show", help="Show what it has learned.")]
Reset = Annotated[
    bool, typer.Option("--reset", help="Have classic forget it all, keeping a backup.")
]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Reset without asking.")]


def command(
    games: Games = None,
    against: Against = None,
    seed: Seed = None,
    show: Show = False,
    reset: Reset = False,
    yes: Yes = False,
    as_json: Json = False,
    home: Home = None,
) -> None:
    """Let the classic opponent learn by playing, or see or reset what it has learned."""
    if (games is not None) + show + reset != 1:
        raise TrainingError("give one of --games N, --show and --reset")
    if games is None and (against is not None or seed is not None):
        raise TrainingError("--against and --seed go with --games")
    if yes and not reset:
        raise TrainingError("--yes goes with --reset")
    if as_json and reset:
        raise TrainingError("--json goes with --games or --show")
    folder = data_folder(home)
    if games is not None:
        seed = new_match_seed() if seed is None else seed
        _train(folder, games, "classic" if against is None else against, seed, as_json)
    elif show:
        _show(folder, as_json)
    else:
        _reset(folder, yes)


def _train(folder: Path, games: int, against: str, seed: int, as_json: bool) -> None:
    if games < 1:
        raise TrainingError(f"train for at least one game, not {games}")
    rival = entrant(against, folder=folder)
    with seated(rival(derive_seed(seed, "opponent"))) as opponent:
        training = Training(folder, opponent, seed)
        try:
            _play(training, games)
        except BotError as error:
            kept = _count(training.progress.deals, "deal")
            raise BotError(f"what {kept} taught is saved, but then {error}") from None
    done = training.progress
    stopped = done.games < games
    if as_json:
        print(json.dumps(vars(done) | {"seed": seed, "interrupted": stopped}))
    else:
        print(
            f"{'Stopped after' if stopped else 'Played'} {_count(done.games, 'game')}"
            f" against {printable(rival.name)} (seed {seed}), and won {done.wins:,}.\n"
            f"What {_count(done.deals, 'deal')} taught is saved. To see it: crib train --show"
        )
    if stopped:
        raise typer.Exit(INTERRUPTED)


def _play(training: Training, games: int) -> None:
    with (
        _ctrl_c() as pressed,
        _progress_bar(games) as advance,
        closing(training.play(games)) as run,
    ):
        for _ in run:
            advance()
            if pressed.is_set():
                return


@contextmanager
def _ctrl_c() -> Iterator[Event]:
    """The first Ctrl-C only sets a flag, so that it cannot cut a save. A second stops at once."""
    pressed = Event()

    def note(*_: object) -> None:
        pressed.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)

    before = signal.signal(signal.SIGINT, note)
    try:
        yield pressed
    finally:
        signal.signal(signal.SIGINT, before)


@contextmanager
def _progress_bar(games: int) -> Iterator[Callable[[], None]]:
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = ("Training", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    console = Console(stderr=True)
    with Progress(*columns, console=console, transient=True, refresh_per_second=4) as bar:
        task = bar.add_task("", total=games)
        yield lambda: bar.advance(task)


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _show(folder: Path, as_json: bool) -> None:
    records = MemoryHistory.load(folder).records()
    found, cards = overrules(records)[:SHOWN], cards_weighed(records)
    if not as_json:
        print("\n".join(overrule_lines(found, cards=cards, situations=len(records))))
        return
    listed = [
        {"words": where.words(), "seen": seen, "rules": round(rules, 2), "history": round(more, 2)}
        for where, seen, rules, more in found
    ]
    print(json.dumps({"cards": cards, "situations": len(records), "overrules": listed}))


def _reset(folder: Path, yes: bool) -> None:
    if not (folder / CARD_HISTORY).exists():
        print("There is no card history to reset.")
        return
    if not (yes or agreed("Make classic forget all that it has learned? A backup is kept.")):
        print("Nothing was changed.")
        return
    backup, damaged = reset_card_history(folder)
    if damaged:
        print("The card history was damaged, so it was moved aside whole. A new one will be made.")
    else:
        print("Classic has forgotten it all. Your games, career and scouting are untouched.")
    print(f"The old one is kept as {printable(str(backup))}")
