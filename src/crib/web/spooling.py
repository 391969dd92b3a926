"""A host's large bodies and answers wait in temporary files, so a slow line costs no memory."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Hashable
from contextlib import ExitStack, asynccontextmanager, suppress

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.types import Message, Receive, Scope, Send

from crib.features.friends.guests import LimitError
from crib.table.spool import Spool
from crib.web import http, limits

LARGE_ANSWER = 250_000
BETWEEN_PIECES = 0.002
"""Seconds. Each piece is compressed on the event loop, which moves need too."""


class Uploads:
    """The files that guests have sent, or are sending, and that are not yet dealt with."""

    def __init__(self) -> None:
        self._arriving = limits.ConcurrencyLimit(limits.FILES_EACH, None, "files on their way")
        self._held: Counter[Hashable] = Counter()

    @asynccontextmanager
    async def received(
        self, who: Hashable, request: Request, limit: int, advice: str
    ) -> AsyncIterator[Spool]:
        """Yield a file of up to `limit` bytes, once it has all come. A larger one gets `advice`."""
        file, size, room = Spool(), 0, max(limit, limits.FILE_BYTES_EACH)
        try:
            with self._arriving.take(who):
                async for chunk in http.chunks(request, limit, advice):
                    size += len(chunk)
                    self._held[who] += len(chunk)
                    if self._held[who] > room:
                        raise LimitError(
                            f"you can have {room / 1e6:g} MB of files waiting at this host;"
                            " send this one when the others are done"
                        )
                    file.add(chunk)
            yield file
        finally:
            self._held -= Counter({who: size})


def streamed_if_large(answer: Response) -> Response:
    """Return an answer that is streamed from a temporary file if it is large."""
    if isinstance(answer, StreamingResponse) or len(answer.body) <= LARGE_ANSWER:
        return answer
    file = Spool()
    file.add(bytes(answer.body))
    return StreamingResponse(file.chunks(), headers=answer.headers)


class LongAnswer(Response):
    """A streamed answer. It keeps its request's `places` until it is sent, or nobody takes it."""

    def __init__(self, answer: StreamingResponse, places: ExitStack) -> None:
        self._answer, self._places = answer, places

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_in_time(message: Message) -> None:
            async with asyncio.timeout(http.STALLED_SECONDS):
                await send(message)
            await asyncio.sleep(BETWEEN_PIECES)

        with self._places, suppress(TimeoutError):
            await self._answer(scope, receive, send_in_time)
