"""One sitting at the table: the data files, the player, and one game after another."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Self

from crib.core.errors import CribError
from crib.core.match import Length
from crib.core.rules import rules_for
from crib.core.shuffle import derive_seed, new_seed
from crib.live import next_game
from crib.live.analyst import Analyst
from crib.live.computer import Computer
from crib.live.game import LiveGame
from crib.live.next_game import FixedCards, Plan, Wish, plan_words
from crib.live.settings import (
    COUNTING,
    OPPONENT,
    SCOUTING,
    TABLE,
    Setting,
    Settings,
    Terms,
    check_at_table,
)
from crib.notation.text import clean_name
from crib.players.roster import OPPONENTS, opponent_named, opponents_at
from crib.storage import games
from crib.storage.database import DamagedFileError, StorageError
from crib.storage.games import Status, StoredGame
from crib.storage.play_history import open_play_history
from crib.storage.settings import get_setting, set_setting

if TYPE_CHECKING:
    from crib.career.career import Career
    from crib.engine.analysis import Engine
    from crib.live.dossier import Dossier
    from crib.live.matches import Matches
    from crib.narration.remarks import RemarkBook
    from crib.narration.story import Story

DEFAULT_NAME = "Player"
SETTLING_SECONDS = 3
"""Analysis left over from an earlier sitting waits this long, to let the table be drawn."""


class Session:
    """`seed` fixes the cards of new games, and `wish` is for `plan`. The rest is remembered."""

    def __init__(
        self,
        folder: Path,
        *,
        player: str | None = None,
        opponent: str | None = None,
        table: str | None = None,
        counting: str | None = None,
        seed: int | None = None,
        wish: Wish | None = None,
    ) -> None:
        player = None if player is None else clean_name(player)
        opponent = None if opponent is None else opponent_named(opponent)
        typed = {TABLE: table, OPPONENT: opponent, COUNTING: counting}
        self._asked_for = {s: s.choice(value) for s, value in typed.items() if value is not None}
        if table is not None:
            self._check_choices(self._asked_for[TABLE])
        self._seed = seed
        self._started = 0
        self._scouting = False
        self._plan: Plan | None = None
        self._notices: list[str] = []
        self.folder = folder
        self.db = open_play_history(folder)
        self.settings = Settings(self.db)
        self._computer = Computer(folder, self._notices.append, self._is_scouting)
        self._analyst = Analyst(self.db)
        self.player = get_setting(self.db, "player")
        """None until someone has given a name."""
        try:
            self._take_options(player, wish)
        except CribError:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._analyst.close()
        self._computer.close()
        self.db.close()

    def on_wait(self, tell: Callable[[str], None]) -> None:
        """Have `tell` called, on the waiting thread, with the reason for any long wait."""
        self._computer.on_wait = tell

    def opponents(self) -> dict[str, str]:
        """Each opponent with a line that is true at the chosen table."""
        lines = opponents_at(rules_for(self.settings[TABLE]))
        return {name: lines.get(name, "Does not play at this table.") for name in OPPONENTS}

    def players(self) -> list[str]:
        return games.player_names(self.db)

    def choose_player(self, name: str) -> None:
        """Seat a player, new or known. Each has their own career and their own unfinished game."""
        with self.db.transaction():
            name = games.add_player(self.db, clean_name(name))
            set_setting(self.db, "player", name)
        self.player = name

    def plan(self, wish: Wish) -> str:
        """Have `open_game` start a match, a duplicate or a challenge. Returns what to say.

        It takes the place of any earlier plan, and lasts for this sitting.
        """
        player = self.player or DEFAULT_NAME
        self._plan = plan = next_game.make_plan(self.db, player, wish)
        if isinstance(plan, Length) and next_game.unfinished_match(self.db, player):
            return f"After this match comes {plan_words(plan)}."
        if games.game_in_play(self.db, player):
            return f"After this game comes {plan_words(plan)}."
        return f"Next comes {plan_words(plan)}."

    def coming_next(self) -> str | None:
        """Between games: what `open_game` would start, unless that is just another game."""
        match = next_game.unfinished_match(self.db, self.player or DEFAULT_NAME)
        if match and not isinstance(self._plan, FixedCards):
            return f"game {match.next_place.game} of the match"
        return plan_words(self._plan) if self._plan else None

    @property
    def matches(self) -> Matches:
        from crib.live.matches import Matches

        return Matches(self.db, self.player or DEFAULT_NAME, self._computer.adviser)

    def open_game(self) -> LiveGame:
        """The player's unfinished game, or else the next of their match, or else a new one."""
        if self.player is None:
            self.choose_player(DEFAULT_NAME)
        assert self.player is not None
        self._catch_up_on_lessons()
        self._analyst.catch_up(self.player, after=SETTLING_SECONDS)
        with self.db.transaction():
            if stored := games.game_in_play(self.db, self.player):
                self._mention_unused_options(stored)
                if self._seed is not None and not self._started:
                    self._notices.append(
                        "Your unfinished game comes first; the seed is for the next."
                    )
            else:
                stored = self._start(self.player)
        self._asked_for = {}
        return LiveGame(self.db, stored, self._computer)

    @property
    def remarks(self) -> RemarkBook:
        from crib.narration.remarks import RemarkBook

        return RemarkBook(self.db)

    @property
    def dossier(self) -> Dossier:
        from crib.live.dossier import Dossier

        return Dossier(self.folder, self.player or DEFAULT_NAME, self._is_scouting(), self.engine)

    def career(self) -> Career:
        from crib.career.career import load_career

        return load_career(self.db, self.player or DEFAULT_NAME)

    def engine(self) -> Engine:
        return self._computer.engine()

    def analyse(self) -> None:
        """Call this when a game ends: it is analysed in the background."""
        self._analyst.catch_up(self.player or DEFAULT_NAME)

    def review(self, number: str | None = None) -> Story:
        """Review a game by its number as typed, or else the one in play or the last."""
        from crib.live import review

        if number:
            game = review.numbered_game(self.db, number)
        else:
            game = review.latest_game(self.db, self.player or DEFAULT_NAME, in_play_first=True)
        return review.review(self.db, game, self._computer.engine)

    def take_notices(self) -> list[str]:
        """What the player should be told apart from the game. Each is returned once."""
        notices = self._notices.copy()
        self._notices.clear()
        return notices

    def _is_scouting(self) -> bool:
        # A fault here is the play history's, and must not be taken for the card history's.
        with suppress(StorageError):
            self._scouting = self.settings[SCOUTING] == "on"
        return self._scouting

    def _take_options(self, player: str | None, wish: Wish | None) -> None:
        """Nothing is stored until all of it has been checked."""
        if wish is not None:
            self._plan = next_game.make_plan(self.db, player or self.player or DEFAULT_NAME, wish)
        fixed = self._plan.deals.table if isinstance(self._plan, FixedCards) else None
        self._check_choices(fixed or self._asked_for.get(TABLE) or self.settings[TABLE])
        if player is not None:
            self.choose_player(player)
        for setting, choice in self._asked_for.items():
            set_setting(self.db, setting.name, choice)
        self._opponent_named = OPPONENT in self._asked_for

    def _start(self, player: str) -> StoredGame:
        db, plan = self.db, self._plan
        if isinstance(plan, FixedCards):
            terms = self._terms(plan.deals.table)
            # The same opponent makes for a fair comparison.
            before = plan.original.opponent if plan.original else None
            if before in opponents_at(rules_for(terms.table)) and not self._opponent_named:
                terms = terms._replace(opponent=before)
            stored = next_game.start_replay(db, player, terms, plan)
        elif match := next_game.unfinished_match(db, player):
            stored = next_game.continue_match(db, match, self._deal())
            self._mention_unused_options(stored)
            return stored
        else:
            length = plan or self.settings.match_length()
            stored = next_game.start_game(db, player, self._terms(), self._deal(), length)
        self._plan, self._opponent_named = None, False
        return stored

    def _terms(self, table: str | None = None) -> Terms:
        terms, notices = self.settings.terms(table)
        self._notices += notices
        return terms

    def _deal(self) -> int:
        self._started += 1
        if self._seed is None:
            return new_seed()
        return self._seed if self._started == 1 else derive_seed(self._seed, str(self._started))

    def _check_choices(self, table: str) -> None:
        for setting, choice in self._asked_for.items():
            check_at_table(table, setting, choice)

    def _mention_unused_options(self, game: StoredGame) -> None:
        what = "match" if game.match else "game"
        in_force: dict[Setting, tuple[str, str]] = {
            OPPONENT: (game.opponent, "against {}"),
            TABLE: (game.table, "at the {} table"),
            COUNTING: (game.counting, "with {} counting"),
        }
        for setting, choice in self._asked_for.items():
            now, words = in_force[setting]
            if choice != now:
                self._notices.append(
                    f"Your unfinished {what} {words.format(now)} comes first; {choice} is next."
                )
        if self._plan:
            what = what if isinstance(self._plan, Length) else "game"
            self._notices.append(
                f"Your unfinished {what} comes first; after it comes {plan_words(self._plan)}."
            )

    def _catch_up_on_lessons(self) -> None:
        """A kill or a fault can come between saving a deal and learning from it."""
        for stored in games.games_to_teach(self.db):
            try:
                saved = games.load_moves(self.db, stored)
            except DamagedFileError:
                continue  # One unreadable old game is no reason to stop play.
            events = [event for _, (_, events) in saved for event in events]
            if not self._computer.learn(stored, events):
                return
            if stored.status is not Status.PLAYING:
                games.mark_taught(self.db, stored)
