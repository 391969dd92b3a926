"""Knowing that a game waits: which do, and asking to be told with the page closed."""

from typing import NamedTuple

from crib.api.routing import Empty, Routes
from crib.core.errors import CribError
from crib.features.friends import subscribing, turn_notices
from crib.features.friends.guests import NO_HOST, Guest, StrangerError, as_guest
from crib.storage.push import Subscription
from crib.table.session import Session

ROUTES = Routes()


class WaitingGames(NamedTuple):
    games: list[turn_notices.WaitingGame]


class PushOffer(NamedTuple):
    why_not: str | None
    """A sentence, if this visitor can be sent no notices."""
    key: str | None = None
    """The host's public key."""
    endpoint: str | None = None
    """Where this device takes its notices, if it does."""


@ROUTES.add("GET", "/api/tables/waiting")
def waiting(session: Session) -> WaitingGames:
    return WaitingGames(turn_notices.waiting_games(session) if isinstance(session, Guest) else [])


@ROUTES.add("GET", "/api/push")
def offer(session: Session) -> PushOffer:
    if not isinstance(session, Guest):
        return PushOffer(CribError(NO_HOST).sentence)
    if cause := subscribing.why_not(session):
        return PushOffer(CribError(cause).sentence)
    if session.id is None:
        return PushOffer(StrangerError().sentence)
    key = subscribing.public_key(session.hall.db)
    return PushOffer(None, key, subscribing.endpoint_of(session))


@ROUTES.add("POST", "/api/push/subscribe", exact=True)
def subscribe(session: Session, endpoint: str, p256dh: str, auth: str) -> Empty:
    subscribing.subscribe(as_guest(session), Subscription(endpoint, p256dh, auth))
    return Empty()


@ROUTES.add("POST", "/api/push/unsubscribe")
def unsubscribe(session: Session) -> Empty:
    subscribing.unsubscribe(as_guest(session))
    return Empty()
