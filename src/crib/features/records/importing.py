"""Records into the play history: all of them, or none."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from typing import Any, NamedTuple

from crib.core.actions import Deal
from crib.core.errors import CribError
from crib.core.setup import Setup
from crib.features.career.summary import Summary, add_summary, summarise
from crib.features.records.format.reader import read_records
from crib.features.records.format.record import IN_PLAY, GameRecord, RecordError, on_line
from crib.features.records.identity import KnownResults, id_by_plays, id_of, name_undated, outline
from crib.features.records.replay import checked_moves
from crib.features.records.sheets.sheet import Sheet, sheet_or_lines
from crib.notation.actions import pack_actions
from crib.notation.files import Line
from crib.notation.text import MAX_NAME
from crib.players.roster import OPPONENTS, opponent_named
from crib.storage import games
from crib.storage.database import Database
from crib.storage.games import Seat, SeatKind, Status, StoredGame
from crib.storage.moves import load_moves
from crib.storage.people import player_names
from crib.text.words import capital


class Imported(NamedTuple):
    added: tuple[int, ...]
    """The numbers of the new games."""
    known: int
    in_play: int
    """Games that were left out because they are still being played."""
    players: tuple[str, ...] = ()
    """Whose careers the new games joined."""
    notes: tuple[str, ...] = ()
    """What was passed over."""

    def as_json(self) -> dict[str, Any]:
        counts = {"added": list(self.added), "known": self.known, "in_play": self.in_play}
        return counts | {"notes": list(self.notes)}


class ReadyGame(NamedTuple):
    """A game that is ready to store, in little enough memory to keep a career of them."""

    line: int
    game: StoredGame
    actions: str
    summaries: list[Summary]
    """For each player."""
    outline: bytes
    older_id: str
    """What the first release would have called it."""


def import_lines(db: Database, lines: Iterable[Line], name: str, player: str) -> Imported:
    """Import a file called `name`. `player` is the name for a game that gives none."""
    found = sheet_or_lines(lines, player, player_names(db))
    if isinstance(found, Sheet):
        name_undated(db, found.games)
        imported = import_records(db, found.games, found.notes)
    else:
        imported = import_records(db, read_records(found, player))
    if not (imported.added or imported.known or imported.in_play):
        raise CribError(f"there is no game in {name}")
    return imported


def import_records(
    db: Database, records: Iterable[GameRecord], notes: Iterable[str] = ()
) -> Imported:
    new: dict[str, ReadyGame] = {}
    firsts: dict[tuple[str, str, str], Summary] = {}
    known = in_play = 0
    titles: list[int] = []
    now, visitors, results = games.now(), visitor_spellings(db), KnownResults(db)
    # Nothing is locked until every game has been checked, so other windows can play on.
    for record in records:
        titles += record.titles
        if record.headers.status == IN_PLAY:
            in_play += 1
            continue
        checked = _check(record, visitors, now)
        if not (record.deals or record.headers.uid):
            checked = checked._replace(
                game=replace(checked.game, uid=results.issue_id(checked.game.uid))
            )
            mine = checked.summaries[list(checked.game.players).index(checked.game.seat)]
            if record.headers.started and results.take(checked.game, mine.result):
                known += 1
                continue
        stored = games.game_with_uid(db, checked.game.uid) or _under_older_id(db, record, checked)
        if stored and stored.status is Status.PLAYING:
            in_play += 1
        elif stored:
            _require_same(checked, _stored_outline(db, stored, checked), f"game {stored.id}")
            known += 1
        elif earlier := new.get(checked.game.uid):
            _require_same(checked, earlier.outline, f"the game at line {earlier.line}")
            known += 1
        else:
            new[checked.game.uid] = _pool_totals(checked, firsts)
    players = sorted({name for each in new.values() for name in each.game.players.values()})
    if titles:
        lines = ", ".join(map(str, titles[:5]))
        if len(titles) > 5:
            lines += " and others"
        notes = [*notes, f"Taken for a title, and left out: line {lines}."]
    return Imported(store(db, new.values()), known, in_play, tuple(players), tuple(notes))


def _stored_outline(db: Database, stored: StoredGame, checked: ReadyGame) -> bytes:
    seat = stored.for_player(checked.game.player).seat
    if len(checked.game.players) > 1 and stored.seat_of(checked.game.player) is None:
        seat = checked.game.seat  # They have been renamed or removed since.
    return outline(
        seat, [(move.action, (move.game, move.events)) for move in load_moves(db, stored)]
    )


def _under_older_id(db: Database, record: GameRecord, checked: ReadyGame) -> StoredGame | None:
    """Return the game if it is stored under the id that the first release gave it.

    That id was shared by short games that were not the same, so the rest must agree too.
    """
    game = checked.game
    stored = games.game_with_uid(db, checked.older_id) if checked.older_id != game.uid else None
    if stored and stored.for_player(game.player).opponent == game.opponent:
        same_day = not record.headers.started or stored.started == game.started
        if same_day and _stored_outline(db, stored, checked) == checked.outline:
            return stored
    return None


def checked_in_place_of(db: Database, old: StoredGame, lines: Iterable[Line]) -> ReadyGame:
    """Return the one game of a record, under an old game's number.

    It inherits a player and a date.
    """
    records = list(read_records(lines, old.player))
    if not records:
        raise CribError("that record has no game in it")
    record, *more = records
    if more:
        raise RecordError(more[0].line, "a second game begins here, and only one can be corrected")
    if record.headers.status == IN_PLAY:
        raise RecordError(record.line, "a game must be finished or abandoned, not in play")
    visitors = visitor_spellings(db, apart_from=old.id)
    checked = _check(record, visitors, old.started)
    game = replace(checked.game, id=old.id)
    if (twin := games.game_with_uid(db, game.uid)) and twin.id != old.id:
        raise RecordError(record.line, f"this game is already here, as game {twin.id}")
    with on_line(record.line):
        for mine in game.for_each_player():
            require_place(db, mine)
    return checked._replace(game=game)


def visitor_spellings(db: Database, apart_from: int = 0) -> dict[str, str]:
    """Return the first spelling of each visitor's name, by its folded name."""
    query = "SELECT DISTINCT name FROM seats WHERE kind = 'visitor' AND game != ?"
    return {name.casefold(): name for (name,) in db.query(query, apart_from)}


