"""Listing, exporting and importing games, for any front end."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from crib.core.errors import CribError
from crib.live.session import DEFAULT_NAME
from crib.notation.files import Line, file_name, lines_of, read_lines
from crib.notation.text import clean_name
from crib.records.exporting import export_game
from crib.records.importing import MAX_BYTES, Imported, import_lines
from crib.records.listing import Listed
from crib.storage import games
from crib.storage.database import Database
from crib.storage.games import StoredGame
from crib.storage.results import Result
from crib.storage.settings import get_setting

LARGEST_IMPORT = MAX_BYTES


class NoSuchGameError(CribError):
    """A game or a player that the play history does not hold."""


class Records:
    """With a `player`, only their games; and imported games that name nobody are theirs."""

    def __init__(self, db: Database, player: str | None = None) -> None:
        self._db = db
        self._player = None if player is None else clean_name(player)
        self.on_progress: Callable[[int], None] = lambda line: None
        """Told every thousandth line that an import reaches, since a career takes minutes."""

    def games(self) -> list[Listed]:
        """In the order of their numbers."""
        stored = self._stored()
        results = {game: Result(*row) for game, row in games.final_scores(self._db).items()}
        return [Listed.of(game, results.get(game.id)) for game in stored]

    def export(self, number: int | None = None) -> str:
        """One game: by default the latest to end or, failing that, the one in play."""
        found = [game for game in self._stored() if number in (None, game.id)]
        if not found:
            missing = "are no games yet" if number is None else f"is no game {number}"
            raise NoSuchGameError(f"there {missing}")
        latest = max(
            found, key=lambda game: (bool(game.ended), game.ended or game.started, game.id)
        )
        return export_game(self._db, latest)

    def export_all(self) -> Iterator[str]:
        """The pieces of one file, a game at a time."""
        for at, game in enumerate(self._stored()):
            yield ("\n\n" if at else "") + export_game(self._db, game)

    def import_file(self, source: str | Path) -> Imported:
        """`source` is a path, or `-` for standard input."""
        return self._import(read_lines(source, max_bytes=MAX_BYTES), file_name(source))

    def import_bytes(self, data: bytes, name: str = "the file") -> Imported:
        return self._import(lines_of(data, name, max_bytes=MAX_BYTES), name)

    def _import(self, lines: Iterable[Line], name: str) -> Imported:
        player = self._player or get_setting(self._db, "player") or DEFAULT_NAME
        return import_lines(self._db, self._watched(lines), name, player)

    def _watched(self, lines: Iterable[Line]) -> Iterator[Line]:
        for read, line in enumerate(lines, 1):
            if read % 1000 == 0:
                self.on_progress(line.number)
            yield line

    def _stored(self) -> list[StoredGame]:
        if self._player is None:
            return games.find_games(self._db, "TRUE ORDER BY games.id")
        if (player := games.player_id(self._db, self._player)) is None:
            raise NoSuchGameError(f"there is no player called {self._player}")
        return games.find_games(self._db, "player = ? ORDER BY games.id", player)
