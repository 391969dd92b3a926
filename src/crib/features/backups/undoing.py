"""Asking about, and then making, an undo; and giving up a change's undo or a safety copy."""

from pathlib import Path

from crib.core.errors import CribError
from crib.features.corrections.correction import Done, Question
from crib.storage.backup import delete_safety_copy, safety_copy
from crib.storage.database import Database
from crib.storage.undo.log import Change, forget_change, latest_changes, numbered_change
from crib.storage.undo.undoing import Undone, preview_undo, undo
from crib.table.work import Work
from crib.text.words import counted, long_date


def latest_change(db: Database, kind: str | None = None) -> Change:
    """Return the latest change, or the latest of one kind, or refuse if there is none."""
    if not (found := latest_changes(db, kind, limit=1)):
        raise CribError(f"there is no {kind or 'change'} to undo")
    return found[0]


def take_back(db: Database, number: int, *, agreed: bool) -> Work[Question | Done]:
    """Undo a change. Unless `agreed`, it only gives its question."""
    if not agreed:
        undone = yield from preview_undo(db, number)
        lines = [described(undone.change), *_effects(undone), *_what_stays(undone)]
        return Question("Undo this?", lines, "Undo it")
    undone = yield from undo(db, number)
    return Done(" ".join([f"This is undone: {undone.change.label}", *_what_stays(undone)]))


def forget(db: Database, number: int, *, agreed: bool) -> Question | Done:
    """Make a change final. Unless `agreed`, it only gives its question."""
    if not agreed:
        final = "It could then never be undone, and whatever it removed would be gone for good."
        lines = [described(numbered_change(db, number)), final]
        return Question("Make this final?", lines, "Make it final")
    forget_change(db, number)
    return Done("That change is final.")


def delete_copy(folder: Path, name: str, *, agreed: bool) -> Question | Done:
    """Delete a safety copy. Unless `agreed`, it only gives its question."""
    if not agreed:
        warning = "It may hold games that are nowhere else, and those would be gone for good."
        lines = [safety_copy(folder, name).before, warning]
        return Question("Delete this safety copy?", lines, "Delete it")
    delete_safety_copy(folder, name)
    return Done("The safety copy is deleted.")


def described(change: Change) -> str:
    made = change.made.astimezone()
    return f"{long_date(made)}, at {made:%H:%M}: {change.label}"


def _effects(undone: Undone) -> list[str]:
    effects = (
        (undone.removed, "Undoing it removes {} that it added."),
        (undone.returned, "Undoing it brings back {}."),
        (undone.reverted, "Undoing it reverses what it did to {}."),
    )
    return [words.format(counted(len(games), "game")) for games, words in effects if games]


def _what_stays(undone: Undone) -> list[str]:
    lines = []
    if len(undone.kept) == 1:
        lines.append(
            f"Game {undone.kept[0]} stays as it is, because it or its match has gone on since."
        )
    elif undone.kept:
        games = counted(len(undone.kept), "game")
        lines.append(f"{games} stay as they are, because they or their matches have gone on since.")
    if undone.keeps_more:
        lines.append(
            "Anyone who has played since, and anything that you have changed since, stays."
        )
    return lines
