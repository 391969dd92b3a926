"""Letting a person back into their seat, from a browser that the host does not know as theirs.

Nothing proves that it is the same person: a player could send the link to themselves. So the seat
goes to the newcomer as the guest that they are. They get nothing else of the old guest's, and the
game counts for them and against them, never in the old guest's career or in a record against it.
"""

from crib.core.actions import Deal
from crib.core.errors import CribError
from crib.features.friends import keys, seating
from crib.features.friends.guests import Guest, HallSession, seat_has_moved
from crib.features.friends.hall import Hall, TableChange
from crib.storage import game_changes, guest_news, guest_seats, seat_moves
from crib.storage.seat_moves import SeatMove
from crib.storage.stored_game import Status
from crib.table.by_link import TableByLink


def invite_back(session: HallSession, seat: int) -> str:
    """Return the token of an invitation to another person's seat. It moves nothing yet."""
    with session.locked() as table:
        if seat == session.seat:
            raise CribError("that seat is yours; to play on another device, use your private link")
        require_movable(session.hall, table, seat, session.seat)
        return keys.new_invitation(session.db, table.number, seat, session.seat)


def may_let_back(table: TableByLink, seat: int, asker: int) -> bool:
    """Return whether the asker is that seat's only opponent, or its partner.

    Among three or four, a rival who took a second seat would cheat the others as well.
    """
    rules = table.stored.rules
    return rules.seats == 2 or rules.side(seat) == rules.side(asker)


def require_movable(hall: Hall, table: TableByLink, seat: int, asker: int) -> None:
    """Refuse a move that could hand a seat back after its cards were looked at.

    Once in a deal is not enough alone: whoever took the seat could keep it until the next deal.
    """
    if table.stored.status is not Status.PLAYING or table.empty:
        raise CribError("that game is not in play, so nobody can be let back into it")
    if seat not in table.people:
        raise CribError("no person is playing in that seat")
    if not may_let_back(table, seat, asker):
        raise CribError(
            "in a game for three or four, only a partner can let someone back in."
            f" {table.people[seat]} can use their private link, or ask whoever runs this host"
            " for a new one"
        )
    earlier = seat_moves.moves_in_match(hall.db, table.number, seat)
    if not earlier:
        return
    in_this_deal = (earlier[-1].game, earlier[-1].deal) == (table.number, table.game.deal_number)
    if in_this_deal or _has_seen_this_deal(table, seat):
        name = table.people[seat]
        raise CribError(
            f"{name}'s seat has already moved to another browser, which may have seen the cards of"
            f" this deal, so it cannot move again now. {name} can play on in that browser, or ask"
            " whoever runs this host for a private link"
        )


def take_seat(guest: Guest, table: TableByLink, invite: keys.Invite) -> None:
    """Move a seat to a guest who has been `named`. Hold the table's lock, and then settle it."""
    assert invite.seat is not None
    assert invite.from_seat is not None
    db, game, sitter = guest.hall.db, table.stored, seating.sitter_of(guest)
    before = table.guest_seats[invite.seat]
    move = SeatMove(
        game=game.id,
        seat=before.seat,
        deal=table.game.deal_number,
        let_in_by=game.seats[invite.from_seat].name,
        guest=before.guest,
        player=before.player,
        uid=game.seats[before.seat].uid,
    )
    with db.transaction():
        seating.require_room(guest, new_table=False)
        seat_moves.add_move(db, move)
        table.tell(move.seat, f"{seat_has_moved(move)}.")
        for other in table.people.keys() - {move.seat, invite.from_seat}:
            name = table.people[move.seat]
            table.tell(other, f"{move.let_in_by} let another browser into {name}'s seat.")
        _reseat(guest.hall, table, before.seat, guest.id, sitter.player, sitter.known_as.uid)


def tell_whoever_had_it(hall: Hall, table: TableByLink, guest: int | None) -> None:
    """Have the open pages of a guest who has lost a seat look again, and so find out."""
    if guest is not None:
        hall.report(guest, TableChange(table.number, table.stored.version, yours=False))


def reunite(hall: Hall, newcomer: int, guest: int) -> None:
    """Give a guest back the seats that moved from them to a newcomer who proves to be them."""
    for move in seat_moves.seats_lost(hall.db, guest):
        with (table := hall.tables.get(move.game)).lock:
            table.refresh()
            is_theirs = move.seat in table.people and table.guest_seats[move.seat].guest == newcomer
            if is_theirs and table.stored.status is Status.PLAYING:
                with hall.db.transaction():
                    seat_moves.forget_from(hall.db, move)
                    guest_news.clear_news(hall.db, guest, move.game)
                    _reseat(hall, table, move.seat, guest, move.player, move.uid)
                table.settle()
                tell_whoever_had_it(hall, table, newcomer)


def _reseat(
    hall: Hall, table: TableByLink, seat: int, guest: int | None, player: int | None, uid: str
) -> None:
    """Change who has a seat. It keeps its name at the table, and how far it has read."""
    db, game = hall.db, table.stored
    game_changes.put_in_seat(db, game.id, seat, game.seats[seat]._replace(uid=uid))
    game_changes.redraw(db, game)
    seat_moves.give_seat(db, game.id, seat, guest, player)
    keys.close_invitations(db, game.id, seat)
    if game.match:
        guest_seats.file_match_again(db, game.match.uid)


def _has_seen_this_deal(table: TableByLink, seat: int) -> bool:
    unread = table.moves[table.shown_to([seat]) :]
    return not any(isinstance(move.action, Deal) for move in unread)
