"""Choosing what to play, and with whom."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual import work
from textual.binding import BindingType

from crib.api import play
from crib.core.rules import TABLES
from crib.features.new_game.request import NewGame
from crib.features.new_game.waiting import Waiting
from crib.features.play_on.start import FromPosition, FromScore
from crib.table.people import namesake_warning, person_meant
from crib.table.settings import COUNTING, MATCH, OPPONENT, TABLE
from crib.tui.dialogs import Choose, TypeIn, confirm
from crib.tui.owner import ScreenOwner
from crib.tui.screen import SitDown, letter
from crib.tui.settings import Form, FormRow

_PLACES = {2: ("Opposite",), 3: ("Left", "Right"), 4: ("Left", "Partner", "Right")}
_REMEMBERED = "This is remembered for your later games too."
_APART = "\nThat game stays out of your career, and leaves an unfinished one as it is."


class NewGamePage(Form):
    BINDINGS: ClassVar[list[BindingType]] = [letter("s", "start", "Start")]
    keys = (*Form.keys, ("left", "Change"), ("right", "Change"))

    def __init__(self, owner: ScreenOwner) -> None:
        super().__init__(owner, "New game")
        self._names = [""] * max(map(len, _PLACES.values()))
        """Going left. An empty name is the computer's seat."""
        self._hints = False

    @property
    def _game(self) -> NewGame:
        company = tuple(self._names[: len(self._places)])
        return NewGame(company=company, hints=self._hints) if any(company) else NewGame()

    @property
    def _places(self) -> tuple[str, ...]:
        return _PLACES[TABLES[self.owner.settings[TABLE]].seats]

    def rows(self) -> Iterator[FormRow | None]:
        yield FormRow("Start", "a game as set out below", "", self.action_start)
        with self.trying():
            for each in play.queued(self.owner.session):
                label = "Leave" if each.kind == "match" else "Cancel"
                about = f"{each.words} Press Enter to {each.cancel.lower()}."
                yield FormRow(label, each.words, about, partial(self._cancel, each))
        yield None
        yield self.setting_row(TABLE, _REMEMBERED)
        yield self.player_row()
        about = "Press Enter to seat a person here. Each hand is hidden from the others."
        for at, place in enumerate(self._places):
            others = [self.owner.session.player, *self._names[:at], *self._names[at + 1 :]]
            take = partial(self._seat, at)
            act = partial(self.ask_who, "Who sits there?", self._names[at], take, others)
            yield FormRow(place, self._names[at] or "the computer", about, act)
        if not all(self._names[: len(self._places)]):
            yield self.setting_row(OPPONENT, _REMEMBERED)._replace(label="Computer")
        yield self.setting_row(COUNTING, _REMEMBERED)
        yield self.setting_row(MATCH, _REMEMBERED)
        if self._game.company:
            about = "Whether hints and the tutor may be used in this game between people."
            yield FormRow(
                "Hints", "on" if self._hints else "off", about, self._allow, ("off", "on")
            )
        yield None
        about = "Your last finished game's cards again, from the other seat."
        yield FormRow("Duplicate", "your last game", about, self._duplicate)
        yield FormRow("Challenge", "a friend's code", "Play the cards that they had.", self._code)
        about = f"An ID comes from a review, a puzzle or crib discard.{_APART}"
        yield FormRow("Play on", "from a position ID", about, self._position)
        yield FormRow("Play on", "from the scores", f"Start at any score.{_APART}", self._scores)
        yield None
        with self.trying():
            yield from map(self._unfinished_row, play.unfinished(self.owner.session))

    def _unfinished_row(self, game: play.About) -> FormRow:
        words = f"game {game.number}: {game.company}"
        if not game.counts:
            words += ", from a position"
        take_up = partial(self._sit, NewGame(resume=game.number))
        return FormRow("Take up", words, " ".join([f"{game.aim}.", *game.occasion]), take_up)

    @work
    async def _cancel(self, each: Waiting) -> None:
        question = f"{each.cancel}?", each.warning, "Keep it", each.cancel
        if not each.warning or await confirm(self.app, *question):
            with self.trying():
                self.notify(play.cancel(self.owner.session, each.again, each.kind), markup=False)
            self.fill()

    def _seat(self, at: int, name: str) -> None:
        home, names = self.owner.home, [*self._names]
        names[at] = person_meant(home.db, name).name if name else ""
        play.check(self.owner.session, NewGame(company=tuple(names[: len(self._places)])))
        self._names = names
        if name and (warning := namesake_warning(home.db, name)):
            self.notify(warning, markup=False, severity="warning", timeout=15)

    def _allow(self, hints: str) -> None:
        self._hints = hints == "on"

    def _sit(self, new_game: NewGame) -> None:
        afresh = new_game.start is None and new_game.resume is None
        self.post_message(SitDown(self.owner.session, new_game, afresh=afresh))

    def action_start(self) -> None:
        self._sit(self._game)

    def _duplicate(self) -> None:
        self._sit(replace(self._game, duplicate=""))

    def _code(self) -> None:
        text = "Type or paste your friend's code."
        self._ask("A challenge", text, lambda typed: replace(self._game, challenge=typed))

    def _position(self) -> None:
        text = "Type or paste the position's ID."
        self._ask("Play on", text, lambda typed: replace(self._game, start=FromPosition(typed)))

    @work
    async def _scores(self) -> None:
        question = Choose("Whose crib is it?", "", [("Mine", True), ("Theirs", False)])
        if (dealer := await self.app.push_screen_wait(question)) is not None:
            text = "Type the scores, yours first, as 95-102."
            self._ask("Play on", text, lambda s: replace(self._game, start=FromScore(s, dealer)))

    @work
    async def _ask(self, title: str, text: str, new_game: Callable[[str], NewGame]) -> None:
        question = TypeIn(
            title, text, lambda typed: play.check(self.owner.session, new_game(typed))
        )
        if (typed := await self.app.push_screen_wait(question)) is not None:
            self._sit(new_game(typed))
