"""A guest's private link and devices, and removing their data from a host."""

from typing import NamedTuple

from crib.api.people import Unconfirmed
from crib.api.routing import Routes
from crib.core.errors import CribError
from crib.features.corrections.correction import Question
from crib.features.friends import keys, letting_back, upkeep
from crib.features.friends.guests import Guest, StrangerError, as_guest
from crib.features.friends.hall import OWNER
from crib.storage import guest_seats, seat_moves
from crib.storage.games import NoSuchGameError
from crib.storage.guest_seats import SeatState
from crib.table.session import Session
from crib.text.words import counted

ROUTES = Routes()

LEAVING = Question(
    "Remove all your data?",
    [
        "This deletes your career, games, practice, remarks and settings from this host, for good.",
        "The computer takes your seat in any game with friends. They keep the games you finished.",
        "To keep your games, first back them up under Your data.",
    ],
    "Remove my data",
)


class LinkAndCode(NamedTuple):
    link: str
    qr: str
    """The link as a QR code, in a `data:` address."""


class Confirmed(NamedTuple):
    """What was done, with no question left to ask."""

    lines: list[str]
    question: None = None


class GuestAccess(NamedTuple):
    """How a guest stands for getting back in."""

    needs_link: bool
    """Whether they are a guest who has never made a private link."""
    other_devices: int
    lost_seats: list[int]
    """The games in which their seat has gone to another browser, or to the computer."""


@ROUTES.add("GET", "/api/guest/access")
def access(session: Session) -> GuestAccess:
    if not isinstance(session, Guest) or session.id is None:
        return GuestAccess(needs_link=False, other_devices=0, lost_seats=[])
    db, guest = session.hall.db, session.id
    replaced = [s for s in guest_seats.every_seat_of(db, guest) if s.state is SeatState.REPLACED]
    return GuestAccess(
        needs_link=guest != OWNER and not keys.count_keys(db, guest, "link"),
        other_devices=max(keys.count_keys(db, guest, "cookie") - 1, 0),
        lost_seats=[move.game for move in seat_moves.seats_lost(db, guest)]
        + [s.game for s in replaced],
    )


@ROUTES.add("POST", "/api/guest/link")
def private_link(session: Session) -> LinkAndCode:
    guest = as_guest(session)
    return link_to(guest, "me", keys.new_key(guest.hall.db, _own_number(guest), "link"))


@ROUTES.add("POST", "/api/guest/sign-out-others", exact=True)
def sign_out_others(session: Session, agreed: bool = False) -> Unconfirmed | Confirmed:
    guest = as_guest(session)
    db, number = guest.hall.db, _own_number(guest)
    others = counted(keys.count_keys(db, number, "cookie") - 1, "other browser")
    if not agreed:
        lines = [
            f"This signs you out of {others}. You stay signed in here, and no game is lost.",
            "Your private link still lets anyone in. If somebody else has it, make a new one too.",
        ]
        return Unconfirmed(Question("Sign out everywhere else?", lines, "Sign them out"))
    keys.forget_other_cookies(db, number, guest.key)
    return Confirmed([f"You are signed out of {others}."])


@ROUTES.add("POST", "/api/guest/enter", exact=True)
def enter(session: Session, key: str, agreed: bool = False) -> Unconfirmed | Confirmed:
    """Make this browser the guest's whose private link has that key."""
    guest = as_guest(session)
    if (whose := keys.guest_with(guest.hall.db, key, "link")) is None:
        raise NoSuchGameError("that private link is cut short, or a newer one has taken its place")
    name = Guest.of(guest.hall, whose).player
    if guest.id not in (None, whose) and not agreed:
        lost = (
            f"This browser is {guest.player}'s now. Only their own private link brings them back."
        )
        return Unconfirmed(Question(f"Become {name} here?", [lost], f"Become {name}"))
    if guest.id != whose:
        guest.cookies.append(keys.new_key(guest.hall.db, whose, "cookie"))
    if guest.id is not None and guest.id not in (whose, OWNER):
        letting_back.reunite(guest.hall, guest.id, whose)
        keys.forget_key(guest.hall.db, guest.key)  # The browser may hold it under an older name.
    return Confirmed([f"Welcome back, {name}."])


@ROUTES.add("POST", "/api/guest/remove", exact=True)
def remove(session: Session, agreed: bool = False) -> Unconfirmed | Confirmed:
    guest = as_guest(session)
    if guest.id is None:
        raise StrangerError
    if not agreed:
        return Unconfirmed(LEAVING)
    upkeep.remove_guest(guest.hall, guest.id)
    guest.cookies.append("")
    return Confirmed(["Your data is removed."])


def _own_number(guest: Guest) -> int:
    """Return the number of a guest who is known by a cookie."""
    if guest.id is None:
        raise StrangerError
    if guest.id == OWNER:
        raise CribError("your own link is the one that crib serve printed")
    return guest.id


def link_to(guest: Guest, page: str, token: str) -> LinkAndCode:
    """Make a link to a page of the host. The token follows the #, where it reaches no log."""
    import segno  # A browser that runs Crib alone has no use for it.

    # Behind the key of `crib serve`, the token must open the page too.
    query = f"?pass={token}" if guest.hall.owner else ""
    link = f"{guest.address}{query}#/{page}/{token}"
    return LinkAndCode(link, segno.make_qr(link).svg_data_uri(light="#fff", omitsize=True))
