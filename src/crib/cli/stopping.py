"""Stopping long work with Ctrl-C, at a point where that does no harm."""

import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event

from crib.core.errors import CribError
from crib.notation.text import printable
from crib.storage.undo.log import HalfDoneError
from crib.table.work import Result, Work, finish

_SILENT_SECONDS = 2
_STILL_WORKING = "This takes a while. You can play in another window, or press Ctrl-C to stop."
_NOTHING_DONE = "Stopped. Nothing was changed."
_CUT_SHORT = "Stopped at once, so part of the change may remain. To see, run: crib undo --list"


class _StoppedError(CribError):
    """Ctrl-C, as a fault from which a change knows how to recover."""


@contextmanager
def first_ctrl_c() -> Iterator[Event]:
    """Yield a flag that the first Ctrl-C sets, so that it cannot cut a save.

    A second stops at once.
    """
    pressed = Event()

    def note(*_: object) -> None:
        pressed.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)

    before = signal.signal(signal.SIGINT, note)
    try:
        yield pressed
    finally:
        signal.signal(signal.SIGINT, before)


def finish_change(change: Work[Result]) -> Result:
    """Make a change to the data. Ctrl-C takes back what it has done, and says how things stand."""
    outcome, should_tell, start = _CUT_SHORT, sys.stderr.isatty(), time.monotonic()
    with suppress(KeyboardInterrupt), first_ctrl_c() as pressed:
        while not pressed.is_set():
            try:
                next(change)
            except StopIteration as end:
                result: Result = end.value
                return result
            if should_tell and time.monotonic() - start > _SILENT_SECONDS:
                print(_STILL_WORKING, file=sys.stderr)
                should_tell = False
        outcome = _stop(change)
    print(printable(outcome), file=sys.stderr)
    raise KeyboardInterrupt


def _stop(change: Work[Result]) -> str:
    """End a change between two of its steps, and return a sentence on what is left of it."""
    try:
        change.throw(_StoppedError("stopped"))
        print("Taking back what was done so far…", file=sys.stderr)
        finish(change)
    except HalfDoneError as error:
        return error.sentence
    except _StoppedError:
        return _NOTHING_DONE
    raise AssertionError("a change passes on any fault that it is given")
