"""Playing a friend by link. Without a host, these routes say that one is needed."""

from dataclasses import dataclass

from crib.api.routing import Data, Exact, Routes
from crib.api.table import view
from crib.core.errors import CribError
from crib.features.corrections.correction import Question
from crib.features.friends import company, keys, seating, upkeep
from crib.features.friends.guests import NO_HOST, Guest, StrangerError, as_guest
from crib.features.friends.hall import OWNER
from crib.features.new_game import words
from crib.features.remarks import remark_book
from crib.notation.text import clean_name
from crib.storage.games import NoSuchGameError
from crib.table.people import likely_player
from crib.table.session import Session

ROUTES = Routes()

LEAVING = Question(
    "Remove all your data?",
    [
        "This deletes your career, games, practice, remarks and settings from this host, for good.",
        "The computer takes your seat in any game with friends. They keep the games you finished.",
        "To keep your games, first export them from Past games.",
    ],
    "Remove my data",
)


@dataclass(frozen=True, kw_only=True)
class Offering(seating.Offer, Exact): ...


@ROUTES.add("GET", "/api/tables")
def tables(session: Session) -> Data:
    if not isinstance(session, Guest):
        return {"needs_host": CribError(NO_HOST).sentence, "guest": False, "tables": []}
    known = {"guest": session.id not in (None, OWNER), "listening": session.id is not None}
    return {"needs_host": None, **known, "tables": company.tables_of(session)}


def _require_name(name: str | None) -> None:
    if name is None:
        raise StrangerError
    clean_name(name)


def _check_offer(_: Session, request: Offering) -> None:
    request.game()
    _require_name(request.name)


@ROUTES.add("POST", "/api/tables", admits=_check_offer)
def set_table(session: Session, request: Offering) -> Data:
    return invite(session, seating.set_table(as_guest(session), request))


@ROUTES.add("POST", "/api/tables/invite", exact=True)
def invite(session: Session, game: int) -> Data:
    guest = as_guest(session)
    with guest.seated(game).locked() as table:
        seating.vacant_seat(table)
        token = keys.new_invitation(guest.hall.db, game)
    return {
        "game": game,
        "invite": token,
        "days": keys.INVITATION_DAYS,
        **_link(guest, "join", token),
    }


@ROUTES.add("POST", "/api/tables/peek", exact=True)
def peek(session: Session, invite: str) -> Data:
    """What an invitation is to. It changes nothing."""
    guest = as_guest(session)
    with (table := seating.table_for(guest, invite)).lock:
        table.refresh()
        if seating.has_a_seat(guest, table):
            return {"game": table.number}
        seating.vacant_seat(table)
        return {
            "game": None,
            "name": likely_player(guest.home.db),
            "lines": words.invitation(table.stored),
        }


def _check_joining(session: Session, invite: str, name: str | None) -> None:
    peek(session, invite)
    _require_name(name)


@ROUTES.add("POST", "/api/tables/join", exact=True, admits=_check_joining)
def join(session: Session, invite: str, name: str | None = None) -> Data:
    number = seating.join(guest := as_guest(session), invite, name)
    return view(guest, guest.seated(number).window(number))


@ROUTES.add("POST", "/api/tables/withdraw", exact=True)
def withdraw(session: Session, game: int) -> Data:
    guest = as_guest(session)
    with (seated := guest.seated(game)).locked() as table:
        seating.withdraw(guest.hall, table, seated.seat)
    return {}


@ROUTES.add("POST", "/api/tables/again", exact=True)
def again(session: Session, game: int) -> Data:
    return {"game": seating.again(as_guest(session), game)}


@ROUTES.add("POST", "/api/tables/resign", exact=True)
def resign(session: Session, game: int) -> Data:
    as_guest(session).seated(game).window(game).abandon()
    return {}


@ROUTES.add("POST", "/api/tables/replace", exact=True)
def replace_absent(session: Session, game: int, seat: int) -> Data:
    company.replace_absent(as_guest(session).seated(game), seat)
    return {}


@ROUTES.add("POST", "/api/tables/remark", exact=True)
def remark(session: Session, game: int, id: str) -> Data:
    guest = as_guest(session)
    seated, chosen = guest.seated(game), remark_book(guest).get(id)
    if chosen.removed:
        raise CribError("you have removed that remark; restore it first")
    company.remark(seated, chosen.text)
    return {"text": chosen.text}


@ROUTES.add("POST", "/api/tables/mute", exact=True)
def mute(session: Session, game: int, muted: bool) -> Data:
    company.mute(as_guest(session).seated(game), muted=muted)
    return {}


@ROUTES.add("POST", "/api/guest/link")
def private_link(session: Session) -> Data:
    guest = as_guest(session)
    if guest.id is None:
        raise StrangerError
    if guest.id == OWNER:
        raise CribError("your own link is the one that crib serve printed")
    return _link(guest, "me", keys.new_key(guest.hall.db, guest.id, "link"))


@ROUTES.add("POST", "/api/guest/enter", exact=True)
def enter(session: Session, key: str, agreed: bool = False) -> Data:
    guest = as_guest(session)
    if (whose := keys.guest_with(guest.hall.db, key, "link")) is None:
        raise NoSuchGameError("that private link is cut short, or a newer one has taken its place")
    name = Guest.of(guest.hall, whose).player
    if guest.id not in (None, whose) and not agreed:
        lost = (
            f"This browser is {guest.player}'s now. Only their own private link brings them back."
        )
        return {"question": Question(f"Become {name} here?", [lost], f"Become {name}")}
    guest.cookies.append(keys.new_key(guest.hall.db, whose, "cookie"))
    return {"question": None, "lines": [f"Welcome back, {name}."]}


@ROUTES.add("POST", "/api/guest/remove", exact=True)
def remove(session: Session, agreed: bool = False) -> Data:
    guest = as_guest(session)
    if guest.id is None:
        raise StrangerError
    if not agreed:
        return {"question": LEAVING}
    upkeep.remove_guest(guest.hall, guest.id)
    guest.cookies.append("")
    return {"question": None, "lines": ["Your data is removed."]}


def _link(guest: Guest, page: str, token: str) -> Data:
    """After the #, a token reaches no log. Behind `serve`'s key it must open the page too."""
    import segno  # A browser that runs Crib alone has no use for it.

    link = f"{guest.address}{f'?pass={token}' * bool(guest.hall.owner)}#/{page}/{token}"
    return {"link": link, "qr": segno.make_qr(link).svg_data_uri(light="#fff", omitsize=True)}
