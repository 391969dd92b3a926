"""A fault as a status and one sentence, however the request came."""

from crib.api.asking import PersonGoneError
from crib.api.routing import ConflictError
from crib.core.errors import CribError
from crib.features.friends.guests import LimitError, StrangerError
from crib.features.friends.seating import SeatsTakenError
from crib.storage.database import StorageError
from crib.storage.games import NoSuchGameError
from crib.storage.moves import BackupRestoredError, GameMovedOnError
from crib.storage.people import WhoAreYouError

LONGEST_CAUSE = 400


class RequestError(CribError):
    """A request that is refused with a status of its own."""

    def __init__(self, cause: str, status: int = 400) -> None:
        super().__init__(cause)
        self.status = status


def check_size(size: int, limit: int, advice: str = "") -> None:
    """Refuse a request that is too large. Any `advice` is a sentence on what to do."""
    if size > limit:
        most = f"{limit / 1e6:g} MB" if limit >= 1e6 else f"{limit / 1e3:g} kB"
        cause = f"that is too large; the most is {most}"
        raise RequestError(f"{cause}. {advice}" if advice else cause, 413)


def status_of(error: CribError, *, hosted: bool = False) -> int:
    match error:
        case RequestError():
            return error.status
        case StrangerError() | WhoAreYouError():
            return 401
        case NoSuchGameError() if hosted:
            return 404
        case GameMovedOnError() | BackupRestoredError() | ConflictError() | SeatsTakenError():
            return 409
        case PersonGoneError():
            return 410
        case LimitError():
            return 429
        case StorageError():
            return 503
    return 400


def in_brief(sentence: str) -> str:
    """Cut the middle out of a sentence that is too long.

    Such a one quotes something pasted by mistake, between the cause and the cure.
    """
    half = LONGEST_CAUSE // 2
    return (
        sentence if len(sentence) <= LONGEST_CAUSE else f"{sentence[:half]}…{sentence[1 - half :]}"
    )
