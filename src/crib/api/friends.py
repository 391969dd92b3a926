"""Playing a friend by link. Without a host, these routes say that one is needed."""

from dataclasses import dataclass
from typing import NamedTuple

from crib.api.guests import link_to
from crib.api.routing import Empty, Exact, Routes
from crib.core.errors import CribError
from crib.features.friends import keys, leaving, lists, phrases, rematch, seating, talk
from crib.features.friends.guests import NO_HOST, Guest, as_guest, require_name
from crib.features.friends.hall import OWNER
from crib.features.remarks import remark_book
from crib.storage.guest_news import clear_news
from crib.table.session import Session

ROUTES = Routes()


@dataclass(frozen=True, kw_only=True)
class OfferRequest(seating.TableOffer, Exact): ...


class TablesByLink(NamedTuple):
    needs_host: str | None
    """Without a host, a sentence that says so."""
    guest: bool
    """Whether the visitor has data of their own here, which they can remove."""
    listening: bool
    """Whether they may have events."""
    tables: list[lists.Listed]


class Invitation(NamedTuple):
    game: int
    invite: str
    days: int
    link: str
    qr: str
    person: str
    """The id of whoever asked."""


class GameNumber(NamedTuple):
    game: int


class RemarksOffered(NamedTuple):
    suited: list[phrases.Phrase]
    """A few for this moment and this speaker."""
    own: list[phrases.Phrase]
    """Any that the guest has written."""


@ROUTES.add("GET", "/api/tables")
def tables(session: Session) -> TablesByLink:
    if not isinstance(session, Guest):
        return TablesByLink(CribError(NO_HOST).sentence, guest=False, listening=False, tables=[])
    return TablesByLink(
        needs_host=None,
        guest=session.id not in (None, OWNER),
        listening=session.id is not None,
        tables=lists.tables_of(session),
    )


def _check_offer(_: Session, request: OfferRequest) -> None:
    request.game()
    require_name(request.name)


@ROUTES.add("POST", "/api/tables", admits=_check_offer)
def set_table(session: Session, request: OfferRequest) -> Invitation:
    request.game()  # An offer that is refused renames nobody.
    guest = as_guest(session).named(request.name)
    return invite(guest, seating.set_table(guest, request))


@ROUTES.add("POST", "/api/tables/invite", exact=True)
def invite(session: Session, game: int) -> Invitation:
    guest = as_guest(session)
    with guest.seated(game).locked() as table:
        seating.vacant_seat(table)
        token = keys.new_invitation(guest.hall.db, game)
    link, qr = link_to(guest, "join", token)
    return Invitation(game, token, keys.INVITATION_DAYS, link, qr, guest.person.uid)


@ROUTES.add("POST", "/api/tables/withdraw", exact=True)
def withdraw(session: Session, game: int) -> Empty:
    rematch.leave(as_guest(session), game)
    return Empty()


@ROUTES.add("POST", "/api/tables/again", exact=True)
def again(session: Session, game: int) -> GameNumber:
    return GameNumber(rematch.again(as_guest(session), game))


@ROUTES.add("POST", "/api/tables/resign", exact=True)
def resign(session: Session, game: int) -> Empty:
    as_guest(session).seated(game).window(game).abandon()
    return Empty()


@ROUTES.add("POST", "/api/tables/replace", exact=True)
def replace_absent(session: Session, game: int, seat: int) -> Empty:
    leaving.give_up_seat(as_guest(session).seated(game), seat)
    return Empty()


@ROUTES.add("POST", "/api/tables/news-read", exact=True)
def news_read(session: Session, table: int) -> Empty:
    """Clear the visitor's news of a game. They may have no seat there, so it is not a `game`."""
    guest = as_guest(session)
    if guest.id is not None:
        clear_news(guest.hall.db, guest.id, table)
    return Empty()


@ROUTES.add("GET", "/api/tables/remarks")
def remarks_offered(session: Session, game: int) -> RemarksOffered:
    guest = as_guest(session)
    return RemarksOffered(talk.offered(guest.seated(game)), _own_remarks(guest))


@ROUTES.add("POST", "/api/tables/remark", exact=True)
def remark(session: Session, game: int, id: str) -> Empty:
    guest = as_guest(session)
    seated = guest.seated(game)
    texts = dict([*phrases.EVERY_PHRASE, *_own_remarks(guest)])
    if id not in texts:
        raise CribError("there is no such remark; choose another")
    talk.say(seated, texts[id])
    return Empty()


def _own_remarks(guest: Guest) -> list[phrases.Phrase]:
    own = (each for each in remark_book(guest).list() if not each.built_in)
    return [phrases.Phrase(each.id, each.text) for each in own]


@ROUTES.add("POST", "/api/tables/mute", exact=True)
def mute(session: Session, game: int, muted: bool) -> Empty:
    talk.mute(as_guest(session).seated(game), muted=muted)
    return Empty()
