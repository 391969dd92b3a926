"""`crib tables`"""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

import typer


def command(
    folder: Annotated[Path, typer.Argument(help="Where to write tables.npz and book.xz.")],
    quick: Annotated[
        bool, typer.Option("--quick", help="A rough set in seconds, to try the method.")
    ] = False,
) -> None:
    """Rebuild the expert's tables and solved play from nothing (for developers)."""
    from rich.console import Console
    from rich.progress import track

    from crib.training.build import FULL, QUICK, build

    def show(steps: Sequence[int], title: str) -> Iterable[int]:
        return track(steps, title, console=Console(stderr=True), disable=not sys.stderr.isatty())

    exploitability = build(folder, QUICK if quick else FULL, show)
    print(
        f"Wrote the tables in {folder}. A best reply to the book nets {exploitability:.4f} a deal."
    )
