"""Posting notices to the browsers' push services, apart from any move.

pywebpush encrypts and signs. Its own `send` follows redirects, so the posting is done here.
"""

import asyncio
import json
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from http import HTTPStatus
from urllib.parse import urlsplit

from starlette.concurrency import run_in_threadpool

from crib.core.errors import CribError
from crib.features.friends import subscribing, turn_notices
from crib.features.friends.hall import Hall
from crib.features.friends.subscribing import Subscription
from crib.features.friends.turn_notices import TurnNotice

LOOK_SECONDS = 1
TIMEOUT_SECONDS = 10
MOST_AT_ONCE = 40
"""Notices on their way. Other waits stay untold until there is room."""
KEPT_SECONDS = 3 * 86_400
"""How long a service keeps a notice for a phone that is switched off."""
TOKEN_SECONDS = 6 * 3600
"""How long one signature is used. Apple wants one an hour at most, and none good for over a day."""
DEAD = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)

log = logging.getLogger(__name__)


class Pusher:
    """Sends a hall's notices. `public` is the page's address, which the services are told."""

    def __init__(self, hall: Hall, public: str | None) -> None:
        self._hall = hall
        self._sender = f"https://{urlsplit(public or '').hostname or 'localhost'}"
        self._sending: set[asyncio.Task[None]] = set()
        self._taking = asyncio.Lock()
        self._tokens: dict[tuple[str, int], str] = {}

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        looking = asyncio.create_task(self._keep_looking())
        try:
            yield
        finally:
            async with self._taking:
                tasks = [looking, *self._sending]
                for task in tasks:
                    task.cancel()
            await asyncio.wait(tasks)
            await self._take(0)  # This stores the waits that have just ended.

    async def send_due(self) -> set[asyncio.Task[None]]:
        """Begin to send the notices that are due, and return all that are on their way."""
        async with self._taking:
            for notice in await self._take(MOST_AT_ONCE - len(self._sending)):
                task = asyncio.create_task(self._send(notice))
                self._sending.add(task)
                task.add_done_callback(self._sending.discard)
        return set(self._sending)

    async def _keep_looking(self) -> None:
        while subscribing.has_library():
            await asyncio.sleep(LOOK_SECONDS)
            try:
                await self.send_due()
            except Exception:
                log.exception("Crib could not look for notices to send, and will try again.")

    async def _take(self, most: int) -> list[TurnNotice]:
        with suppress(CribError):  # A full disk is told to whoever it next stops.
            return await run_in_threadpool(turn_notices.notices_due, self._hall, most)
        return []

    async def _send(self, notice: TurnNotice) -> None:
        with suppress(CribError):
            await asyncio.gather(*(self._post(notice, device) for device in notice.devices))

    async def _post(self, notice: TurnNotice, device: Subscription) -> None:
        if (service := subscribing.service_of(device.endpoint)) is None:
            return
        body, headers = await run_in_threadpool(self._sealed, notice, device, service)
        import aiohttp  # The thread has just paid for this import.

        try:
            async with (
                aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(TIMEOUT_SECONDS)) as client,
                client.post(
                    device.endpoint, data=body, headers=headers, allow_redirects=False
                ) as reply,
            ):
                status = reply.status
        except (aiohttp.ClientError, TimeoutError) as error:
            log.warning("A notice did not reach %s (%s).", service, type(error).__name__)
            return
        if status in DEAD:
            await run_in_threadpool(subscribing.drop_dead, self._hall, device)
        elif status >= HTTPStatus.MULTIPLE_CHOICES:
            log.warning("%s refused a notice (%d).", service, status)

    def _sealed(
        self, notice: TurnNotice, device: Subscription, service: str
    ) -> tuple[bytes, dict[str, str]]:
        """Return a notice encrypted for one device, and the headers that go with it."""
        from pywebpush import WebPusher

        message = json.dumps({**notice.about._asdict(), "waiting": notice.waiting})
        keys = {"p256dh": device.p256dh, "auth": device.auth}
        sealed = WebPusher({"endpoint": device.endpoint, "keys": keys}).encode(message.encode())
        return sealed["body"], {
            "Authorization": self._token(service),
            "Content-Encoding": "aes128gcm",
            "TTL": str(KEPT_SECONDS),
            "Urgency": "high",
        }

    def _token(self, service: str) -> str:
        """Return the signature by which a service knows this host."""
        from py_vapid import Vapid

        period = int(time.time()) // TOKEN_SECONDS
        if (token := self._tokens.get((service, period))) is None:
            signer = Vapid.from_pem(subscribing.private_key(self._hall.db).encode())
            signer.conf = {"no-strict": True}  # Its check of `sub` refuses some names of hosts.
            claims = {"aud": service, "sub": self._sender, "exp": (period + 2) * TOKEN_SECONDS}
            token = str(signer.sign(claims)["Authorization"])
            fresh = {key: each for key, each in self._tokens.items() if key[1] == period}
            self._tokens = fresh | {(service, period): token}
        return token
