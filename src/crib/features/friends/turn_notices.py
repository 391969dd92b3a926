"""Saying that a game waits for a guest. The words name the other people, and never a card."""

from typing import NamedTuple

from crib.features.friends import lists
from crib.features.friends.guests import Guest
from crib.features.friends.hall import Hall, awaits
from crib.storage import guest_seats, push
from crib.storage.guest_seats import SeatState
from crib.storage.push import Subscription, Wait
from crib.storage.stored_game import Status
from crib.table.by_link import TableByLink
from crib.text.words import listed

AWAY_SECONDS = 5
"""How long a guest's pages must have been out of sight. A reload takes less."""


class WaitingGame(NamedTuple):
    game: int
    words: str


class TurnNotice(NamedTuple):
    """What is to be pushed to a guest's devices."""

    about: WaitingGame
    waiting: int
    """How many games wait for them, for the badge on the icon."""
    devices: list[Subscription]


def waiting_games(guest: Guest) -> list[WaitingGame]:
    """Return the games that wait for a guest, newest first."""
    numbers = [each.game for each in lists.tables_of(guest) if each.yours]
    found = (_waiting_game(guest.hall, guest.id, number) for number in numbers)
    return [each for each in found if each]


def notices_due(hall: Hall, most: int) -> list[TurnNotice]:
    """Return up to `most` notices to send now. None is returned twice."""
    due = hall.waits.take(lambda guest: hall.unwatched_for(guest) > AWAY_SECONDS, most)
    return [notice for wait in due if (notice := _notice(hall, wait))]


def _notice(hall: Hall, wait: Wait) -> TurnNotice | None:
    devices = push.subscriptions_of(hall.db, wait.guest)
    if not devices or (about := _waiting_game(hall, *wait)) is None:
        return None
    return TurnNotice(about, push.count_told(hall.db, wait.guest), devices)


def _waiting_game(hall: Hall, guest: int | None, game: int) -> WaitingGame | None:
    if (theirs := guest_seats.seat_of(hall.db, guest, game)) is None:
        return None
    with (table := hall.tables.get(game)).lock:
        table.refresh()
        if not awaits(table, theirs.seat):
            return None
        return WaitingGame(game, _words(table, theirs.seat))


def _words(table: TableByLink, seat: int) -> str:
    others = {at: name for at, name in table.people.items() if at != seat}
    if table.guest_seats[seat].state is SeatState.OFFERED:
        keen = [others[at] for at in others if table.guest_seats[at].state is SeatState.SEATED]
        return f"{listed(keen)} would like a rematch."
    names = listed(list(others.values())) if others else "the computer"
    if table.stored.status is Status.PLAYING:
        return f"It is your turn with {names}."
    return f"Your game with {names} is over."
