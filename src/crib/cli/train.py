"""`crib train`: grow the card history, look into it, or reset it."""

import json
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from crib.arena.entrants import NAMES, entrant, seated
from crib.arena.match import new_match_seed
from crib.arena.training import Training
from crib.cli import printing
from crib.cli.main import INTERRUPTED
from crib.cli.options import HomeOption, Json
from crib.cli.printing import Yes, agreed
from crib.cli.progress import progress_bar
from crib.cli.stopping import first_ctrl_c
from crib.core.errors import CribError
from crib.core.shuffle import derive_seed
from crib.features.why.overrules import overrules_report
from crib.notation.text import printable
from crib.players.outside import BotError
from crib.storage.card_history import MemoryHistory
from crib.storage.card_reset import reset_card_history
from crib.storage.folder import CARD_HISTORY, data_folder
from crib.text.words import counted


def command(
    games: Annotated[int | None, typer.Option(metavar="N", help="How many games to play.")] = None,
    against: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help=f"One of {', '.join(NAMES)}; by default, classic with no card history.",
        ),
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="S", help="Fixes the cards.")] = None,
    show: Annotated[bool, typer.Option("--show", help="Show what it has learned.")] = False,
    reset: Annotated[
        bool, typer.Option("--reset", help="Have classic forget it all, keeping a backup.")
    ] = False,
    yes: Yes = False,
    as_json: Json = False,
    home: HomeOption = None,
) -> None:
    """Let the classic opponent learn by playing, or see or reset what it has learned."""
    if [games is not None, show, reset].count(True) != 1:
        raise CribError("give one of --games N, --show and --reset")
    if games is None and (against is not None or seed is not None):
        raise CribError("--against and --seed go with --games")
    if yes and not reset:
        raise CribError("--yes goes with --reset")
    if as_json and reset:
        raise CribError("--json goes with --games or --show")
    folder = data_folder(home)
    if games is not None:
        seed = new_match_seed() if seed is None else seed
        _train(folder, games, "classic" if against is None else against, seed, as_json)
    elif show:
        printing.show(overrules_report(MemoryHistory.load(folder).records()), as_json)
    else:
        _reset(folder, yes)


def _train(folder: Path, games: int, against: str, seed: int, as_json: bool) -> None:
    if games < 1:
        raise CribError(f"train for at least one game, not {games}")
    rival = entrant(against, folder=folder)
    with seated(rival(derive_seed(seed, "opponent"))) as opponent:
        training = Training(folder, opponent, seed)
        try:
            _play(training, games)
        except BotError as error:
            kept = counted(training.progress.deals, "deal")
            raise BotError(f"what {kept} taught is saved, but then {error}") from None
    done = training.progress
    stopped = done.games < games
    if as_json:
        print(json.dumps(vars(done) | {"seed": seed, "interrupted": stopped}))
    else:
        print(
            f"{'Stopped after' if stopped else 'Played'} {counted(done.games, 'game')}"
            f" against {printable(rival.name)} (seed {seed}), and won {done.wins:,}.\n"
            f"What {counted(done.deals, 'deal')} taught is saved. To see it: crib train --show"
        )
    if stopped:
        raise typer.Exit(INTERRUPTED)


def _play(training: Training, games: int) -> None:
    with (
        first_ctrl_c() as pressed,
        progress_bar("Training", games) as show,
        closing(training.play(games)) as run,
    ):
        for so_far in run:
            show(so_far.games, "")
            if pressed.is_set():
                return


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
