"""Putting a person or a game right. Until `agreed`, a loss gets only a question."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from crib.api.routing import Routes
from crib.core.errors import CribError
from crib.features.corrections.correction import (
    Correction,
    Done,
    Question,
    put_right,
    put_right_in_steps,
)
from crib.features.corrections.games import deletion, replacement
from crib.features.corrections.people import (
    merger,
    removal,
    renaming,
    separation,
)
from crib.features.records.form.checking import corrected_record
from crib.features.records.form.fields import GameForm
from crib.notation.files import lines_of
from crib.table.session import Session
from crib.table.work import Work

ROUTES = Routes()
UNDOING = "You can undo this under Your data."


class Unconfirmed(NamedTuple):
    """Nothing was done. Ask the question, and send the request again as `agreed`."""

    question: Question


@dataclass(frozen=True)
class AmendedGame(GameForm):
    agreed: bool = False


class Corrected(NamedTuple):
    lines: list[str]
    change: int | None
    """The number by which /api/changes/undo takes it back."""
    question: None = None


@ROUTES.add("POST", "/api/players/rename", exact=True, slow=True)
def rename(
    session: Session,
    old: str,
    new: str,
    visitor: bool = False,
    keep_apart: bool = False,
    agreed: bool = False,
) -> Unconfirmed | Corrected:
    check = partial(renaming, session.db, old, new, visitor=visitor, keep_apart=keep_apart)
    return _put_right(session, check, agreed)


@ROUTES.add("POST", "/api/players/merge", exact=True, slow=True)
def merge(session: Session, old: str, new: str, agreed: bool = False) -> Unconfirmed | Corrected:
    return _put_right(session, lambda: merger(session.db, old, new), agreed)


@ROUTES.add("POST", "/api/players/separate", exact=True, slow=True)
def separate(session: Session, name: str) -> Unconfirmed | Corrected:
    return _put_right(session, lambda: separation(session.db, name), agreed=True)


@ROUTES.add("POST", "/api/players/remove", exact=True, slow=True)
def remove(session: Session, name: str, agreed: bool = False) -> Work[Unconfirmed | Corrected]:
    check = partial(removal, session.db, name)
    return answered((yield from put_right_in_steps(session.db, check, agreed=agreed)))


@ROUTES.add("POST", "/api/games/delete", exact=True, slow=True)
def delete(session: Session, game: int, agreed: bool = False) -> Unconfirmed | Corrected:
    return _put_right(session, lambda: deletion(session, _own_game(session, game)), agreed)


@ROUTES.add("POST", "/api/games/amend", slow=True)
def amend(session: Session, request: AmendedGame) -> Unconfirmed | Corrected:
    """Correct a game from the form. `correct` does it from a record."""
    return correct(session, request.game, corrected_record(session, request), request.agreed)


@ROUTES.add("POST", "/api/games/correct", exact=True, slow=True)
def correct(
    session: Session, game: int, record: str, agreed: bool = False
) -> Unconfirmed | Corrected:
    lines = list(lines_of(record, "the record"))
    return _put_right(
        session, lambda: replacement(session, _own_game(session, game), lines, "the record"), agreed
    )


def _own_game(session: Session, number: int) -> int:
    if session.game(number).seat_of(session.person) is None:
        raise CribError(f"{session.player} has no seat in game {number}")
    return number


def _put_right(
    session: Session, check: Callable[[], Correction], agreed: bool
) -> Unconfirmed | Corrected:
    return answered(put_right(session.db, check, agreed=agreed))


def answered(found: Question | Done) -> Unconfirmed | Corrected:
    return Unconfirmed(found) if isinstance(found, Question) else corrected(found)


def corrected(found: Done) -> Corrected:
    can_go_back = found.change or found.backup
    return Corrected([found.what, UNDOING] if can_go_back else [found.what], found.change)
