"""Listing, exporting and importing games, for any front end."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from crib.core.events import DealEnded
from crib.features.records.exporting import export_game
from crib.features.records.format.lines import how_many
from crib.features.records.importing import (
    AS_WRITTEN,
    ImportChoices,
    Imported,
    ReadFile,
    import_file,
    read_file,
)
from crib.features.records.listing import ListedGame
from crib.notation.files import Line, decoded, lines_of
from crib.storage.careers import result_of, results_by_seat
from crib.storage.database import DamagedFileError
from crib.storage.games import (
    NoSuchGameError,
    game_numbers,
    games_from_positions,
    games_from_the_start,
    latest_games_from_the_start,
    numbered_game,
    player_games_from_the_start,
)
from crib.storage.moves import events_of, load_moves
from crib.storage.scope import scope_of
from crib.storage.stored_game import Status, StoredGame
from crib.table.session import Session
from crib.table.work import Work, finish


class Records:
    """The player's games or everyone's, less any that were played on from a position."""

    def __init__(self, session: Session, everyone: bool = False) -> None:
        self._db, self._person, self._everyone = session.db, session.person, everyone
        self.on_progress: Callable[[int, int], None] = lambda line, lines: None
        """Told how far an import has got, since a career takes a minute."""
        self.unreadable: list[int] = []
        """The numbers of the damaged games that `export_all` has left out."""

    def games(self) -> list[ListedGame]:
        """Return the games with their results, in the order of their numbers."""
        scope = None if self._everyone else scope_of(self._db, self._person)
        results = results_by_seat(self._db, scope)
        return [ListedGame(game, results.get((game.id, game.seat))) for game in self._stored()]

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
        found = [game for game in self._stored() if number in (None, game.id)]
        if not found:
            if number in [game.id for game in games_from_positions(self._db)]:
                raise NoSuchGameError(f"game {number} began from a position, so it has no record")
            missing = "are no games yet" if number is None else f"is no game {number}"
            raise NoSuchGameError(f"there {missing}")
        latest = max(
            found, key=lambda game: (bool(game.ended), game.ended or game.started, game.id)
        )
        return export_game(self._db, latest)

    def export_all(self) -> Iterator[str]:
        """Yield the pieces of one file, a game at a time. Any that is damaged is `unreadable`."""
        texts = []  # The file begins with how many games it holds, so all are read first.
        for game in self._readable():
            try:
                texts.append(export_game(self._db, game))
            except DamagedFileError:
                self.unreadable.append(game.id)
        for at, text in enumerate(texts):
            if at > 0:
                yield "\n\n" + text
            elif len(texts) > 1:
                yield text.replace("\n", f"\n{how_many(len(texts))}\n", 1)
            else:
                yield text
        for number in sorted(self.unreadable):
            yield f"\n# Game {number} is damaged, and is left out.\n"

    def _readable(self) -> list[StoredGame]:
        """Return the games whose headings can be read, and note the rest as `unreadable`."""
        with suppress(DamagedFileError):
            return self._stored()
        found = []
        for number in game_numbers(self._db):
            try:
                found.append(numbered_game(self._db, number))
            except (DamagedFileError, NoSuchGameError):
                self.unreadable.append(number)
        if not self._everyone:
            found = [
                g.for_person(self._person) for g in found if g.seat_of(self._person) is not None
            ]
        return [game for game in found if game.setup.scores is None]

    def import_bytes(
        self, data: bytes, name: str = "the file", choices: ImportChoices = AS_WRITTEN
    ) -> Imported:
        """Import the games of a file. One that names no player is this player's."""
        return finish(import_file(self._db, finish(self.read_bytes(data, name, choices))))

    def read_bytes(self, data: bytes, name: str, choices: ImportChoices) -> Work[ReadFile]:
        """Return what importing a file would do. Nothing is stored."""
        lines = self._watched(decoded(data, name), name)
        return read_file(self._db, lines, name, self._person, choices)

    def _watched(self, text: str, name: str) -> Iterator[Line]:
        lines = text.count("\n") + 1
        for read, line in enumerate(lines_of(text, name)):
            if read % 1000 == 0:
                self.on_progress(line.number, lines)
            yield line

    def has_a_finished_deal(self, game: StoredGame) -> bool:
        try:
            return any(isinstance(e, DealEnded) for e in events_of(load_moves(self._db, game)))
        except DamagedFileError:  # It must still be listed, so that it can be deleted.
            return False

    def _stored(self) -> list[StoredGame]:
        if self._everyone:
            return games_from_the_start(self._db)
        return player_games_from_the_start(self._db, self._person)
