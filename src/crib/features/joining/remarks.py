"""Joining the remarks. The later change to each wins, and a deletion does not travel."""

from crib.features.joining.checking import UnfitFolderError, require_clean, require_modest
from crib.features.remarks.book import MAX_REMARK
from crib.features.remarks.stored import State, StoredRemark, stored_remarks
from crib.storage.database import Database


def later_remarks(here: Database, there: Database) -> list[StoredRemark]:
    """Return the remarks that are new there, or that changed there later than here."""
    known, later = stored_remarks(here), []
    for uid, remark in stored_remarks(there).items():
        mine = known.get(uid)
        if remark.state is State.DELETED or (mine and mine.state is State.DELETED):
            continue
        if mine is None or _lateness(remark) > _lateness(mine):
            _check(remark, mine)
            later.append(remark)
    return later


def _lateness(remark: StoredRemark) -> tuple[object, ...]:
    """Return when a remark changed, and then its value, so that a tie ends alike everywhere."""
    return remark.changed, remark.removed, remark.text or "", remark.occasion or ""


def _check(remark: StoredRemark, mine: StoredRemark | None) -> None:
    for text in (remark.uid, remark.occasion, remark.text):
        if text is not None:
            require_clean(text, "a remark", MAX_REMARK)
    require_modest("a remark", remark.changed)
    is_own = remark.number is not None
    if is_own and not (remark.occasion and remark.text):
        raise UnfitFolderError("a remark has no words")
    if mine and is_own != (mine.number is not None):
        raise UnfitFolderError("a remark has the id of another")
