"""Guests take turns at a host's threads, and long work gives way to moves."""

import asyncio
import math
import threading
import time
from collections.abc import AsyncIterator, Hashable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, nullcontext
from enum import Enum, auto
from typing import Generic, NamedTuple, TypeVar

from anyio import CapacityLimiter, to_thread

from crib.table.work import Work
from crib.web import limits

Result = TypeVar("Result")

STEP_SECONDS = 0.02
"""A turn at slow work ends at the first pause after this. Quick work gives way after as long."""
LONGEST_WAIT = 0.05
"""Work gives way for no longer at a time, since it may hold a lock that the move needs."""
AFTER_A_MOVE = 0.003
"""Seconds more to give way for, while the answer and its events are sent."""


class Lane(Enum):
    """A kind of request. Each has threads of its own."""

    MOVE = auto()
    QUICK = auto()
    SLOW = auto()


class _Ended(NamedTuple, Generic[Result]):
    result: Result


class OneAtATime:
    """A lock for each visitor, kept only while it is wanted. Use it on the event loop only."""

    def __init__(self) -> None:
        self._locks: dict[Hashable, tuple[asyncio.Lock, int]] = {}

    def is_held(self, who: Hashable) -> bool:
        return who in self._locks

    @asynccontextmanager
    async def hold(self, who: Hashable) -> AsyncIterator[None]:
        lock, wanting = self._locks.get(who) or (asyncio.Lock(), 0)
        self._locks[who] = lock, wanting + 1
        try:
            async with lock:
                yield
        finally:
            _, wanting = self._locks.pop(who)
            if wanting > 1:
                self._locks[who] = lock, wanting - 1


class _Thread(threading.local):
    gives_way_from = math.inf


class Turns:
    """Runs each guest's work on one thread at most, and slow work a step each in turn."""

    def __init__(self) -> None:
        self._running, self._changing = OneAtATime(), OneAtATime()
        self._in_slow_queue = OneAtATime()
        self._slow_steps = asyncio.Semaphore(limits.SLOW_AT_ONCE)
        self._files = asyncio.Semaphore(limits.FILES_AT_ONCE)
        self._threads = {lane: CapacityLimiter(limits.THREADS_A_LANE) for lane in Lane}
        self._thread = _Thread()
        self._moving: set[int] = set()
        """The threads that are making a move."""
        self._moved = -math.inf

    def is_busy(self, who: Hashable) -> bool:
        """Return whether a guest has a thread, or is waiting for one."""
        return self._running.is_held(who)

    async def run(
        self,
        who: Hashable,
        lane: Lane,
        work: Work[Result],
        *,
        may_change: bool = False,
        has_file: bool = False,
    ) -> Result:
        """Do a guest's work. Their other requests come between the steps of slow work.

        Only slow work that `may_change` their data waits for the end of other such work.
        """
        async with AsyncExitStack() as places:
            if lane is Lane.SLOW and may_change:
                await places.enter_async_context(self._changing.hold(who))
            if has_file:
                await places.enter_async_context(self._files)
            while (ended := await self._take_turn(who, lane, work)) is None:
                pass
            return ended.result

    @contextmanager
    def moving(self) -> Iterator[None]:
        """Have other work give way to the block."""
        self._moving.add(thread := threading.get_ident())
        try:
            yield
        finally:
            self._moved = time.monotonic()
            self._moving.remove(thread)

    def give_way(self) -> None:
        """Wait while anybody is moving, if this thread is at long work.

        Python runs one thread at a time, and a move lets go at each of its many queries. Beside a
        busy thread it would have to wait its turn again after every one.
        """
        if not self._is_anybody_moving() or time.monotonic() < self._thread.gives_way_from:
            return
        deadline = time.monotonic() + LONGEST_WAIT
        while self._is_anybody_moving():
            if time.monotonic() > deadline:
                self._thread.gives_way_from = deadline + STEP_SECONDS
                return
            time.sleep(AFTER_A_MOVE)

    def _is_anybody_moving(self) -> bool:
        return bool(self._moving) or time.monotonic() < self._moved + AFTER_A_MOVE

    async def _take_turn(
        self, who: Hashable, lane: Lane, work: Work[Result]
    ) -> _Ended[Result] | None:
        async with AsyncExitStack() as places:
            if lane is Lane.SLOW:
                await places.enter_async_context(self._in_slow_queue.hold(who))
                await places.enter_async_context(self._slow_steps)
            # This is taken last, so that a guest's move never waits behind another guest's step.
            await places.enter_async_context(self._running.hold(who))
            return await to_thread.run_sync(self._step, lane, work, limiter=self._threads[lane])

    def _step(self, lane: Lane, work: Work[Result]) -> _Ended[Result] | None:
        began = time.monotonic()
        if lane is not Lane.MOVE:
            self._thread.gives_way_from = began if lane is Lane.SLOW else began + STEP_SECONDS
        try:
            with self.moving() if lane is Lane.MOVE else nullcontext():
                while True:
                    self.give_way()
                    next(work)
                    if time.monotonic() > began + STEP_SECONDS:
                        return None
        except StopIteration as end:
            return _Ended(end.value)
        finally:
            self._thread.gives_way_from = math.inf
