# ruff: noqa: N999
"""`crib import`. Only `import_module` can load a module of this name, and only it needs to."""

import json
import sys
from typing import Annotated

import typer

from crib.cli.options import Home, Json
from crib.cli.records import open_records


def command(
    file: Annotated[str, typer.Argument(metavar="FILE", help="The games; - is standard input.")],
    player: Annotated[
        str | None,
        typer.Option("--player", metavar="NAME", help="The player of any game that names none."),
    ] = None,
    as_json: Json = False,
    home: Home = None,
) -> None:
    """Add games that were exported, or typed from a real table."""
    from rich.console import Console

    from crib.narration.records import imported_lines

    console = Console(stderr=True, quiet=not sys.stderr.isatty())
    with open_records(home, player) as records, console.status("Checking") as status:
        records.on_progress = lambda line: status.update(f"Checking line {line:,}")
        imported = records.import_file(file)
    print(json.dumps(imported.as_json()) if as_json else "\n".join(imported_lines(imported)))
