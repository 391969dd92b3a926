"""Asking a host for notices by Web Push: its key, and the addresses that it will post to.

The library is an optional extra, and slow to import, so it is imported only where it is used.
"""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from functools import cache
from importlib.util import find_spec

from crib.core.errors import CribError
from crib.features.friends import keys
from crib.features.friends.guests import Guest, StrangerError
from crib.features.friends.hall import Hall
from crib.storage import push
from crib.storage.database import Database
from crib.storage.push import Subscription as Subscription

SERVICES = (
    r"https://fcm\.googleapis\.com",
    r"https://jmt17\.google\.com",
    r"https://updates\.push\.services\.mozilla\.com",
    r"https://[a-z0-9-]+\.push\.apple\.com",
    r"https://[a-z0-9-]+\.notify\.windows\.com",
)
"""The push services of Chrome, Chromium, Firefox, Safari and Edge."""
PATH = r"/[\w.~%/?=&:+-]{1,2000}"
MOST_SUBSCRIPTIONS = 5
"""Of one guest. Past that, the oldest is dropped."""
AUTH_BYTES = 16
NO_LIBRARY = (
    'Guests cannot be told of their turn with the page closed until you run pip install ".[push]"'
    " in Crib's folder and start the host again."
)
"""For the operator."""


@cache
def has_library() -> bool:
    return find_spec("pywebpush") is not None


def why_not(guest: Guest) -> str | None:
    """Return why this host sends no notices, or None if it does."""
    if guest.hall.owner:
        return "notices need a host that was started with crib host"
    if not has_library():
        return "this host is not set up to send notices; whoever runs it can add them"
    return None


def service_of(endpoint: str) -> str | None:
    """Return the origin of an address at a known push service, and None for any other.

    The whole address must fit the pattern, so no parser can find another host in it.
    """
    found = re.fullmatch(f"({'|'.join(SERVICES)}){PATH}", endpoint, re.ASCII)
    return found[1] if found else None


def private_key(db: Database) -> str:
    """Return the host's key as PEM, making it the first time. It is kept in the register."""
    from py_vapid import Vapid

    while (pem := push.private_key(db)) is None:
        made = Vapid()
        made.generate_keys()
        push.keep_first_key(db, made.private_pem().decode())
    return pem


def public_key(db: Database) -> str:
    """Return the key that a browser subscribes with."""
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
    from py_vapid import Vapid

    key = Vapid.from_pem(private_key(db).encode()).public_key
    point = key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")


def subscribe(guest: Guest, subscription: Subscription) -> None:
    """Have notices sent to the device that is asking."""
    if guest.id is None:
        raise StrangerError
    if cause := why_not(guest):
        raise CribError(cause)
    if service_of(subscription.endpoint) is None:
        raise CribError(
            "this browser takes notices from a service that Crib does not know;"
            " try Chrome, Edge, Firefox or Safari"
        )
    if not _has_sound_keys(subscription):
        raise CribError("this browser's keys for notices are damaged; try again")
    device = keys.hashed(guest.key)
    push.add_subscription(guest.hall.db, guest.id, device, subscription, MOST_SUBSCRIPTIONS)
    guest.hall.waits.subscribers.add(guest.id)


def unsubscribe(guest: Guest) -> None:
    if guest.id is None:
        raise StrangerError
    push.drop_device(guest.hall.db, keys.hashed(guest.key))


def drop_dead(hall: Hall, subscription: Subscription) -> None:
    """Forget a subscription that its service no longer has."""
    push.drop_endpoint(hall.db, subscription.endpoint)


def endpoint_of(guest: Guest) -> str | None:
    """Return where the device that is asking takes its notices, if it does."""
    return push.endpoint_of(guest.hall.db, keys.hashed(guest.key))


def _has_sound_keys(subscription: Subscription) -> bool:
    from cryptography.hazmat.primitives.asymmetric.ec import SECP256R1, EllipticCurvePublicKey

    texts = subscription.p256dh, subscription.auth
    if not all(re.fullmatch(r"[\w-]{22,87}={0,2}", text, re.ASCII) for text in texts):
        return False
    try:
        point, auth = (urlsafe_b64decode(f"{text}==") for text in texts)
        EllipticCurvePublicKey.from_encoded_point(SECP256R1(), point)
    except ValueError:
        return False
    return len(point) == 65 and len(auth) == AUTH_BYTES
