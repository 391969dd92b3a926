"""One screen's view of a table, whether its people share that screen or are apart."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import NamedTuple

from crib.core.actions import Action, Call, Claim
from crib.core.cards import Card
from crib.core.errors import IllegalActionError
from crib.core.scoring import Kind, points_of
from crib.core.view import Phase, View
from crib.storage.last_restore import require_no_restore_since
from crib.storage.moves import GameMovedOnError
from crib.storage.stored_game import Status
from crib.table import claims
from crib.table.asking import prompt_for
from crib.table.frames import Frame
from crib.table.narrator import Narrator
from crib.table.prompts import FOR_ALL, Answer, Ask, Objection, Prompt
from crib.table.stage import Stage, with_hand
from crib.table.table import Table


class Update(NamedTuple):
    """What a window has to draw now."""

    frames: list[Frame]
    """To be played out in turn. The last stays up with the prompt; there is always one."""
    prompt: Prompt
    afresh: bool
    """Whether to clear the table first. The one frame then has the whole log."""
    moved: bool
    """Whether the game has changed since this window last looked."""
    narrator: Narrator
    assisted: bool
    abandoned: bool
    notices: list[str]
    """What to tell the player, apart from the game."""


class _Turn(NamedTuple):
    """Who at this screen is asked, and what."""

    seat: int
    ask: Ask
    holder: int | None = None
    """The seat that still has a shared screen to themselves."""


class Window:
    """Shows a table to a set of seats. `look` gives what to draw, and `answer` takes the reply.

    A reply is for the table as this window last saw it. If another has moved since, it raises
    `GameMovedOnError` and changes nothing: look again.
    """

    def __init__(
        self,
        table: Table,
        version: int | None = None,
        holder: int | None = None,
        seats: Sequence[int] | None = None,
    ) -> None:
        """Open a window for some `seats`, or by default for all the people at the table.

        A page keeps its own `version` and `holder`, and gives them with each request.
        """
        self.table, self.number = table, table.number
        self._seats = seats
        self.version = version
        """How far this window has read."""
        self.holder = holder
        """At a shared screen, the seat that has it to themselves. Only their hand is shown."""
        self.notices: list[str] = []
        """What the next look is to tell the player."""
        self.objection: Objection | None = None
        """What the next look's prompt is to ask first."""

    @property
    def seats(self) -> tuple[int, ...]:
        """The seats of the people at this screen."""
        return tuple(self._seats or self.table.people)

    @property
    def is_private(self) -> bool:
        """Whether one person has the screen to themselves."""
        return len(self.seats) == 1 or self._turn().holder is not None

    def look(self) -> Update:
        """Move this window on: return what has happened since its last look, and what is asked.

        Any move that was left to the computer is made first. Each notice is returned only once.
        """
        table = self.table
        with table.lock:
            self.refresh()
            if self._turn().ask in (Ask.WAIT, Ask.CUT):
                # A kill may have come before the computer's move.
                with suppress(GameMovedOnError):
                    self.tell_once(table.play())
            self.holder = self._turn().holder
            seen = None if self.version is None else table.moves_at(self.version)
            prompt, version = self.prompt(), self._version_shown()
            update = Update(
                frames=self._with_hands(self._frames_since(seen), prompt),
                prompt=prompt,
                afresh=seen is None,
                moved=self.version not in (None, version),
                narrator=self._stage.narrator,
                assisted=table.stored.assisted,
                abandoned=table.stored.status is Status.ABANDONED,
                notices=self.notices,
            )
            self.version, self.notices, self.objection = version, [], None
            return update

    def refresh(self) -> None:
        """Catch up with other programs. If one has restored a backup, this window is of no use."""
        with self.table.lock:
            self.table.refresh()
            stored, seen = self.table.stored, self.version
            if seen is not None and (
                seen < stored.taken_back or stored.status is not Status.PLAYING
            ):
                require_no_restore_since(self.table.db, self.number, seen)

    def prompt(self) -> Prompt:
        """Return what is asked at this screen now."""
        seat, ask, _ = self._turn()
        prompt = prompt_for(self.table, self._stage.narrator, seat, ask, self._moves_shown())
        if self.objection and self._is_current():
            return replace(prompt, objection=self.objection)
        return prompt

    def tell_once(self, notices: Iterable[str]) -> None:
        """Have the next look carry each notice that has not yet been told at this table."""
        for notice in notices:
            if notice not in self.table.told:
                self.table.told.add(notice)
                self.notices.append(notice)

    @contextmanager
    def turn(self, *asks: Ask) -> Iterator[tuple[View, Ask]]:
        """Hold the table at the prompt that was last seen, which must be one of any `asks`."""
        with self.table.lock:
            self.refresh()
            seat, ask, _ = self._turn()
            abandoned = self.table.stored.status is Status.ABANDONED
            if abandoned or not self._is_current():
                raise GameMovedOnError
            if ask is Ask.OVER or (asks and ask not in asks):
                raise _not_now(ask)
            yield self.table.game.view(seat), ask

    def answer(self, answer: Answer) -> None:
        """Make the move that answers the prompt. Front ends call `api.play.answer` instead."""
        with self.turn() as (view, ask):
            if self._has_unread_moves():
                _require_empty(answer, ask)
                self.table.mark_read(self.seats, self._moves_shown())
            elif ask is Ask.HAND_OVER:
                _require_empty(answer, ask)
                self.holder = view.seat
            elif ask is Ask.WAIT:
                _require_empty(answer, ask)
                self.tell_once(self.table.play())
            else:
                self.tell_once(self.table.play(self._action(view, ask, answer)))

    def pick(self, cards: Sequence[Card] = (), kind: Kind | None = None) -> str:
        """Add a combination to the claim in hand, and say what it makes. Nothing is pegged yet."""
        with self.turn(Ask.CLAIM) as (view, _):
            assert view.reckoning is not None
            new = claims.pick(view.reckoning, self.table.picked, cards, kind)
            self.table.picked += new
            return claims.picked_words(new, self.table.picked)

    def take_back(self) -> None:
        with self.turn() as (view, _):
            self.table.take_back(view.seat)

    def abandon(self) -> None:
        """Give the game up, unless it has ended already. By link, that resigns it."""
        with self.table.lock, suppress(GameMovedOnError):
            self.table.give_up(self.seats)

    @property
    def _stage(self) -> Stage:
        return self.table.stage_for(self.seats)

    def _moves_shown(self) -> int:
        return self.table.shown_to(self.seats)

    def _has_unread_moves(self) -> bool:
        """Return whether the table has gone on past a count that this screen is still reading."""
        return self._moves_shown() < len(self.table.moves)

    def _version_shown(self) -> int:
        return self.table.stored.version - len(self.table.moves) + self._moves_shown()

    def _is_current(self) -> bool:
        """Return whether the prompt is still the one that this window last saw."""
        if self.version in (None, self._version_shown()):
            return True
        assert self.version is not None
        # People toss at the same time, so for a toss it is enough to have seen this deal.
        return self._turn().ask is Ask.TOSS and self.table.was_dealt_by(self.version)

    def _turn(self) -> _Turn:
        if self._has_unread_moves():
            return _Turn(self.seats[0], Ask.GO_ON)
        seat, ask = self._first_asked()
        if len(self.seats) == 1 or ask in FOR_ALL:
            return _Turn(seat, ask)
        game = self.table.game
        has_cards_to_hide = game.phase is not Phase.DRAW and any(game.pegging.hands)
        if seat == self.holder and has_cards_to_hide:
            return _Turn(seat, ask, holder=seat)
        # A last card is about to be seen by all, so it is not worth a hand-over.
        if ask is Ask.TOSS or (ask is Ask.PLAY and len(game.view(seat).hand) > 1):
            return _Turn(seat, Ask.HAND_OVER)
        return _Turn(seat, ask)

    def _first_asked(self) -> tuple[int, Ask]:
        """Return who here is asked first. Pone tosses last, and so keeps the screen to lead."""
        game = self.table.game
        in_order = sorted(self.seats, key=lambda seat: (game.dealer - seat) % game.rules.seats)
        for seat in in_order:
            if (ask := self.table.asks(seat)) is not Ask.WAIT:
                return seat, ask
        return in_order[0], Ask.WAIT

    def _frames_since(self, seen: int | None) -> list[Frame]:
        """Return the frames after so many moves or, if there are none, the table as it stands."""
        shown = self._moves_shown()
        if seen is not None and (frames := self._stage.between(seen, shown)):
            return [frames[0]._replace(delay=0), *frames[1:]]
        so_far = self._stage.between(None, shown)
        log = tuple(line for frame in so_far for line in frame.log) if seen is None else ()
        return [so_far[-1]._replace(log=log, cue="", delay=0)]

    def _with_hands(self, frames: list[Frame], prompt: Prompt) -> list[Frame]:
        """Return the frames with any hand that a shared screen may now show."""
        game = self.table.game
        if self.holder is not None:
            return [with_hand(frame, game, self.holder) for frame in frames]
        if len(self.seats) > 1 and prompt.ask is Ask.PLAY:
            return [*frames[:-1], with_hand(frames[-1], game, prompt.seat, tossed=False)]
        return frames

    def _action(self, view: View, ask: Ask, answer: Answer) -> Action:
        cards, cut, points, _ = answer
        if [bool(cards), cut is not None, points is not None].count(True) > 1:
            raise IllegalActionError("a move is cards, a cut or points, and only one of them")
        match ask:
            case Ask.TOSS | Ask.PLAY if cards:
                return view.action(cards)
            case Ask.CLAIM if answer.is_empty:
                return Claim(view.seat, points_of(self.table.picked))
            case Ask.CLAIM if points is not None:
                return Claim(view.seat, points)
            case Ask.CALL if answer.is_empty or points is not None:
                return Call(view.seat, points or 0)
            case Ask.CUT if answer.is_empty or cut is not None:
                return self.table.stored.setup.routine(self.table.game, cut)
            case Ask.GO_ON if answer.is_empty:
                return self.table.stored.setup.routine(self.table.game)
        raise _not_now(ask)


def _require_empty(answer: Answer, ask: Ask) -> None:
    if not answer.is_empty:
        raise _not_now(ask)


def _not_now(ask: Ask) -> IllegalActionError:
    causes = {
        Ask.OVER: "the game is over",
        Ask.WAIT: "it is not your turn",
        Ask.HAND_OVER: "hand the screen over first",
    }
    return IllegalActionError(causes.get(ask, f"it is your turn to {ask}"))
