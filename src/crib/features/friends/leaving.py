"""Leaving a table by link, or being replaced at one: when it is allowed, and what it costs."""

from math import ceil

from crib.core.errors import CribError
from crib.core.match import played_out
from crib.features.friends.guests import HallSession
from crib.features.friends.hall import Hall
from crib.features.friends.rematch import match_goes_on
from crib.features.friends.seating import withdraw
from crib.storage import game_changes, games, guest_seats, table_talk
from crib.storage.departures import Leaving
from crib.storage.stored_game import Status
from crib.table.absence import MINUTE, duration, patience, time_to_return
from crib.table.by_link import TableByLink
from crib.table.narrator import SKUNKS

_MATCH_ENDS = "The match ends with this game."


def give_up_seat(session: HallSession, seat: int) -> None:
    """Give the computer a seat: your own, or that of someone who has been away too long.

    One against one, giving up your own is resigning.
    """
    with session.locked() as table:
        if table.stored.status is not Status.PLAYING or table.empty:
            raise CribError("that game is not in play")
        if seat not in table.people:
            raise CribError("there is no person in that seat")
        if seat != session.seat:
            if reason := reason_to_wait(session.hall, table, seat, session.seat):
                raise CribError(reason)
            table.give_to_the_computer(seat, Leaving.REPLACED)
        elif table.stored.rules.seats == 2:
            table.give_up([seat])
        elif len(table.people) == 1:
            raise CribError("you are the last person at this table; to stop, resign the game")
        else:
            table.give_to_the_computer(seat, Leaving.LEFT)


def reason_to_wait(hall: Hall, table: TableByLink, seat: int, asker: int) -> str:
    """Return why the asker cannot give a seat to the computer, or nothing if they can."""
    name, wait = table.people[seat], patience(table.stored)
    if seat not in table.awaited:
        return f"The game is not waiting for {name}."
    if asker in table.awaited:
        return "The game is waiting for you too, so make your own move first."
    if table.waited < wait:
        kind = "a live game" if table.stored.live else "a take-your-time game"
        return f"In {kind}, you can give a seat to the computer after {duration(wait)}."
    if (left := time_to_return(table.stored) - hall.running_for) > 0:
        return (
            f"The host was switched off for a time, so {name} may not have been able to move."
            f" You can give the seat to the computer in {duration(ceil(left / MINUTE) * MINUTE)}."
        )
    return ""


def absence_words(hall: Hall, table: TableByLink, seat: int, asker: int) -> list[str]:
    """Return sentences on someone who is away: why to wait, or all that replacing them costs."""
    name = table.people[seat]
    lines = [f"{name} has not moved for {duration(table.waited)}."]
    if reason := reason_to_wait(hall, table, seat, asker):
        return [*lines, reason, "You can go back to Play. The game is saved."]
    lines.append(
        f"The computer will play {name}'s cards, and {name} cannot come back to this game."
    )
    lines.append(f"It will not count in {name}'s career, or in your record against each other.")
    if table.stored.match:
        lines.append(_MATCH_ENDS)
    return [*lines, f"{name} will be told."]


def cost_of_leaving(table: TableByLink) -> list[str]:
    """Return what it means to give up one's own seat, or nothing where one can only resign."""
    if table.stored.rules.seats == 2 or len(table.people) == 1:
        return []
    lines = [
        "The computer will play your cards, so that the others can finish.",
        "You cannot come back to this game, and it will not count in your career.",
    ]
    return [*lines, _MATCH_ENDS] if table.stored.match else lines


def cost_of_resigning(table: TableByLink, seat: int) -> str:
    rules, side = table.stored.rules, table.stored.rules.side(seat)
    scores = played_out(rules, table.game.scores, side)
    skunk = f", which is a {SKUNKS[degree]}" if (degree := rules.skunk(scores[side])) else ""
    result = " to ".join(map(str, (scores[side], *scores[:side], *scores[side + 1 :])))
    words = f"It would count as a loss, {result}{skunk}."
    if rules.seats > rules.sides:
        return f"{words} Your partner would lose too."
    return f"{words} The game would end for everyone." if rules.sides > 2 else words


def leave_every_table(hall: Hall, guest: int) -> None:
    """Take a guest who is leaving the host from their games and matches, and tell the others."""
    db = hall.db
    table_talk.forget_remarks_of(db, guest)
    for held in guest_seats.seats_in_play(db, guest):
        with (table := hall.tables.get(held.game)).lock:
            table.refresh()
            if table.empty:
                _tell_others(table, held.seat, "before your game together had begun")
                withdraw(hall, table, held.seat)
            elif len(table.people) > 1:
                table.give_to_the_computer(held.seat, Leaving.REMOVED)
            else:
                game_changes.delete_game(db, held.game)
    # A match whose next table has just been withdrawn is between games too.
    for held in guest_seats.last_seats(db, guest):
        if match_goes_on(hall, games.numbered_game(db, held.game)):
            with (table := hall.tables.get(held.game)).lock:
                table.refresh()
                _leave_match(table, held.seat)


def _leave_match(table: TableByLink, seat: int) -> None:
    """End a match that is between two games."""
    assert table.stored.match is not None
    with table.db.transaction():
        _tell_others(table, seat, "and so your match has ended without a winner")
        guest_seats.delete_seat(table.db, table.number, seat)
        guest_seats.file_match_again(table.db, table.stored.match.uid)
    table.settle()


def _tell_others(table: TableByLink, seat: int, rest: str) -> None:
    for other in table.people.keys() - {seat}:
        table.tell(other, f"{table.people[seat]} left the host, {rest}.")
