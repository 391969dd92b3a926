"""The computer's snippy remarks: when they are earned, which is made, and the player's changes."""

from crib.narration.remarks.book import MAX_REMARK, Frequency, Remark, RemarkBook, RemarkError
from crib.narration.remarks.catalogue import Occasion
from crib.narration.remarks.heckler import Heckler

__all__ = ["MAX_REMARK", "Frequency", "Heckler", "Occasion", "Remark", "RemarkBook", "RemarkError"]
