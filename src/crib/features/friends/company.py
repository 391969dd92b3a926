"""The other people at a table by link: who is there, what they say, and who has left."""

import time
from typing import NamedTuple
from weakref import WeakKeyDictionary

from crib.core.errors import CribError
from crib.core.match import played_out
from crib.features.friends.guests import Guest, HallSession, LimitError
from crib.features.friends.hall import Hall, awaits
from crib.features.friends.rematch import following_table, match_goes_on
from crib.features.new_game import listing, words
from crib.features.new_game.listing import UnfinishedRow
from crib.storage import guest_seats
from crib.storage.guest_seats import SeatState
from crib.storage.stored_game import Status
from crib.table.by_link import TableByLink
from crib.table.narrator import SKUNKS
from crib.table.window import Window
from crib.text.words import counted, listed

LEFT_AFTER = 120
"""Seconds away, after which the computer may be given the seat of someone whose turn it is."""
BETWEEN_REMARKS = 5
FINISHED_LISTED = 5

_remarked = WeakKeyDictionary[TableByLink, dict[int, float]]()


class OtherPlayer(NamedTuple):
    seat: int
    name: str
    holding: SeatState
    here: bool
    awaited: bool
    has_left: bool
    remark: str
    """Their latest, unless it is muted."""
    remarks: int


class ByLink(NamedTuple):
    """What goes with a view of such a table."""

    begun: bool
    offered: bool
    """Whether it is a rematch that this seat has yet to accept."""
    others: list[OtherPlayer]
    presence: str
    muted: bool
    news: str
    """On anyone who resigned, left or offers a rematch."""
    again: str
    """What to call going on, once it is over."""
    resigning: str
    """What that would mean."""


class Listed(NamedTuple):
    game: int
    company: str
    words: str
    yours: bool
    over: bool


def link(session: HallSession) -> ByLink:
    """Return what a guest is told of the others at their table."""
    hall, table, seat = session.hall, session.table, session.seat
    with table.lock:
        mine = table.guest_seats[seat]
        others = [
            _friend(hall, table, other, muted=mine.muted)
            for other in table.guest_seats
            if other != seat and other in table.people
        ]
        news, again = _what_follows(hall, table, seat)
        return ByLink(
            begun=table.is_full,
            offered=mine.state is SeatState.OFFERED,
            others=others,
            presence=_presence(others),
            muted=bool(mine.muted),
            news=news,
            again=again,
            resigning=_resigning(table, seat),
        )


def _friend(hall: Hall, table: TableByLink, seat: int, *, muted: bool) -> OtherPlayer:
    theirs = table.guest_seats[seat]
    away, awaited = hall.away_for(theirs.guest), seat in table.awaited
    return OtherPlayer(
        seat=seat,
        name=table.people[seat],
        holding=theirs.state,
        here=not away,
        awaited=awaited,
        has_left=awaited and away > LEFT_AFTER,
        remark="" if muted else theirs.remark,
        remarks=theirs.remarks,
    )


def tables_of(guest: Guest) -> list[Listed]:
    """Return a guest's tables. Those that await them are first, and a few finished ones last."""
    found = [_listed(session) for session in _seats_to_list(guest)]
    return sorted(found, key=lambda each: (not each.yours, each.over))


def rows_of(guest: Guest) -> list[UnfinishedRow]:
    """Return a guest's unfinished games and matches, and any end that they have yet to see."""
    return [row for session in _seats_to_list(guest) if (row := _row(session))]


def _seats_to_list(guest: Guest) -> list[HallSession]:
    db = guest.hall.db
    playing = guest_seats.seats_in_play(db, guest.id)
    over = guest_seats.last_seats(db, guest.id)[:FINISHED_LISTED]
    return [guest.seated(guest_seat.game) for guest_seat in playing + over]


def remark(session: HallSession, text: str) -> None:
    with session.locked() as table:
        times, now = _remarked.setdefault(table, {}), time.monotonic()
        if now - times.get(session.seat, -BETWEEN_REMARKS) < BETWEEN_REMARKS:
            raise LimitError(f"let that one sink in: one remark every {BETWEEN_REMARKS} seconds")
        guest_seats.add_remark(session.db, table.number, session.seat, text)
        times[session.seat] = now
        table.settle()


def mute(session: HallSession, *, muted: bool) -> None:
    with session.locked() as table:
        guest_seats.set_muted(session.db, table.number, session.seat, muted=muted)
        table.settle()


