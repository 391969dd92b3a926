"""The players, and putting a name or a game right. Until `agreed`, a loss gets only a question."""

from collections.abc import Callable

from crib.api.routing import Data, Routes
from crib.core.errors import CribError
from crib.features.corrections.correction import Correction, Done, Question, put_right
from crib.features.corrections.games import deletion, replacement
from crib.features.corrections.people import everyone, removal, renaming
from crib.features.friends.guests import is_a_visitor
from crib.notation.files import lines_of
from crib.table.people import likely_player
from crib.table.session import Session

ROUTES = Routes()
UNDOING = "To undo this, see the backups under Your data."


@ROUTES.add("GET", "/api/players")
def players(session: Session) -> Data:
    return {"player": likely_player(session.db), **everyone(session.db)}


@ROUTES.add("POST", "/api/players/rename", exact=True, slow=True)
def rename(
    session: Session, old: str, new: str, visitor: bool = False, agreed: bool = False
) -> Data:
    return _answer(session, lambda: renaming(session.db, old, new, visitor=visitor), agreed)


@ROUTES.add("POST", "/api/players/remove", exact=True, slow=True)
def remove(session: Session, name: str, agreed: bool = False) -> Data:
    return _answer(session, lambda: removal(session.db, name), agreed)


@ROUTES.add("POST", "/api/games/delete", exact=True, slow=True)
def delete(session: Session, game: int, agreed: bool = False) -> Data:
    return _answer(session, lambda: deletion(session, _own(session, game)), agreed)


@ROUTES.add("POST", "/api/games/correct", exact=True, slow=True)
def correct(session: Session, game: int, record: str, agreed: bool = False) -> Data:
    lines = list(lines_of(record, "the record"))
    return _answer(
        session, lambda: replacement(session, _own(session, game), lines, "the record"), agreed
    )


def _own(session: Session, number: int) -> int:
    if session.game(number).seat_of(session.player) is None:
        raise CribError(f"{session.player} has no seat in game {number}")
    return number


def _answer(session: Session, check: Callable[[], Correction], agreed: bool) -> Data:
    return outcome(session, put_right(session.db, check, agreed=agreed))


def outcome(session: Session, found: Question | Done) -> Data:
    if isinstance(found, Question):
        return {"question": found}
    if is_a_visitor(session) or not found.backup:  # A visitor's is on somebody else's computer.
        return {"question": None, "lines": [found.what], "backup": None}
    return {"question": None, "lines": [found.what, UNDOING], "backup": str(found.backup)}
