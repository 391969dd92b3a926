"""`crib remarks`: the manager of the snippy remarks."""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer

from crib.api.reports import report
from crib.cli.options import HomeOption, Json, open_session
from crib.cli.printing import agreed, show
from crib.core.errors import CribError
from crib.features.remarks import Remark, RemarkBook, remark_book
from crib.features.remarks.book import NoSuchOccasionError, NoSuchRemarkError
from crib.notation.text import printable

command = typer.Typer(rich_markup_mode=None)

RemarkId = Annotated[str, typer.Argument(metavar="ID", help="Such as zero-hand-2 or own-1.")]
Words = Annotated[list[str], typer.Argument(metavar="TEXT", help="The remark, best in quotes.")]

_WAYS_ON = """
  crib remarks list                  show them, with their ids
  crib remarks occasions             show what can earn a remark
  crib remarks add OCCASION "TEXT"   write one of your own
  crib remarks edit ID "TEXT"        reword one
  crib remarks remove ID             take one out of use
  crib remarks delete ID             be rid of one of your own for good
  crib remarks restore ID            bring one back; --all for every built-in
  crib remarks frequency LEVEL       off, rare, normal or often
  crib remarks shame                 see who was skunked, how badly and when"""


@command.callback(invoke_without_command=True)
def summary(context: typer.Context, home: HomeOption = None) -> None:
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
    home: HomeOption = None,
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
            if at > 0:
                print()
            print(when[name])
            _show(group)


@command.command()
def add(
    occasion: Annotated[str, typer.Argument(help="When to say it; see `occasions`.")],
    words: Words,
    home: HomeOption = None,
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
    home: HomeOption = None,
) -> None:
    """Reword a remark."""
    with _book(home) as book:
        _report("Saved", book.edit(remark_id, " ".join(words), occasion=occasion))


@command.command()
def remove(remark_id: RemarkId, home: HomeOption = None) -> None:
    """Take a remark out of use. It can be restored."""
    with _book(home) as book:
        _report("Removed", book.remove(remark_id))


@command.command()
def delete(
    remark_id: RemarkId,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Delete without asking.")] = False,
    home: HomeOption = None,
) -> None:
    """Delete a remark of your own. It cannot be restored."""
    with _book(home) as book:
        remark = book.deletable(remark_id)
        if yes or agreed(f'Delete "{printable(remark.text)}" for good?'):
            _report("Deleted", book.delete(remark.id))
        else:
            print("Nothing was changed.")


@command.command()
def restore(
    remark_id: Annotated[str | None, typer.Argument(metavar="[ID]", help="One remark.")] = None,
    every: Annotated[bool, typer.Option("--all", help="Every built-in remark.")] = False,
    home: HomeOption = None,
) -> None:
    """Bring back a removed remark as it was, or an edited one's original words."""
    if every == (remark_id is not None):
        raise CribError("give either the id of a remark to restore, or --all")
    with _book(home) as book:
        if remark_id is None:
            print(f"Built-in remarks restored: {book.restore_all()}.")
        else:
            before = book.get(remark_id)
            after = book.restore(remark_id, keep_words=before.removed)
            _report("Restored", after)
            if before.text != after.text:
                print(f"Your wording was:\n  {printable(before.text)}")


@command.command()
def frequency(
    level: Annotated[str | None, typer.Argument(help="off, rare, normal or often.")] = None,
    as_json: Json = False,
    home: HomeOption = None,
) -> None:
    """Show or set how often remarks come, for the last player."""
    with _book(home) as book:
        chosen = book.frequency() if level is None else book.set_frequency(level)
    print(json.dumps({"frequency": chosen}) if as_json else f"Frequency of remarks: {chosen}.")


@command.command()
def occasions(as_json: Json = False, home: HomeOption = None) -> None:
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
def shame(as_json: Json = False, home: HomeOption = None) -> None:
    """Show who was skunked, how badly and when."""
    with open_session(home, anyone=True) as session:
        show(report(session, "shame"), as_json)


@contextmanager
def _book(home: Path | None) -> Iterator[RemarkBook]:
    with open_session(home, anyone=True, create=True) as session:
        try:
            yield remark_book(session)
        except NoSuchRemarkError as error:
            raise CribError(f"{error}; `crib remarks list` shows their ids") from error
        except NoSuchOccasionError as error:
            raise CribError(f"{error}; `crib remarks occasions` lists them") from error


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
