"""A guest's private link, and removing their data from a host."""

from typing import NamedTuple

from crib.api.people import Unconfirmed
from crib.api.routing import Routes
from crib.core.errors import CribError
from crib.features.corrections.correction import Question
from crib.features.friends import keys, upkeep
from crib.features.friends.guests import Guest, StrangerError, as_guest
from crib.features.friends.hall import OWNER
from crib.storage.games import NoSuchGameError
from crib.table.session import Session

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


@ROUTES.add("POST", "/api/guest/link")
def private_link(session: Session) -> LinkAndCode:
    guest = as_guest(session)
    if guest.id is None:
        raise StrangerError
    if guest.id == OWNER:
        raise CribError("your own link is the one that crib serve printed")
    return link_to(guest, "me", keys.new_key(guest.hall.db, guest.id, "link"))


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
    guest.cookies.append(keys.new_key(guest.hall.db, whose, "cookie"))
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


def link_to(guest: Guest, page: str, token: str) -> LinkAndCode:
    """Make a link to a page of the host. The token follows the #, where it reaches no log."""
    import segno  # A browser that runs Crib alone has no use for it.

    # Behind the key of `crib serve`, the token must open the page too.
    query = f"?pass={token}" if guest.hall.owner else ""
    link = f"{guest.address}{query}#/{page}/{token}"
    return LinkAndCode(link, segno.make_qr(link).svg_data_uri(light="#fff", omitsize=True))
