"""The friends whom a guest has played by link, and how a rematch stands with each."""

from typing import Literal, NamedTuple

from crib.core.errors import CribError
from crib.features.friends import rematch
from crib.features.friends.guests import Guest
from crib.features.matches.words import match_title
from crib.features.new_game.words import table_name
from crib.storage import friendships, guest_people, guest_seats, people
from crib.storage.friendships import Friendship
from crib.storage.guest_seats import SeatState
from crib.storage.people import Person
from crib.text.words import capital, listed, short_date

Standing = Literal["free", "asked", "asking", "playing", "between games", "declined", "left"]


class Friend(NamedTuple):
    id: str
    """As /api/rivals has it."""
    standing: Standing
    """It is "asked" if they have yet to answer, and "asking" if the guest has."""
    line: str
    """The same in words, or else what a rematch would be."""
    button: str | None
    """What to call playing them, unless that is refused."""
    game: int | None
    """Their open table."""


def friends_of(guest: Guest) -> list[Friend]:
    return [_friend(guest, *each) for each in _friendships(guest).items()]


def play(guest: Guest, uid: str) -> int:
    """Return the number of a table with the friend who has an id in the guest's own folder."""
    person = people.person_with_id(guest.db, uid)
    friendship = _friendships(guest).get(person) if person else None
    if person is None or friendship is None:
        raise CribError("you have not finished a game by link with that person; send them a link")
    if _has_left(guest, friendship):
        raise CribError(f"{person.name} has left this host, so there can be no rematch")
    return rematch.play_friend(guest, friendship)


def _own_ids(guest: Guest) -> list[str]:
    """Return the hall's ids for whoever is asking, who may be several players merged."""
    mine = [guest.person, *people.merged_into(guest.db, guest.person)]
    return guest_people.hall_ids(guest.hall.db, guest.id, [each.uid for each in mine])


def _friendships(guest: Guest) -> dict[Person, Friendship]:
    """Return a guest's friendships, by who each friend is in the guest's own folder.

    Of several whom the guest has merged, it is the last played who is still on the host.
    """
    found: dict[Person, Friendship] = {}
    for friendship in friendships.friendships_of(guest.hall.db, _own_ids(guest)):
        person = people.person_with_id(guest.db, friendship.friend)
        if person and (person not in found or _has_left(guest, found[person])):
            found[person] = friendship
    return found


def _has_left(guest: Guest, friendship: Friendship) -> bool:
    return guest_people.hall_person(guest.hall.db, friendship.friend) is None


def _friend(guest: Guest, person: Person, friendship: Friendship) -> Friend:
    uid, name = person.uid, capital(person.name)
    if _has_left(guest, friendship):
        return Friend(uid, "left", f"{name} has left this host.", None, None)
    if seat := rematch.open_seat_with(guest, friendship):
        if seat.state is SeatState.OFFERED:
            return Friend(uid, "asking", "You are offered a rematch.", "Accept", seat.game)
        states = {each.state for each in guest_seats.seats_at(guest.hall.db, seat.game).values()}
        if states & {SeatState.OFFERED, SeatState.VACANT}:
            return Friend(uid, "asked", "You are waiting for an answer.", "See offer", seat.game)
        return Friend(uid, "playing", "You have a game in play.", "Carry on", seat.game)
    if rematch.is_between_games(guest, friendship):
        return Friend(uid, "between games", "Your match goes on.", "Next game", None)
    if rematch.must_wait(friendship):
        line = f"{name} said no to a rematch. You can ask again after a day."
        return Friend(uid, "declined", line, None, None)
    return Friend(uid, "free", _last_game(guest, friendship), "Rematch", None)


def _last_game(guest: Guest, friendship: Friendship) -> str:
    """Say when the last game was, which tells namesakes apart, and on what terms."""
    setup, match, live, seats = friendship.terms
    ids = [s.uid for s in seats if s.uid not in ("", friendship.person, friendship.friend)]
    here = (uid for uid in ids if guest_people.hall_person(guest.hall.db, uid))
    others = [person.name for uid in here if (person := people.person_with_id(guest.db, uid))]
    parts = (
        f"Last played {short_date(friendship.ended.astimezone())}",
        table_name(setup.table),
        match_title(match) if match else "",
        "Live" if live else "",
        f"With {listed(others)} too" if others else "",
    )
    return " \N{MIDDLE DOT} ".join(filter(None, parts))
