"""Remarks between the people at a table by link: sending, hearing and muting them."""

import time
from typing import NamedTuple

from crib.features.friends import phrases
from crib.features.friends.guests import HallSession, LimitError
from crib.storage import guest_seats
from crib.storage.table_talk import SaidRemark
from crib.table.by_link import TableByLink

BETWEEN_REMARKS = 5
"""Seconds."""
MOST_REMARKS_EACH = 100
"""In one game."""
LATEST_REMARKS = 8
"""How many go with a view that only adds to the last."""


class HeardRemark(NamedTuple):
    number: int
    """It rises with each remark at the table."""
    seat: int
    name: str
    text: str
    waiting: bool
    """Whether somebody else made it, and the listener has not moved since."""
    line: int | None
    """In a view that is afresh, how many lines of the log come before it."""


def offered(session: HallSession) -> list[phrases.Phrase]:
    """Return a few remarks for the table as this guest has it before them."""
    with session.locked() as table:
        seat = session.seat
        frame = table.stage_for((seat,)).between(None, table.shown_to([seat]))[-1]
        heard = _audible(table, seat)
        occasions = phrases.occasions(
            phrases.face_up(frame),
            table.stored.rules,
            seat,
            winner=table.game.winner if frame.result else None,
            awaited=seat in table.awaited,
            spoken_to=bool(heard) and _is_waiting(table, heard[-1], seat),
        )
        return phrases.for_occasions(occasions)


def say(session: HallSession, text: str) -> None:
    with session.locked() as table:
        own = [each for each in table.remarks if each.seat == session.seat]
        if own and 0 <= time.time() - own[-1].sent < BETWEEN_REMARKS:
            raise LimitError(f"let that one sink in: one remark every {BETWEEN_REMARKS} seconds")
        if len(own) >= MOST_REMARKS_EACH:
            raise LimitError(f"you have made {MOST_REMARKS_EACH} remarks, the most for one game")
        table.say(session.seat, text)


def mute(session: HallSession, *, muted: bool) -> None:
    with session.locked() as table:
        guest_seats.set_muted(session.db, table.number, session.seat, muted=muted)
        table.settle()


def heard_by(table: TableByLink, seat: int, *, afresh: bool) -> list[HeardRemark]:
    """Return the remarks for a seat's view: all of them if it is `afresh`, or else the latest."""
    remarks = _audible(table, seat)
    return [
        HeardRemark(
            number=remark.number,
            seat=remark.seat,
            name=_speaker(table, remark, seat),
            text=remark.text,
            waiting=_is_waiting(table, remark, seat),
            line=_lines_before(table, remark, seat) if afresh else None,
        )
        for remark in (remarks if afresh else remarks[-LATEST_REMARKS:])
    ]


def waiting_words(table: TableByLink, seat: int) -> str:
    """Return the last remark that waits for a seat, with who made it, if there is one."""
    for remark in reversed(_audible(table, seat)):
        if _is_waiting(table, remark, seat):
            return f"{_speaker(table, remark, seat)}: “{remark.text}”"
    return ""


def _audible(table: TableByLink, seat: int) -> list[SaidRemark]:
    if table.guest_seats[seat].muted:
        return [remark for remark in table.remarks if remark.seat == seat]
    return table.remarks


def _is_waiting(table: TableByLink, remark: SaidRemark, seat: int) -> bool:
    return remark.seat != seat and remark.moves > table.last_move_by(seat)


def _speaker(table: TableByLink, remark: SaidRemark, listener: int) -> str:
    """Return who made a remark, even if the computer has their seat now."""
    if remark.seat == listener:
        return "You"
    gone = {each.seat: each.name for each in table.stored.seats_given_up}
    return table.people.get(remark.seat) or gone.get(remark.seat) or "A friend"


def _lines_before(table: TableByLink, remark: SaidRemark, seat: int) -> int:
    frames = table.stage_for((seat,)).between(None, min(remark.moves, table.shown_to([seat])))
    return sum(len(frame.log) for frame in frames)
