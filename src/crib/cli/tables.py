"""`crib tables`"""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

import typer


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE.npz", help="Where to write the tables.")],
    quick: Annotated[
        bool, typer.Option("--quick", help="A rough set in seconds, to try the method.")
    ] = False,
) -> None:
    """Rebuild the expert's tables from nothing (for developers)."""
    from rich.console import Console
    from rich.progress import track

    from crib.training.build import FULL, QUICK, build

    def show(steps: Sequence[int], title: str) -> Iterable[int]:
        return track(steps, title, console=Console(stderr=True), disable=not sys.stderr.isatty())

    build(file, QUICK if quick else FULL, show)
    print(f"Wrote {file} ({file.stat().st_size / 1e6:.1f} MB).")
