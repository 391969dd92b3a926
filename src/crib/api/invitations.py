"""Taking up an invitation, and letting a person back into their seat."""

from typing import NamedTuple

from crib.api.asking import label_of
from crib.api.guests import LinkAndCode, link_to
from crib.api.routing import Empty, Routes
from crib.api.view import TableView, view
from crib.core.errors import CribError
from crib.features.friends import invitations, keys, letting_back
from crib.features.friends.guests import as_guest, require_name
from crib.table.session import Session

ROUTES = Routes()

SHORTEST_ATTEMPT = 32


class OwnGame(NamedTuple):
    game: int


class OpenSeat(NamedTuple):
    """What an invitation offers someone who has no seat at its table yet."""

    name: str | None
    """Theirs, if it is known."""
    offer: invitations.SeatOffered
    game: None = None


@ROUTES.add("POST", "/api/tables/peek", exact=True)
def peek(session: Session, invite: str) -> OwnGame | OpenSeat:
    """Say what an invitation is to. It changes nothing."""
    found = invitations.look(as_guest(session), invite)
    return OwnGame(found) if isinstance(found, int) else OpenSeat(label_of(session), found)


def _check_joining(session: Session, invite: str, name: str | None, attempt: str | None) -> None:
    peek(session, invite)
    require_name(name)
    if attempt is not None and len(attempt) < SHORTEST_ATTEMPT:
        raise CribError(f"an attempt is a secret of at least {SHORTEST_ATTEMPT} random characters")


@ROUTES.add("POST", "/api/tables/join", exact=True, admits=_check_joining)
def join(
    session: Session, invite: str, name: str | None = None, attempt: str | None = None
) -> TableView:
    guest, number = invitations.accept(as_guest(session), invite, name, attempt)
    return view(guest, guest.seated(number).window(number))


@ROUTES.add("POST", "/api/tables/rejoin", exact=True)
def rejoin(session: Session, attempt: str) -> Empty:
    """Give a stranger the cookie that was lost with the answer to their joining, if one was."""
    guest = as_guest(session)
    if guest.id is None and (whose := keys.guest_of_attempt(guest.hall.db, attempt)) is not None:
        guest.cookies.append(keys.new_key(guest.hall.db, whose, "cookie"))
    return Empty()


@ROUTES.add("POST", "/api/tables/let-back", exact=True)
def let_back(session: Session, game: int, seat: int) -> LinkAndCode:
    """Make a link that moves another person's seat to the browser that takes it up."""
    guest = as_guest(session)
    return link_to(guest, "join", letting_back.invite_back(guest.seated(game), seat))
