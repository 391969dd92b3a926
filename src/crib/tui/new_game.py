"""Choosing what to play, and with whom."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import ClassVar

from textual import work
from textual.binding import BindingType

from crib.api import play
from crib.core.rules import TABLES
from crib.features.new_game.choices import Choices
from crib.features.new_game.leaving import COST_OF_LEAVING
from crib.features.new_game.ways import (
    Challenge,
    Duplicate,
    Fresh,
    NextOfMatch,
    PlayOn,
    Resume,
    Way,
)
from crib.features.play_on.start import FromPosition, FromScore
from crib.table.people import namesake_warning, person_meant
from crib.table.settings import COUNTING, MATCH, OPPONENT, TABLE
from crib.tui.dialogs import Choose, TypeIn, confirm
from crib.tui.owner import ScreenOwner
from crib.tui.screen import SitDown, letter
from crib.tui.settings import Form, FormRow

_PLACES = {2: ("Opposite",), 3: ("Left", "Right"), 4: ("Left", "Partner", "Right")}
_REMEMBERED = "This is remembered for your later games too."
_APART = "\nThat game stays out of your career."


class NewGamePage(Form):
    BINDINGS: ClassVar[list[BindingType]] = [letter("s", "start", "Start")]
    keys = (*Form.keys, ("left", "Change"), ("right", "Change"))

    def __init__(self, owner: ScreenOwner) -> None:
        super().__init__(owner, "New game")
        self._names = [""] * max(map(len, _PLACES.values()))
        """Going left. An empty name is the computer's seat."""
        self._hints = False

    @property
    def _choices(self) -> Choices:
        company = tuple(self._names[: len(self._places)])
        return Choices(company=company, hints=self._hints) if any(company) else Choices()

    @property
    def _places(self) -> tuple[str, ...]:
        return _PLACES[TABLES[self.owner.settings[TABLE]].seats]

    def rows(self) -> Iterator[FormRow | None]:
        yield FormRow(
            "Start",
            "a new game, as set out below",
            "Any unfinished games will wait for you.",
            self.action_start,
        )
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
        if self._choices.company:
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
            for match in play.between_games(self.owner.session):
                go_on = partial(self._sit, NextOfMatch(match.game))
                yield FormRow("Go on", match.words, match.words, go_on)
                yield FormRow("Leave", "that match", COST_OF_LEAVING, partial(self._leave, match))

    def _unfinished_row(self, game: play.About) -> FormRow:
        words = f"game {game.number}: {game.company}"
        if not game.counts:
            words += ", from a position"
        take_up = partial(self._sit, Resume(game.number))
        return FormRow("Take up", words, " ".join([f"{game.aim}.", *game.occasion]), take_up)

    @work
    async def _leave(self, match: play.BetweenGames) -> None:
        if await confirm(
            self.app, "Leave the match?", COST_OF_LEAVING, "Keep it", "Leave the match"
        ):
            with self.trying():
                self.notify(play.leave_match(self.owner.session, match.game), markup=False)
            self.fill()

    def _seat(self, at: int, name: str) -> None:
        home, names = self.owner.home, [*self._names]
        names[at] = person_meant(home.db, name).name if name else ""
        play.check(self.owner.session, Fresh(Choices(company=tuple(names[: len(self._places)]))))
        self._names = names
        if name and (warning := namesake_warning(home.db, name)):
            self.notify(warning, markup=False, severity="warning", timeout=15)

    def _allow(self, hints: str) -> None:
        self._hints = hints == "on"

    def _sit(self, way: Way) -> None:
        self.post_message(SitDown(self.owner.session, way))

    def action_start(self) -> None:
        self._sit(Fresh(self._choices))

    def _duplicate(self) -> None:
        self._sit(Duplicate(self._choices))

    def _code(self) -> None:
        text = "Type or paste your friend's code."
        self._ask("A challenge", text, lambda typed: Challenge(self._choices, typed))

    def _position(self) -> None:
        text = "Type or paste the position's ID."
        self._ask("Play on", text, lambda typed: PlayOn(self._choices, FromPosition(typed)))

    @work
    async def _scores(self) -> None:
        question = Choose("Whose crib is it?", "", [("Mine", True), ("Theirs", False)])
        if (dealer := await self.app.push_screen_wait(question)) is not None:
            text = "Type the scores, yours first, as 95-102."
            self._ask("Play on", text, lambda s: PlayOn(self._choices, FromScore(s, dealer)))

    @work
    async def _ask(self, title: str, text: str, way: Callable[[str], Way]) -> None:
        question = TypeIn(title, text, lambda typed: play.check(self.owner.session, way(typed)))
        if (typed := await self.app.push_screen_wait(question)) is not None:
            self._sit(way(typed))