def visitor_named(name: str, spellings: dict[str, str]) -> Seat:
    """Return a visitor's seat, and add their name to `spellings` if it is new."""
    if name.casefold() in OPPONENTS:
        name = f"{name.capitalize()} (person)"
    return Seat(spellings.setdefault(name.casefold(), capital(name)[:MAX_NAME]), SeatKind.VISITOR)


def _pool_totals(checked: ReadyGame, firsts: dict[tuple[str, str, str], Summary]) -> ReadyGame:
    """Move a game's totals to the first game of its pairing, so they are written only once."""
    for at, game in enumerate(checked.game.for_each_player()):
        summary = checked.summaries[at]
        first = firsts.setdefault((game.player, game.opponent, game.table), summary)
        if first is not summary:
            first.amounts.update(summary.amounts)
            checked.summaries[at] = summary._replace(amounts=Counter())
    return checked


def _check(record: GameRecord, visitors: dict[str, str], now: datetime) -> ReadyGame:
    headers = record.headers
    with on_line(record.line):
        seats = tuple(_seat(key, name, visitors) for key, name in headers.sitters)
    moves, status = checked_moves(record)
    started = headers.started or headers.ended or now
    # It is known by the same player's side, whichever seat is written first.
    players = [(s.name.casefold(), at) for at, s in enumerate(seats) if s.kind is SeatKind.PLAYER]
    _, seat = min(players)
    game = StoredGame(
        setup=Setup(
            table=headers.table, counting=headers.counting, seed=headers.seed, replay=headers.replay
        ),
        seats=seats,
        seat=seat,
        uid=headers.uid or "",
        started=started,
        ended=headers.ended or started,
        status=Status(status),
        assisted=headers.assisted,
        hints=len(players) == 1,
        match=headers.match,
    )
    older_id = headers.uid or id_by_plays(game, moves)
    if not headers.uid:
        game = replace(game, uid=id_of(game, moves, dated=bool(headers.started)))
    actions = [action for action, _ in moves]
    events = [event for _, (_, events) in moves for event in events]
    deals = [action for action in actions if isinstance(action, Deal)]
    summaries = [summarise(mine, events, deals) for mine in game.for_each_player()]
    return ReadyGame(
        record.line, game, pack_actions(actions), summaries, outline(seat, moves), older_id
    )


def _seat(key: str, name: str, visitors: dict[str, str]) -> Seat:
    if key == "opponent":
        return visitor_named(name, visitors)
    return Seat(name) if key == "player" else Seat(opponent_named(name), SeatKind.COMPUTER)


def _require_same(checked: ReadyGame, other: bytes, where: str) -> None:
    if checked.outline != other:
        cause = f"this is {where} with different moves: take it out, or give it an Id of its own"
        raise RecordError(checked.line, cause)


def store(db: Database, new: Iterable[ReadyGame]) -> tuple[int, ...]:
    """Store checked games with their part in careers, all or none, and return their numbers."""
    added = []
    with db.transaction():
        for checked in new:
            if games.game_with_uid(db, checked.game.uid):
                raise RecordError(
                    checked.line, "another window has just added this game; try again"
                )
            with on_line(checked.line):
                for mine in checked.game.for_each_player():
                    require_place(db, mine)
            stored = games.add_game(db, checked.game, checked.actions)
            for mine, summary in zip(stored.for_each_player(), checked.summaries, strict=True):
                add_summary(db, mine, summary)
            added.append(stored.id)
    return tuple(added)


def require_place(db: Database, game: StoredGame) -> None:
    """Refuse a game that cannot belong to its player's match of that name."""
    if (place := game.match) is None:
        return
    for other in games.match_games(db, game.player, place.uid):
        if other.id == game.id:
            continue
        if other.match and other.match.game == place.game:
            raise CribError(f"the match {place.uid} already has a game {place.game}")
        if _terms(other) != _terms(game):
            raise CribError(
                f"the match {place.uid} has another length, table, seat or kind of opponent;"
                " give this one a name of its own"
            )


def _terms(game: StoredGame) -> object:
    players = {at: name.casefold() for at, name in game.players.items()}
    length = game.match.length if game.match else None
    return length, game.table, players, game.against_computer
