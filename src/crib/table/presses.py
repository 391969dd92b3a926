"""The rule that keeps a stray key or click from deciding anything at a terminal."""

from collections.abc import Hashable
from math import inf
from time import monotonic
from typing import NamedTuple


class Pause(NamedTuple):
    """In seconds: how long stray presses are ignored."""

    after_change: float
    after_stray: float
    """So that a key that is held down never gets through."""
    firm: bool = False
    """Whether it lasts even when another key shows that the player has looked."""


BRIEF = Pause(0.45, 0.15)
LONG = Pause(0.8, 0.6, firm=True)
"""For what cannot be had back: the secret of a hand, or the moment of a result."""
TOO_QUICK = "That came too soon after the last thing. Wait a moment, then press again."


class Guard:
    """Keeps a control that has just appeared or changed from a press meant for the last one.

    Such a press is the last one over again, or one that suits any control, as Enter does. A press
    that names something, as a card's number does, is taken at once.
    """

    def __init__(self) -> None:
        self._pause, self._changed_until = BRIEF, -inf
        self._last: Hashable = None
        self._doubled_until = -inf

    def changed(self, pause: Pause = BRIEF) -> None:
        self._pause, self._changed_until = pause, monotonic() + pause.after_change

    def takes(self, press: Hashable, *, blind: bool = True, repeats: bool = False) -> bool:
        """Note a press, and return whether it is to be taken.

        A `blind` press suits any control. One that `repeats` is often meant twice running.
        """
        now, again = monotonic(), press == self._last
        if now < self._changed_until and (blind or again):
            self._changed_until = max(self._changed_until, now + self._pause.after_stray)
            return False
        # The first of a doubled press may have changed what the second would do.
        if now < self._doubled_until and again and not repeats:
            self._doubled_until = max(self._doubled_until, now + BRIEF.after_stray)
            return False
        self._last, self._doubled_until = press, now + BRIEF.after_change
        if not self._pause.firm:
            self._changed_until = -inf
        return True
