"""Server-sent events: each guest's open pages hear when one of their tables changes."""

import asyncio
import json
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

from anyio import CancelScope
from starlette.concurrency import run_in_threadpool
from starlette.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

from crib.core.errors import CribError
from crib.features.friends.hall import Hall, TableChange
from crib.web import limits
from crib.web.http import refusal

QUIET_SECONDS = 15
"""A comment this often keeps proxies from closing the stream, and finds out a dead one."""
RETRY_MS = 1000


class _Listener:
    """One page's stream. It keeps only each table's latest change, so a slow page costs nothing."""

    def __init__(self) -> None:
        self.changes: dict[int, TableChange] = {}
        self.woken = asyncio.Event()

    async def lines(self, is_signed_in: Callable[[], bool]) -> AsyncIterator[str]:
        yield f"retry: {RETRY_MS}\n\n"
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(QUIET_SECONDS):
                    await self.woken.wait()
            if not is_signed_in():
                return
            self.woken.clear()
            changes, self.changes = self.changes.values(), {}
            yield "".join(f"data: {json.dumps(each._asdict())}\n\n" for each in changes) or ":\n\n"


class Events:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._listeners: dict[int, list[_Listener]] = defaultdict(list)
        self._streams = limits.ConcurrencyLimit(
            limits.STREAMS_EACH, limits.STREAMS, "pages listening"
        )

    def begin(self) -> None:
        """Start passing on the hall's changes. Call this on the event loop."""
        loop = asyncio.get_running_loop()

        def tell(guest: int, change: TableChange) -> None:
            if self._listeners.get(guest):
                loop.call_soon_threadsafe(self._tell, guest, change)

        self._hall.tell = tell

    async def stream(
        self,
        guest: int,
        is_signed_in: Callable[[], bool],
        scope: Scope,
        receive: Receive,
        send: Send,
    ) -> None:
        """Send a guest's changes until the page goes, or its browser is signed out."""
        listener, listeners = _Listener(), self._listeners[guest]
        # Without the header, nginx would hold the events back until it had a bufferful.
        headers = {"x-accel-buffering": "no"}
        response = StreamingResponse(
            listener.lines(is_signed_in), 200, headers, "text/event-stream"
        )
        try:
            with self._streams.take(guest):
                listeners.append(listener)
                try:
                    await self._count(guest)
                    await response(scope, receive, send)
                finally:
                    listeners.remove(listener)
                    with CancelScope(shield=True):
                        await self._count(guest)
        except CribError as error:
            await refusal(error)(scope, receive, send)

    async def _count(self, guest: int) -> None:
        listeners = self._listeners[guest]
        with suppress(CribError):
            await run_in_threadpool(lambda: self._hall.came_or_went(guest, len(listeners)))

    def _tell(self, guest: int, change: TableChange) -> None:
        for listener in self._listeners[guest]:
            listener.changes[change.game] = change
            listener.woken.set()
