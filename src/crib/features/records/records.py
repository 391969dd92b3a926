"""Listing, exporting and importing games, for any front end."""

from collections.abc import Callable, Generator, Iterator
from contextlib import suppress

from crib.core.events import DealEnded
from crib.features.records.exporting import Export, export_game
from crib.features.records.importing import (
    AS_WRITTEN,
    ImportChoices,
    Imported,
    ReadFile,
    import_file,
    read_file,
)
from crib.features.records.listing import ListedGame
from crib.notation.files import Chunks, Line, TextLines, chunks_of
from crib.storage.careers import result_of
from crib.storage.database import DamagedFileError
from crib.storage.games import (
    NoSuchGameError,
    game_numbers,
    games_numbered,
    get_game,
    last_to_end,
    latest_games_from_the_start,
    numbered_game,
    numbers_from_the_start,
)
from crib.storage.moves import events_of, load_moves
from crib.storage.people import Person
from crib.storage.stored_game import Status, StoredGame
from crib.table.session import Session
from crib.table.work import Work, finish

FEWEST_LINES_FOR_CORES = 15_000
"""A smaller file is checked before other processes could have started."""
_BEYOND_EVERY_NUMBER = 2**63


class Records:
    """The player's games or everyone's, less any that were played on from a position."""

    def __init__(
        self, session: Session, everyone: bool = False, *, on_all_cores: bool = False
    ) -> None:
        """With `on_all_cores`, a big import or export is shared among processes."""
        self._on_all_cores = on_all_cores
        self._db, self._person, self._everyone = session.db, session.person, everyone
        self.on_progress: Callable[[int, int], None] = lambda line, lines: None
        """Told how far an import has got, since a career takes a minute."""
        self.unreadable: list[int] = []
        """The numbers of the damaged games that `export_all` has left out."""

    def games(self) -> list[ListedGame]:
        """Return the games with their results, in the order of their numbers."""
        return list(self.each_game())

    def each_game(self) -> Iterator[ListedGame]:
        """Yield the same, reading only a few at a time."""
        numbers = numbers_from_the_start(self._db, self._whose)
        for game in games_numbered(self._db, self._whose, numbers):
            yield ListedGame(game, result_of(self._db, game.id, game.seat))

    def latest(self, before: int | None, limit: int) -> list[ListedGame]:
        """Return the newest games below any number that is given, without reading the rest."""
        person = None if self._everyone else self._person
        games = latest_games_from_the_start(self._db, person, before, limit)
        return [ListedGame(game, result_of(self._db, game.id, game.seat)) for game in games]

    def numbered(self, number: int) -> ListedGame:
        """Return a game from the player's side."""
        game = numbered_game(self._db, number).for_person(self._person)
        return ListedGame(game, result_of(self._db, game.id, game.seat))

    def offers(self, listed: ListedGame) -> list[str]:
        """Return what can be done with a game and not be refused, besides export and deletion."""
        game = listed.game
        finished = game.status is Status.FINISHED
        offered = {
            "review": (finished and listed.dealt) or self.has_a_finished_deal(game),
            "decks": listed.dealt,
            "duplicate": listed.dealt and finished and not game.setup.from_position,
            "scorecard": game.match is not None,
            "correct": not listed.dealt,
        }
        return [name for name in offered if offered[name]]

    def export(self, number: int | None = None) -> str:
        """Return one game's record: by default the latest to end or else the one in play."""
        game = last_to_end(self._db, self._whose) if number is None else self._with_record(number)
        if game is None:
            missing = "are no games yet" if number is None else f"is no game {number}"
            raise NoSuchGameError(f"there {missing}")
        return export_game(self._db, game if self._everyone else game.for_person(self._person))

    def _with_record(self, number: int) -> StoredGame | None:
        game = get_game(self._db, number) if 0 < number < _BEYOND_EVERY_NUMBER else None
        if game and game.setup.scores is not None:
            raise NoSuchGameError(f"game {number} began from a position, so it has no record")
        return game if game and self._is_listed(game) else None

    def export_all(self) -> Generator[str, None, None]:
        """Yield the pieces of one file, a game at a time. Any that is damaged is `unreadable`."""
        export = Export(self._db, self._numbers(), self._whose)
        self.unreadable = export.unreadable
        return export.pieces(on_all_cores=self._on_all_cores)

    def _numbers(self) -> list[int]:
        """Return the games' numbers, with that of any game too damaged to say whose it is."""
        with suppress(DamagedFileError):
            return numbers_from_the_start(self._db, self._whose)
        found = []
        for number in game_numbers(self._db):
            with suppress(DamagedFileError, NoSuchGameError):
                if not self._is_listed(numbered_game(self._db, number)):
                    continue
            found.append(number)
        return found

    @property
    def _whose(self) -> Person | None:
        return None if self._everyone else self._person

    def _is_listed(self, game: StoredGame) -> bool:
        is_theirs = self._everyone or game.seat_of(self._person) is not None
        return is_theirs and game.setup.scores is None

    def import_bytes(
        self, data: bytes, name: str = "the file", choices: ImportChoices = AS_WRITTEN
    ) -> Imported:
        """Import the games of a file. One that names no player is this player's."""
        return finish(import_file(self._db, finish(self.read_bytes(data, name, choices))))

    def read_bytes(self, data: bytes | Chunks, name: str, choices: ImportChoices) -> Work[ReadFile]:
        """Return what importing a file would do. Nothing is stored."""
        text = TextLines(chunks_of(data), name)
        lines, is_big = self._watched(text), text.count >= FEWEST_LINES_FOR_CORES
        on_all_cores = self._on_all_cores and is_big
        return read_file(self._db, lines, name, self._person, choices, on_all_cores=on_all_cores)

    def _watched(self, text: TextLines) -> Iterator[Line]:
        for read, line in enumerate(text):
            if read % 1000 == 0:
                self.on_progress(line.number, text.count)
            yield line

    def has_a_finished_deal(self, game: StoredGame) -> bool:
        try:
            return any(isinstance(e, DealEnded) for e in events_of(load_moves(self._db, game)))
        except DamagedFileError:  # It must still be listed, so that it can be deleted.
            return False
