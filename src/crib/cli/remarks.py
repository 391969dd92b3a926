"""`crib remarks`: the manager of the snippy remarks."""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer

from crib.career.career import hall_of_shame
from crib.cli.options import Home, Json
from crib.narration.career import shame_lines
from crib.narration.remarks import Remark, RemarkBook, RemarkError
from crib.notation.text import printable
from crib.storage.home import data_folder
from crib.storage.play_history import open_play_history

command = typer.Typer(rich_markup_mode=None)

RemarkId = Annotated[str, typer.Argument(metavar="ID", help="Such as zero-hand-2 or own-1.")]
Words = Annotated[list[str], typer.Argument(metavar="TEXT", help="The remark, best in quotes.")]

_WAYS_ON = """
  crib remarks list                  show them, with their ids
  crib remarks occasions             show what can earn a remark
  crib remarks add OCCASION "TEXT"   write one of your own
  crib remarks edit ID "TEXT"        reword one
  crib remarks remove ID             take one out of use
  crib remarks restore ID            bring one back; --all for every built-in
  crib remarks frequency LEVEL       off, rare, normal or often
  crib remarks shame                 see who was skunked, how badly and when"""


@command.callback(invoke_without_command=True)
def summary(context: typer.Context, home: Home = None) -> None:
    """Manage the computer's snippy remarks, and see the hall of shame."""
    if context.invoked_subcommand is not None:
        if home is not None:
            os.environ["CRIB_HOME"] = str(home)
        return
    with _book(home) as book:
        everything, level = book.list(removed=True), book.frequency()
    used = [remark for remark in everything if not remark.removed]
    own, edited = sum(not r.built_in for r in used), sum(r.edited for r in used)
    print(f"Remarks in use: {len(used)} ({own} of your own, {edited} edited).")
    print(f"Removed: {len(everything) - len(used)}. Frequency: {level}.")
    print(_WAYS_ON)


@command.command("list")
def list_remarks(
    occasion: Annotated[str | None, typer.Argument(help="Only this occasion's.")] = None,
    removed: Annotated[bool, typer.Option("--removed", help="Include removed remarks.")] = False,
    as_json: Json = False,
    home: Home = None,
) -> None:
    """List the remarks, with their ids."""
    with _book(home) as book:
        remarks = book.list(occasion, removed=removed)
        when = {occasion.name: occasion.description for occasion in book.occasions()}
    if as_json:
        print(json.dumps({"remarks": [remark.as_json() for remark in remarks]}))
    elif not remarks:
        print("No remarks are in use here. Add --removed to see those that can be restored.")
    else:
        for at, (name, group) in enumerate(groupby(remarks, lambda remark: remark.occasion)):
            print("\n" * bool(at) + when[name])
            _show(group)


@command.command()
def add(
    occasion: Annotated[str, typer.Argument(help="When to say it; see `occasions`.")],
    words: Words,
    home: Home = None,
) -> None:
    """Add a remark of your own."""
    with _book(home) as book:
        _report("Added", book.add(occasion, " ".join(words)))


@command.command()
def edit(
    remark_id: RemarkId,
    words: Words,
    occasion: Annotated[
        str | None, typer.Option("--occasion", metavar="NAME", help="Move your own remark there.")
    ] = None,
    home: Home = None,
) -> None:
    """Reword a remark."""
    with _book(home) as book:
        _report("Saved", book.edit(remark_id, " ".join(words), occasion=occasion))


@command.command()
def remove(remark_id: RemarkId, home: Home = None) -> None:
    """Take a remark out of use. It can be restored."""
    with _book(home) as book:
        _report("Removed", book.remove(remark_id))


@command.command()
def restore(
    remark_id: Annotated[str | None, typer.Argument(metavar="[ID]", help="One remark.")] = None,
    every: Annotated[bool, typer.Option("--all", help="Every built-in remark.")] = False,
    home: Home = None,
) -> None:
    """Bring back a removed remark, or a built-in one's original words."""
    if every == (remark_id is not None):
        raise RemarkError("give either the id of a remark to restore, or --all")
    with _book(home) as book:
        if remark_id is None:
            print(f"Built-in remarks restored: {book.restore_all()}.")
        else:
            _report("Restored", book.restore(remark_id))


@command.command()
def frequency(
    level: Annotated[str | None, typer.Argument(help="off, rare, normal or often.")] = None,
    as_json: Json = False,
    home: Home = None,
) -> None:
    """Show or set how often remarks come."""
    with _book(home) as book:
        chosen = book.frequency() if level is None else book.set_frequency(level)
    print(json.dumps({"frequency": chosen}) if as_json else f"Frequency of remarks: {chosen}.")


@command.command()
def occasions(as_json: Json = False, home: Home = None) -> None:
    """List what can earn a remark."""
    with _book(home) as book:
        rows = [
            {"name": o.name, "description": o.description, "remarks": len(book.list(o.name))}
            for o in book.occasions()
        ]
    if as_json:
        print(json.dumps({"occasions": rows}))
    else:
        print("\n".join("{name:16} {description}".format(**row) for row in rows))


@command.command()
def shame(as_json: Json = False, home: Home = None) -> None:
    """Show who was skunked, how badly and when."""
    with closing(open_play_history(data_folder(home))) as db:
        hall = hall_of_shame(db)
    if as_json:
        print(json.dumps({"skunks": [entry.as_json() for entry in hall]}))
    else:
        print("\n".join(shame_lines(hall)))


@contextmanager
def _book(home: Path | None) -> Iterator[RemarkBook]:
    with closing(open_play_history(data_folder(home))) as db:
        yield RemarkBook(db)


def _heading(remark: Remark) -> str:
    marks = [mark for mark in ("edited", "removed") if getattr(remark, mark)]
    return f"{remark.id} ({', '.join(marks)})" if marks else remark.id


def _show(remarks: Iterable[Remark]) -> None:
    for remark in remarks:
        line = f"  {_heading(remark)}:"
        gap = " " if len(line) + len(remark.text) < 79 else "\n   "
        print(f"{line}{gap}{printable(remark.text)}")


def _report(done: str, remark: Remark) -> None:
    print(f"{done} {remark.id}:\n  {printable(remark.text)}")
