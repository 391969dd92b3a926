"""Checking what arrives from another folder, which nobody vouches for."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from crib.core.errors import CribError
from crib.features.joining.versions import Version
from crib.features.remarks.book import MAX_REMARK
from crib.notation.actions import read_action
from crib.notation.forks import ID
from crib.notation.text import InvalidTextError, clean_line
from crib.players.roster import OPPONENTS
from crib.storage.card_history import Record, Records
from crib.storage.database import DamagedFileError
from crib.storage.stored_game import SeatKind, Status, StoredGame

MOST_MOVES = 10_000
LONGEST_REASONS = 100_000
LARGEST_NUMBER = 2**60
"""A time or a count beyond this could overflow when Crib adds to it."""
_LARGEST_SUM = 2**48
_FAULTS = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError)


class UnfitFolderError(CribError):
    """The other folder holds something that Crib could not have written."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"that backup is damaged: {cause}; nothing was changed")


@contextmanager
def unfit_if_it_fails(cause: str) -> Iterator[None]:
    """Blame the other folder for any fault in the block, which must read nothing from here."""
    try:
        yield
    except (DamagedFileError, *_FAULTS) as error:
        raise UnfitFolderError(cause) from error


def require_clean(text: str, what: str, limit: int) -> None:
    try:
        clean_line(text, what=what, limit=limit)
    except InvalidTextError:
        raise UnfitFolderError(f"{what} is blank, too long or cannot be shown") from None


def require_id(uid: str, what: str) -> None:
    if not re.fullmatch(ID, uid):
        raise UnfitFolderError(f"{what} has an id that Crib would not give")


def require_modest(what: str, *numbers: int | None) -> None:
    if not all(0 <= (number or 0) < LARGEST_NUMBER for number in numbers):
        raise UnfitFolderError(f"{what} has a number that makes no sense")


def checked_records(rows: Iterable[Any]) -> Records:
    """Return rows of a card history as records, by situation."""
    records = {situation: Record(*sums) for situation, *sums in rows}
    for situation, record in records.items():
        if situation < 0 or max(map(abs, (situation, *record))) > _LARGEST_SUM:
            raise UnfitFolderError("what the computer has learned makes no sense")
    return records


def check_version(version: Version) -> None:
    """Refuse a game that does not replay through the rules, or whose heading does not fit it."""
    game = version.game
    require_id(game.uid, f"game {game.id}")
    for move in version.moves:
        if move.remark is not None:
            require_clean(move.remark, f"a remark in game {game.id}", MAX_REMARK)
    try:
        is_sound = _has_sound_heading(game) and _replays(version)
    except (CribError, *_FAULTS):
        is_sound = False
    if not is_sound:
        raise UnfitFolderError(f"its game {game.id} could not have been played")


def _has_sound_heading(game: StoredGame) -> bool:
    for moment in filter(None, (game.started, game.ended, game.corrected)):
        if moment.tzinfo is None or not 1 < moment.year < 9999:
            return False
    for seat in game.seats:
        if seat.kind is SeatKind.GUEST or (seat.kind is SeatKind.COMPUTER) == bool(seat.uid):
            return False
        if seat.kind is SeatKind.COMPUTER and seat.name not in OPPONENTS:
            return False
    if game.status is Status.PLAYING:
        return bool(game.players) and game.ended is None and game.setup.seed is not None
    return bool(game.players) and game.ended is not None


def _replays(version: Version) -> bool:
    if len(version.moves) > MOST_MOVES:
        return False
    game = version.game.setup.start()
    for action, reasons, _ in version.moves:
        game, _ = game.apply(read_action(action))
        if reasons and (len(reasons) > LONGEST_REASONS or type(json.loads(reasons)) is not dict):
            return False
    return (game.winner is not None) == (version.game.status is Status.FINISHED)