def replace_absent(session: HallSession, seat: int) -> None:
    """Give the computer a seat: your own, or one that its person has left."""
    with session.locked() as table:
        if table.stored.status is not Status.PLAYING or table.empty:
            raise CribError("that game is not in play")
        if seat not in table.people or len(table.people) == 1:
            raise CribError(f"seat {seat} is not that of a person who can leave the others to play")
        if seat != session.seat and not any(
            p.has_left for p in link(session).others if p.seat == seat
        ):
            minutes = counted(LEFT_AFTER // 60, "minute")
            raise CribError(
                f"{table.people[seat]} must be awaited, and have been away for {minutes}"
            )
        table.give_to_the_computer(seat)


def _listed(session: HallSession) -> Listed:
    with session.locked() as table:
        game, seat = session.side_of(table.stored), session.seat
        state, over = _state(session, table), game.status is not Status.PLAYING
        if not over and table.is_full:
            state += f" {table.stage_for((seat,)).narrator.score(_scores(table, seat))}."
        return Listed(game.id, words.company(game), state, awaits(table, seat), over)


def _row(session: HallSession) -> UnfinishedRow | None:
    with session.locked() as table:
        game, yours = session.side_of(table.stored), awaits(table, session.seat)
        if game.status is not Status.PLAYING and not yours:
            has_next = following_table(session.hall, table) is not None
            if has_next or not match_goes_on(session.hall, game):
                return None
        scores = _scores(table, session.seat) if table.is_full else ()
        turn = _state(session, table).removesuffix(".")
        return listing.row_of(session.db, game, scores, turn, yours=yours)


def _state(session: HallSession, table: TableByLink) -> str:
    """Say whose turn it is, or how the game ended."""
    seat = session.seat
    if table.guest_seats[seat].state is SeatState.OFFERED:
        return "You are offered a rematch."
    if awaits(table, seat):
        return f"{listing.YOUR_TURN}."
    if table.stored.status is Status.PLAYING:
        return Window(table, seats=[seat]).prompt().instruction
    result = table.stage_for((seat,)).frames[-1].result
    goes_on = match_goes_on(session.hall, session.side_of(table.stored))
    return f"{result} The match goes on." if goes_on else result


def _scores(table: TableByLink, seat: int) -> tuple[int, ...]:
    """Return the scores as far as that seat has read."""
    return table.stage_for((seat,)).between(None, table.shown_to([seat]))[-1].scores


def _presence(others: list[OtherPlayer]) -> str:
    if away := [person.name for person in others if not person.here]:
        return f"{listed(away)} {'is' if len(away) == 1 else 'are'} away"
    if len(others) > 1:
        return "Everyone is here"
    return f"{others[0].name} is here" if others else ""


def _what_follows(hall: Hall, table: TableByLink, seat: int) -> tuple[str, str]:
    names = table.stored.seats
    news = [
        "You resigned." if at == seat else f"{names[at].name} resigned."
        for at, guest_seat in table.guest_seats.items()
        if guest_seat.state is SeatState.RESIGNED
    ]
    if any(guest_seat.state is SeatState.REPLACED for guest_seat in table.guest_seats.values()):
        news.append("The computer has taken the seat of someone who left.")
    if table.stored.status is Status.PLAYING:
        return " ".join(news), ""
    offer, again = _rematch(hall, table, seat)
    return " ".join([*news, offer] if offer else news), again


def rematch(session: HallSession) -> tuple[str, str]:
    """Return a sentence on anyone who would like a rematch, and what to call going on."""
    with session.locked() as table:
        return _rematch(session.hall, table, session.seat)


def who_resigned(session: HallSession) -> int | None:
    with session.locked() as table:
        seats = table.guest_seats
        return next((at for at in seats if seats[at].state is SeatState.RESIGNED), None)


def _rematch(hall: Hall, table: TableByLink, seat: int) -> tuple[str, str]:
    names = table.stored.seats
    following, news, again = following_table(hall, table), "", "Offer a rematch"
    if match_goes_on(hall, table.stored) or (following and not following.empty):
        again = "Next game"
    elif following:
        keen = [
            at
            for at, guest_seat in following.guest_seats.items()
            if guest_seat.state is SeatState.SEATED
        ]
        again = "See your offer" if seat in keen else "Accept the rematch"
        if others := [names[at].name for at in keen if at != seat]:
            news = f"{listed(others)} would like a rematch."
    return news, again


def _resigning(table: TableByLink, seat: int) -> str:
    if table.stored.status is not Status.PLAYING:
        return ""
    rules, side = table.stored.rules, table.stored.rules.side(seat)
    scores = played_out(rules, table.game.scores, side)
    skunk = f", which is a {SKUNKS[degree]}" if (degree := rules.skunk(scores[side])) else ""
    result = " to ".join(map(str, (scores[side], *scores[:side], *scores[side + 1 :])))
    return f"Every peg moves on by the same amount, so you would lose, {result}{skunk}."
