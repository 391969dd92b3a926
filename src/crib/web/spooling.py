"""A host's large bodies and answers wait in temporary files, so a slow line costs no memory."""

import asyncio
import os
from collections import Counter
from collections.abc import AsyncIterator, Hashable, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager, suppress
from tempfile import SpooledTemporaryFile
from typing import IO

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.types import Message, Receive, Scope, Send

from crib.api.routing import JSON_LIMIT
from crib.features.friends.share import ShareFullError
from crib.notation.files import Chunks
from crib.storage.database import StorageError
from crib.web import http, limits

PIECE = JSON_LIMIT
"""The most bytes of one body or answer that wait in memory."""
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
        self, who: Hashable, request: Request, limit: int, room: float
    ) -> AsyncIterator[IO[bytes]]:
        """Yield a file of up to `limit` bytes. All of one guest's must fit in their `room`."""
        with SpooledTemporaryFile(PIECE) as file:
            size = 0
            try:
                with self._arriving.take(who):
                    async for chunk in http.chunks(request, limit):
                        size += len(chunk)
                        self._held[who] += len(chunk)
                        if self._held[who] > room:
                            raise ShareFullError
                        with _disk_in_words():
                            file.write(chunk)
                file.seek(0)
                yield file
            finally:
                self._held -= Counter({who: size})


def streamed_if_large(answer: Response) -> Response:
    """Return an answer that is streamed from a temporary file if it is large."""
    if isinstance(answer, StreamingResponse) or len(answer.body) <= LARGE_ANSWER:
        return answer
    with _disk_in_words():
        file = SpooledTemporaryFile(PIECE)  # noqa: SIM115 (`_pieces` closes it)
        file.write(answer.body)
    return StreamingResponse(_pieces(file), headers=answer.headers)


def chunks_in(file: IO[bytes]) -> Chunks:
    """Return what yields an open file from its start, each time that it is called."""

    def chunks() -> Iterator[bytes]:
        for start in range(0, file.seek(0, os.SEEK_END), PIECE):
            file.seek(start)
            yield file.read(PIECE)

    return chunks


def _pieces(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while piece := file.read(PIECE):
            yield piece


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


@contextmanager
def _disk_in_words() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StorageError(f"this host cannot hold that file just now ({error.strerror})") from None
