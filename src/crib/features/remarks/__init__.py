"""The computer's snippy remarks: when they are earned, which is made, and the player's changes."""

from crib.features.remarks.book import MAX_REMARK, Frequency, Remark, RemarkBook
from crib.table.session import Session

__all__ = ["MAX_REMARK", "Frequency", "Remark", "RemarkBook", "remark_book"]


def remark_book(session: Session) -> RemarkBook:
    return RemarkBook(session.db, session.person)
