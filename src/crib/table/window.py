"""One screen's view of a table. Where people share it, it shows a hand only to its holder."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from math import inf
from typing import NamedTuple

from crib.core.actions import Action, Call, Claim
from crib.core.cards import Card
from crib.core.errors import IllegalActionError
from crib.core.scoring import Kind, points_of
from crib.core.shuffle import pack_to_cut
from crib.core.view import Phase, View
from crib.storage.games import Status
from crib.storage.moves import GameMovedOnError
from crib.table import claims, lessons, prompts
from crib.table.frames import Frame
from crib.table.narrator import Narrator
from crib.table.prompts import CHOICES, PLAY_SCORES, Answer, Ask, Objection, Picked, Prompt
from crib.table.stage import Entry, Stage, with_hand
from crib.table.table import Table
from crib.text.counting import item_name

_FOR_ALL = (Ask.WAIT, Ask.GO_ON, Ask.OVER)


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


class Window:
    """`look` gives what to draw, and `api.play.answer` takes the reply.

    A reply is for the table as this window last saw it. If another has moved since, it raises
    `GameMovedOnError` and changes nothing: look again.
    """

    def __init__(self, table: Table, version: int | None = None, holder: int | None = None) -> None:
        """A page keeps its own `version` and `holder`, and gives them with each request."""
        self.table, self.number = table, table.number
        self.version = version
        """What was last looked at."""
        self.holder = holder
        """At a shared screen, the seat that has it to themselves."""
        self.notices: list[str] = []
        """What the next look is to tell the player."""
        self.objection: Objection | None = None
        """What the next look's prompt is to ask first."""
        self.stepwise = False
        """Whether an answer makes one move only, as the first release's routes promise."""

    @property
    def is_private(self) -> bool:
        """Whether one person has the screen to themselves, as it was last looked at."""
        return len(self.table.people) == 1 or self.holder is not None

    def for_a_program(self) -> "Window":
        """Programs of the first release ask for each of the computer's moves. People do not."""
        self.stepwise = self.table.stored.against_computer
        return self

    def look(self) -> Update:
        table = self.table
        with table.lock:
            table.refresh()
            if self._turn()[1] in (Ask.WAIT, Ask.CUT) and not self.stepwise:
                # A kill may have come before the computer's move.
                with suppress(GameMovedOnError):
                    self.tell_once(table.play())
            stage, stored, prompt, shown = self._stage, table.stored, self.prompt(), self._shown()
            seen = None if self.version is None else table.moves_at(self.version)
            frames = [] if seen is None else stage.between(seen, shown)
            if not frames:
                so_far = stage.between(None, shown)
                log = (line for frame in so_far for line in frame.log)
                frames = [so_far[-1]._replace(log=tuple(log) if seen is None else (), cue="")]
            frames[0] = frames[0]._replace(delay=0)
            if self.holder is not None:
                frames = [with_hand(frame, table.game, self.holder) for frame in frames]
            elif stage.narrator.shared and prompt.ask is Ask.PLAY:
                frames[-1] = with_hand(frames[-1], table.game, prompt.seat, tossed=False)
            version = self._version_shown()
            moved, self.version = self.version not in (None, version), version
            marks = stored.assisted, stored.status is Status.ABANDONED
            notices, self.notices, self.objection = self.notices, [], None
            return Update(frames, prompt, seen is None, moved, stage.narrator, *marks, notices)

    def tell_once(self, notices: Iterable[str]) -> None:
        """Have the next look carry each notice that has not yet been told at this table."""
        for notice in notices:
            if notice not in self.table.told:
                self.table.told.add(notice)
                self.notices.append(notice)

    def entries(self) -> Sequence[Entry]:
        """Every event so far, for programs that keep a table of their own."""
        return self._stage.entries

    def prompt(self) -> Prompt:
        table, (seat, ask) = self.table, self._turn()
        game = table.moves[self._shown() - 1].game if ask is Ask.GO_ON else table.game
        narrator = self._stage.narrator
        view, name = (
            game.view(seat),
            narrator.name(seat) * (narrator.shared and ask not in _FOR_ALL),
        )
        taught = (
            ask is not Ask.WAIT and len(table.people) == 1 and lessons.can_be_taught(view.rules)
        )
        prompt = Prompt(
            ask=ask,
            seat=seat,
            name=name,
            instruction=prompts.instruction(ask, view, narrator, name),
            lesson=lessons.lesson(view, [e.event for e in self.entries()[-20:]]) if taught else "",
            can_hint=ask in CHOICES and table.stored.hints,
            can_take_back=table.last_choice(seat) is not None,
            objection=self.objection if self._is_current(seat) else None,
        )
        match ask:
            case Ask.CUT if (seed := table.stored.setup.seed) is not None:
                return replace(prompt, pack=len(pack_to_cut(game, seed)))
            case Ask.PLAY:
                playable = tuple(sorted(view.playable))
                return replace(prompt, playable=playable, misfit=prompts.misfit(view))
            case Ask.CLAIM | Ask.CALL if due := view.reckoning:
                # Only what is face up: its items and its worth are the answer.
                claiming, starter = ask is Ask.CLAIM, due.starter
                return replace(
                    prompt,
                    to_count=claims.on_the_table(narrator, due),
                    countable=(starter, *sorted(due.cards)) if claiming and starter else (),
                    kinds=PLAY_SCORES if claiming and not starter else {},
                    picked=[Picked(item_name(i), i.points, i.cards) for i in table.picked],
                )
        return prompt

    @contextmanager
    def turn(self, *asks: Ask) -> Iterator[tuple[View, Ask]]:
        """Hold the table at the prompt that was last seen, which must be one of any `asks`."""
        with self.table.lock:
            self.table.refresh()
            seat, ask = self._turn()
            if not self._is_current(seat):
                raise GameMovedOnError
            # Since another window's toss, the screen may be due to somebody else than was named.
            if ask is Ask.HAND_OVER and self.version not in (None, self.table.stored.version):
                raise GameMovedOnError
            if ask is Ask.OVER and self.table.stored.status is Status.ABANDONED:
                raise GameMovedOnError
            if ask is Ask.OVER or (asks and ask not in asks):
                raise _not_now(ask)
            yield self.table.game.view(seat), ask

    def answer(self, answer: Answer) -> None:
        if not answer.cards:  # It may save nothing, and so learn nothing of another window's move.
            with self.table.lock:
                self.table.refresh()
        with self.turn() as (view, ask):
            if ask in (Ask.HAND_OVER, Ask.WAIT) and not answer.is_empty:
                raise _not_now(ask)
            if ask is Ask.HAND_OVER:
                self.holder = view.seat
            else:
                action = None if ask is Ask.WAIT else self._action(view, ask, answer)
                self.tell_once(self.table.play(action, most=1 if self.stepwise else inf))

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
        with self.table.lock, suppress(GameMovedOnError):  # It has ended already.
            self.table.abandon()

    @property
    def _stage(self) -> Stage:
        return self.table.stage_for()

    def _shown(self) -> int:
        """How many of the moves this window has been let see."""
        return len(self.table.moves)

    def _version_shown(self) -> int:
        return self.table.stored.version - len(self.table.moves) + self._shown()

    def _is_current(self, seat: int) -> bool:
        return self.version is None or self.table.is_current(self.version, seat)

    def _action(self, view: View, ask: Ask, answer: Answer) -> Action:
        cards, cut, points, _ = answer
        if bool(cards) + (cut is not None) + (points is not None) > 1:
            raise IllegalActionError("a move is cards, a cut or points, and only one of them")
        match ask:
            case Ask.TOSS | Ask.PLAY if cards:
                return view.action(cards)
            case Ask.CLAIM if not cards and cut is None:
                return Claim(view.seat, points_of(self.table.picked) if points is None else points)
            case Ask.CALL if not cards and cut is None:
                return Call(view.seat, points or 0)
            case Ask.CUT | Ask.GO_ON if not cards and points is None:
                if ask is Ask.CUT or cut is None:
                    return self.table.stored.setup.routine(self.table.game, cut)
        raise _not_now(ask)

    def _turn(self) -> tuple[int, Ask]:
        """Who is asked, and what. Pone tosses last, and so keeps the screen for the lead."""
        table, game = self.table, self.table.game
        people = sorted(table.stored.players, key=lambda s: (game.dealer - s) % game.rules.seats)
        asked = [(seat, ask) for seat in people if (ask := table.asks(seat)) is not Ask.WAIT]
        seat, ask = asked[0] if asked else (people[0], Ask.WAIT)
        for_all = ask in _FOR_ALL or game.phase is Phase.DRAW or not any(game.pegging.hands)
        if len(people) == 1 or for_all or seat != self.holder:
            self.holder = None
        # A last card is about to be seen by all, so it is not worth a hand-over.
        secret = ask is Ask.TOSS or (ask is Ask.PLAY and len(game.view(seat).hand) > 1)
        return seat, Ask.HAND_OVER if secret and len(people) > 1 and self.holder is None else ask


def _not_now(ask: Ask) -> IllegalActionError:
    causes = {
        Ask.OVER: "the game is over",
        Ask.WAIT: "it is not your turn",
        Ask.HAND_OVER: "hand the screen over first",
    }
    return IllegalActionError(causes.get(ask, f"it is your turn to {ask}"))
