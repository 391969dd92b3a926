"""Records into the play history: all of them, or none."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from crib.career.record import Summary, add_summary, summarise
from crib.core.actions import Deal
from crib.core.errors import CribError
from crib.notation.files import Line
from crib.notation.record import IN_PLAY, GameRecord, Heading, RecordError, on_line
from crib.notation.record_reader import read_records
from crib.notation.text import MAX_NAME
from crib.players.roster import OPPONENTS, opponent_named
from crib.records.matches import require_place
from crib.records.replay import checked_moves, id_of, outline
from crib.storage import games
from crib.storage.database import Database
from crib.storage.games import Status, StoredGame

MAX_BYTES = 128_000_000
"""Room for 20,000 games, even in UTF-16."""


class ImportRefusedError(CribError):
    """A file with a fault in it, none of which has been imported."""


@dataclass(frozen=True, slots=True)
class Imported:
    added: tuple[int, ...]
    """The numbers of the new games."""
    known: int
    in_play: int
    """Games that were left out because they are still being played."""

    def as_json(self) -> dict[str, Any]:
        return {"added": list(self.added), "known": self.known, "in_play": self.in_play}


class _Checked(NamedTuple):
    """A game that is ready to store, in little enough memory to keep a career of them."""

    line: int
    game: StoredGame
    actions: str
    summary: Summary
    outline: bytes


def import_lines(db: Database, lines: Iterable[Line], name: str, player: str) -> Imported:
    """Import a file called `name`. `player` is the name for a game that gives none."""
    try:
        return _import(db, lines, name, player)
    except RecordError as error:
        raise ImportRefusedError(f"{name}, {error} (nothing was imported)") from error


def _import(db: Database, lines: Iterable[Line], name: str, player: str) -> Imported:
    new: dict[str, _Checked] = {}
    firsts: dict[tuple[str, str, str], Summary] = {}
    known = in_play = 0
    now = games.now()
    people = {n.casefold(): n for n in games.opponent_names(db) if n not in OPPONENTS}
    # Nothing is locked until every game has been checked, so other windows can play on.
    for record in read_records(lines, player):
        if record.heading.status == IN_PLAY:
            in_play += 1
            continue
        checked = _check(record, people, now)
        stored = games.game_with_uid(db, checked.game.uid)
        if stored and stored.status is Status.PLAYING:
            in_play += 1
        elif stored:
            moves = [(move.action, step) for move, step in games.load_moves(db, stored)]
            _require_same(checked, outline(stored.seat, moves), f"game {stored.id}")
            known += 1
        elif earlier := new.get(checked.game.uid):
            _require_same(checked, earlier.outline, f"the game at line {earlier.line}")
            known += 1
        else:
            new[checked.game.uid] = _pooled(checked, firsts)
    if not (new or known or in_play):
        raise ImportRefusedError(f"there is no game in {name}")
    return Imported(_store(db, new.values()), known, in_play)


def _pooled(checked: _Checked, firsts: dict[tuple[str, str, str], Summary]) -> _Checked:
    """The first game of each pairing carries the totals of all, so they are written only once."""
    game, summary = checked.game, checked.summary
    first = firsts.setdefault((game.player, game.opponent, game.table), summary)
    if first is summary:
        return checked
    first.amounts.update(summary.amounts)
    return checked._replace(summary=summary._replace(amounts=Counter()))


def _check(record: GameRecord, people: dict[str, str], now: datetime) -> _Checked:
    heading = record.heading
    with on_line(record.line):
        opponent = _opponent(heading, people)
    moves = checked_moves(record)
    started = heading.started or heading.ended or now
    game = StoredGame(
        id=0,
        uid=heading.uid or id_of(heading.player, heading.seat, moves),
        player=heading.player,
        opponent=opponent,
        table=heading.table,
        counting=heading.counting,
        seat=heading.seat,
        seed=heading.seed,
        started=started,
        ended=heading.ended or started,
        status=Status(heading.status),
        assisted=heading.assisted,
        match=heading.match,
        replay=heading.replay,
    )
    actions = [action for action, _ in moves]
    events = [event for _, (_, events) in moves for event in events]
    summary = summarise(game, events, [action for action in actions if isinstance(action, Deal)])
    digest = outline(game.seat, moves)
    return _Checked(record.line, game, games.pack_actions(actions), summary, digest)


def _opponent(heading: Heading, people: dict[str, str]) -> str:
    """The computer's names are in lower case, so a person's never is, whatever joins the roster."""
    if heading.computer:
        return opponent_named(heading.opponent)
    name = heading.opponent
    if name.casefold() in OPPONENTS:
        name = f"{name.capitalize()} (person)"
    return people.setdefault(name.casefold(), (name[0].upper() + name[1:])[:MAX_NAME])


def _require_same(checked: _Checked, other: bytes, where: str) -> None:
    if checked.outline != other:
        cause = f"this is {where} with different moves: take it out, or give it an Id of its own"
        raise RecordError(checked.line, cause)


def _store(db: Database, new: Iterable[_Checked]) -> tuple[int, ...]:
    added = []
    with db.transaction():
        for checked in new:
            if games.game_with_uid(db, checked.game.uid):
                raise RecordError(
                    checked.line, "another window has just added this game; try again"
                )
            with on_line(checked.line):
                require_place(db, checked.game)
            stored = games.add_ended_game(db, checked.game, checked.actions)
            add_summary(db, stored, checked.summary)
            added.append(stored.id)
    return tuple(added)
