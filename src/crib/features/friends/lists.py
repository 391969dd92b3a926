"""A guest's tables by link, as rows on Play and as a list for programs."""

from typing import NamedTuple

from crib.features.friends import talk
from crib.features.friends.guests import Guest, HallSession
from crib.features.friends.hall import awaits
from crib.features.friends.rematch import following_table, match_goes_on
from crib.features.new_game import listing, words
from crib.features.new_game.listing import UnfinishedRow
from crib.storage import guest_seats
from crib.storage.guest_seats import SeatState
from crib.storage.stored_game import Status
from crib.table.absence import departure_words, stand_ins
from crib.table.by_link import TableByLink
from crib.table.window import Window
from crib.text.words import counted, listed

FINISHED_LISTED = 5


class Listed(NamedTuple):
    game: int
    company: str
    words: str
    yours: bool
    over: bool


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


def _listed(session: HallSession) -> Listed:
    with session.locked() as table:
        game, seat = session.side_of(table.stored), session.seat
        state, over = _state(session, table), game.status is not Status.PLAYING
        if not over and table.is_full:
            state += f" {table.stage_for((seat,)).narrator.score(_scores(table, seat))}."
        state = " ".join([state, *stand_ins(game)])
        return Listed(
            game.id, _seated_so_far(table) or words.company(game), state, awaits(table, seat), over
        )


def _row(session: HallSession) -> UnfinishedRow | None:
    with session.locked() as table:
        game, yours = session.side_of(table.stored), awaits(table, session.seat)
        if game.status is not Status.PLAYING and not yours:
            has_next = following_table(session.hall, table) is not None
            if has_next or not match_goes_on(session.hall, game):
                return None
        scores = _scores(table, session.seat) if table.is_full else ()
        turn = _state(session, table).removesuffix(".")
        row = listing.row_of(session.db, game, scores, turn, yours=yours)
        row = row._replace(title=_seated_so_far(table) or row.title)
        notes = [row.occasion, *(departure_words(game, each) for each in game.seats_given_up)]
        notes.append(talk.waiting_words(table, session.seat))
        return row._replace(occasion=" \N{MIDDLE DOT} ".join(filter(None, notes)))


def _seated_so_far(table: TableByLink) -> str:
    """Name the people at a table that has empty seats, which have no names. Otherwise, nothing."""
    vacant = {each.seat for each in table.empty if each.state is SeatState.VACANT}
    names = [name for seat, name in table.people.items() if seat not in vacant]
    return listed([*names, counted(len(vacant), "empty seat")]) if vacant else ""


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
