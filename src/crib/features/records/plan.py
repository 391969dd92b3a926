"""What an import would do with each game of a file."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from crib.core.match import Place
from crib.features.records.format.record import RecordError
from crib.features.records.identity import (
    fingerprint,
    second_game_id,
)
from crib.features.records.known_results import KnownResults, Twin
from crib.features.records.late_scores import LateRecord
from crib.features.records.storing import ReadyGame
from crib.storage.database import Database
from crib.storage.stored_game import StoredGame
from crib.table.work import Work


class KnownGame(NamedTuple):
    """A game of the file that is here already, or was until it was deleted."""

    ready: ReadyGame
    twin: Twin | None
    """None if it was deleted."""
    may_be_another: bool = False
    """Whether it is known only by its result, which a second game could have had too."""
    anyway: bool = False
    """Whether it is to be added all the same."""
    added_before: bool = False
    """Whether an import of this very file has added it all the same."""

    @property
    def gives_score(self) -> bool:
        """Whether its twin has no score, and so is to gain this one."""
        return bool(self.twin and self.twin.unscored and not self.anyway)

    @property
    def gives_cards(self) -> bool:
        """Whether its twin is only a result, and so is to gain these cards."""
        return bool(self.twin and self.twin.without_cards and not self.anyway)

    @property
    def updates_a_game(self) -> bool:
        """Whether a twin that gains either was here before the file."""
        was_here = self.twin is not None and self.twin.number is not None
        return was_here and (self.gives_score or self.gives_cards)


@dataclass
class ImportPlan:
    """What an import would do."""

    new: list[ReadyGame] = field(default_factory=list)
    versions: list[ReadyGame] = field(default_factory=list)
    """Further versions of games, which add no game but may bring one up to date."""
    later: int = 0
    """How many of those go further than the game here, or correct it."""
    known: list[KnownGame] = field(default_factory=list)
    in_play: list[int] = field(default_factory=list)
    """The lines of the games that are left out because they are still being played."""
    titles: list[int] = field(default_factory=list)
    """The lines that were passed over as titles."""
    places: dict[Place, StoredGame] = field(default_factory=dict)
    """The game here for each place in a match, as the file names them."""
    uids: list[str] = field(default_factory=list)
    """The id of each game in the file."""
    lookalikes: int = 0
    """How many of a sheet's new rows look like games here, if that is worth a question."""

    @property
    def scores(self) -> list[LateRecord]:
        """The scores that games with none are to gain."""
        giving = (each for each in self.known if each.gives_score)
        return [LateRecord(each.ready, each.twin.unscored) for each in giving if each.twin]

    @property
    def cards(self) -> list[LateRecord]:
        """The cards that bare results are to gain."""
        giving = (each for each in self.known if each.gives_cards)
        return [LateRecord(each.ready, each.twin.without_cards) for each in giving if each.twin]

    @property
    def updated(self) -> int:
        """How many games here would be brought up to date."""
        return self.later + sum(each.updates_a_game for each in self.known)


def add_anyway(db: Database, plan: ImportPlan, lines: Iterable[int]) -> Work[None]:
    """Plan to add the known results on some lines after all, unless this file has done so."""
    wanted, here, file = set(lines), KnownResults(db), fingerprint(plan.uids)
    for at, known in enumerate(plan.known):
        yield
        ready = known.ready
        if not known.may_be_another:
            if ready.line in wanted:
                cause = "its cards or its Id show that this game is here, so it cannot be added"
                raise RecordError(ready.line, cause)
            continue
        # Cards tell a game from any other, so a record that has them keeps its id.
        uid = ready.game.uid if known.gives_cards else second_game_id(ready.game.uid, file)
        if twin := here.with_id(uid):
            plan.known[at] = known._replace(twin=twin, added_before=True)
        elif ready.line in wanted:
            plan.known[at] = known._replace(anyway=True)
            plan.new.append(ready._replace(game=replace(ready.game, uid=uid)))
    plan.new.sort(key=lambda ready: ready.line)
