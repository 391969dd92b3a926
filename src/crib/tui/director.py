"""The course of a game on screen: who is waited for, and how fast things are revealed."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Protocol, TypeVar

from crib.core.cards import Cards
from crib.core.errors import CribError
from crib.core.events import Checked, CountEnded, DealEnded, Dealt, Showed
from crib.core.view import Phase
from crib.live.game import LiveGame, Prompt
from crib.live.log import Entry
from crib.live.settings import CUTS, PACE, PACES, TUTOR
from crib.live.tutor import Objection
from crib.narration.counting import cadence
from crib.storage.games import GameMovedOnError
from crib.tui import claims
from crib.tui.preferences import Preferences
from crib.tui.scene import Scene, Turn
from crib.tui.threads import in_thread

POLL_SECONDS = 1.0
"""How often to look for a move made in another window."""

_PAUSES = {CountEnded: 2.0, Dealt: 2.5, DealEnded: 0.0}
"""Paces to wait before an event, where that is not one. These two clear cards away."""

Move = Callable[[], Sequence[Entry]]
_T = TypeVar("_T")


class Stage(Protocol):
    """What the director needs of a screen."""

    in_sight: asyncio.Event

    def draw(self, scene: Scene) -> None: ...

    def announce(self, notice: str) -> None: ...

    async def offer_retry(self, error: CribError) -> bool: ...

    async def overrules(self, objection: Objection) -> bool: ...


async def attempt(stage: Stage, work: Callable[[], _T]) -> _T | None:
    """Do something that may fail to save, for as long as the player wants to try again."""
    while True:
        try:
            return await in_thread(work)
        except GameMovedOnError:
            raise
        except CribError as error:
            if not await stage.offer_retry(error):
                return None


class Director:
    def __init__(self, game: LiveGame, stage: Stage, preferences: Preferences) -> None:
        self.game = game
        self._stage, self._preferences = stage, preferences
        self._hurried = asyncio.Event()
        self._answer: asyncio.Future[Move | Cards] | None = None
        self._reason = ""
        """The tutor's, kept in sight for the next try."""
        self.scene = Scene(game.narrator)

    async def run(self) -> None:
        """Play until the game is over, and its result has been seen."""
        self._set_scene()
        while not self.game.abandoned:
            prompt = self.game.prompt
            unasked = prompt is Prompt.WAIT or self._cuts_itself(prompt)
            move: Move | None
            if unasked:
                move = self.game.step if prompt is Prompt.WAIT else self.game.cut
                self._point_out_mover()
            elif (move := await self._ask(prompt)) is None:
                continue
            if prompt is Prompt.OVER:
                return
            try:
                entries = await attempt(self._stage, move)
            except GameMovedOnError:
                self._catch_up()
            else:
                await self._reveal(entries or (), at_once=not unasked)

    def answer(self, move: Move | Cards) -> None:
        """Take the player's move or cards. Nothing more is taken until they are asked again."""
        if self._answer and not self._answer.done():
            self._answer.set_result(move)
            self.scene.turn = None

    def hurry(self) -> None:
        self._hurried.set()

    def _point_out_mover(self) -> None:
        view = self.game.view
        if view.rules.seats > 2 and view.phase in (Phase.TOSS, Phase.PLAY):
            self.scene.to_move = view.turn
            self._stage.draw(self.scene)

    def _cuts_itself(self, prompt: Prompt) -> bool:
        return prompt is Prompt.CUT and self._preferences[CUTS] == "automatic"

    async def _ask(self, prompt: Prompt) -> Move | None:
        """The player's move, or None if the question has lapsed."""
        turn, self._reason = Turn(prompt, reason=self._reason), ""
        if prompt is Prompt.PLAY:
            turn.playable = self.game.view.playable
            if len(turn.playable) == 1:
                (turn.pointed,) = turn.playable
        elif prompt is Prompt.CUT:
            turn.pack = self.game.cards_to_cut
            turn.cut = turn.pack // 2
        elif turn.counting:
            claims.prepare(turn, self.game)
        answer: asyncio.Future[Move | Cards] = asyncio.Future()
        self._answer = answer
        self.scene.turn = turn
        self._stage.draw(self.scene)
        while not self._cuts_itself(prompt):
            await asyncio.wait([answer], timeout=POLL_SECONDS)
            if answer.done():
                move = answer.result()
                return await self._past_tutor(move) if isinstance(move, tuple) else move
            # A fault in the file is reported when it stops a move, not once a second.
            with suppress(CribError):
                if await in_thread(self.game.refresh):
                    self._catch_up()
                    break
        self.scene.turn = self._answer = None
        return None

    async def _past_tutor(self, cards: Cards) -> Move | None:
        if self._preferences[TUTOR] == "on":
            # In a list, to tell no objection from an attempt that was given up.
            heard = await attempt(self._stage, lambda: [self.game.objection(cards)])
            if heard is None:
                return None
            if (objection := heard[0]) and not await self._stage.overrules(objection):
                self._reason = objection.lines[-1]
                return None
        return partial(self.game.choose, cards)

    def _set_scene(self) -> None:
        self.scene = Scene(self.game.narrator)
        for entry in self.game.log.entries:
            self.scene.add(entry)
        self._stage.draw(self.scene)

    def _catch_up(self) -> None:
        self._set_scene()
        self._stage.announce("This game was played on in another window. The table has caught up.")

    async def _reveal(self, entries: Sequence[Entry], *, at_once: bool) -> None:
        """Show entries one by one. The player's own move is shown `at_once`."""
        counted = False
        for at, entry in enumerate(entries):
            self._hurried.clear()
            event = entry.event
            if entry.lines and (at or not at_once):
                await self._pause(_PAUSES.get(type(event), 1.0))
            if isinstance(event, Checked):
                # Whoever has just counted their hand rightly need not hear it counted again.
                counted = event.seat == self.game.narrator.seat and event.claimed == event.worth
            elif isinstance(event, Showed) and not counted:
                await self._count(event)
            self.scene.add(entry)
            self._stage.draw(self.scene)

    async def _count(self, show: Showed) -> None:
        self._hurried.clear()
        beats = cadence(show.items)
        for said in range(len(beats) + 1):
            self.scene.count(show, beats[:said])
            self._stage.draw(self.scene)
            await self._pause(1.25)

    async def _pause(self, paces: float) -> None:
        if seconds := paces * PACES[self._preferences[PACE]]:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._hurried.wait(), seconds)
        await self._stage.in_sight.wait()
