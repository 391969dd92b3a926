"""The data folders that the sweep is run on. Each is Ada's, and begins with the same games.

A hundred games are played through the rules and reviewed by the engine. A longer career has those
games again and again, on other days, each with a copy of its true analysis.
"""

import csv
import os
import shutil
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks.timing import run_crib
from crib.api.play import open_home
from crib.core.game import Game
from crib.core.match import Place
from crib.core.setup import Setup
from crib.features.clubs.filing import file_table
from crib.features.clubs.seating import seat_night
from crib.features.clubs.stored import Membership, find_or_make_club, set_membership
from crib.features.clubs.stored_nights import NightTable, find_or_make_night, game_uid, save_tables
from crib.notation.actions import pack_actions
from crib.notation.match import read_length
from crib.players import loop
from crib.players.classic import Classic
from crib.storage.database import Database
from crib.storage.game_changes import add_game
from crib.storage.games import player_games
from crib.storage.moves import events_of, load_moves
from crib.storage.people import Person
from crib.storage.stored_game import Seat, SeatKind, Status, StoredGame, new_uid
from crib.storage.summaries import store_summaries, summarise_game
from crib.storage.summarising import summarise_each

PLAYER, RIVAL, CLUB = "Ada", "Bob", "Peggers"
LAST_DAY = date(2026, 6, 2)
GAMES_A_DAY = 5
_OPPONENTS = (
    Seat("classic", SeatKind.COMPUTER),
    Seat(RIVAL, SeatKind.VISITOR),
    Seat("club", SeatKind.COMPUTER),
    Seat(RIVAL, SeatKind.VISITOR),
    Seat("Cy", SeatKind.VISITOR),
)
_SHEET_ROWS = 50_000
"""Fewer than one import may have."""


class Sizes(NamedTuple):
    games: tuple[int, ...] = (100, 1_000, 10_000)
    results: int = 100_000
    opponents: int = 10_000
    nights: int = 36
    people: int = 40


def build_careers(folder: Path, sizes: Sizes) -> dict[str, Path]:
    """Make the careers that the folder lacks. Return them all by name, the smallest first."""
    played = played_careers(folder, sizes.games)
    smallest = next(iter(played.values()))
    additions: dict[str, Callable[[Path], None]] = {
        f"{sizes.results}-results": partial(_import_results, sizes.results, 1),
        f"{sizes.opponents}-opponents": partial(_import_results, sizes.opponents, sizes.opponents),
        f"{sizes.nights}x{sizes.people}-club": partial(_add_nights, sizes.nights, sizes.people),
    }
    return played | {name: _built(folder / name, smallest, add) for name, add in additions.items()}


def played_careers(folder: Path, lengths: Sequence[int]) -> dict[str, Path]:
    """Do the same for careers of played games alone, given their lengths, the shortest first."""
    first, *longer = lengths
    smallest = _built(folder / f"{first}-games", None, partial(_play_first_games, first))
    others = [_built(folder / f"{n}-games", smallest, partial(_repeat_games, n)) for n in longer]
    return {career.name: career for career in (smallest, *others)}


def copy_of(career: Path, scratch: Path) -> Path:
    """Copy a career as far as the disk, or else the first change to it would pay for that."""
    copy = shutil.copytree(career, scratch / "home")
    for path in copy.glob("*.db"):
        with path.open("rb") as file:
            os.fsync(file.fileno())
    return copy


def _built(career: Path, start: Path | None, add: Callable[[Path], None]) -> Path:
    if not career.exists():
        print(f"building {career.name}", flush=True)
        unfinished = career.with_suffix(".unfinished")
        shutil.rmtree(unfinished, ignore_errors=True)
        if start:
            shutil.copytree(start, unfinished)
        add(unfinished)
        unfinished.rename(career)
    return career


def _evening(games_ago: int) -> datetime:
    days, place = divmod(games_ago, GAMES_A_DAY)
    return datetime.combine(LAST_DAY, time(22), UTC) - timedelta(days=days, minutes=20 * place)


def _play_first_games(games: int, folder: Path) -> None:
    """Play and review some games, one in ten in a match, and hold a small club night."""
    with open_home(folder) as home, home.db.transaction():
        for seed in range(games):
            played = [action for action, *_ in loop.moves([Classic(), Classic()], Game.new(), seed)]
            ended = _evening(games - 1 - seed)
            game = StoredGame(
                setup=Setup(seed=seed),
                seats=(Seat(PLAYER), _OPPONENTS[seed % len(_OPPONENTS)]),
                started=ended - timedelta(minutes=15),
                ended=ended,
                status=Status.FINISHED,
                match=None if seed % 10 else Place(new_uid(), read_length("best of 3"), 1),
            )
            stored = add_game(home.db, game, pack_actions(played))
            summarise_game(home.db, stored)
            home.computers.learn(stored, events_of(load_moves(home.db, stored)))
    run_crib("review", "--all", "--player", PLAYER, "--home", folder)
    _add_nights(1, 4, folder)


def _repeat_games(games: int, folder: Path) -> None:
    with open_home(folder) as home, home.db.transaction():
        db = home.db
        originals = [
            game for game in player_games(db, Person(PLAYER)) if game.setup.seed is not None
        ]
        for at, original in enumerate(originals):
            moves = load_moves(db, original)
            actions = pack_actions([move.action for move in moves])
            summaries = summarise_each(original, events_of(moves))
            for games_ago in range(len(originals) + at, games, len(originals)):
                copy = add_game(db, _on_another_day(original, _evening(games_ago)), actions)
                store_summaries(db, copy, summaries)
                _copy_analysis(db, original.id, copy.id)


def _on_another_day(game: StoredGame, ended: datetime) -> StoredGame:
    match = game.match and game.match._replace(uid=new_uid())
    started = ended - timedelta(minutes=15)
    return replace(game, id=0, uid=new_uid(), started=started, ended=ended, match=match)


def _copy_analysis(db: Database, original: int, copy: int) -> None:
    for table in ("analyses", "errors", "occasions"):
        for _, *rest in db.query(f"SELECT * FROM {table} WHERE game = ?", original):
            db.query(f"INSERT INTO {table} VALUES (?{', ?' * len(rest)})", copy, *rest)


def _import_results(results: int, opponents: int, folder: Path) -> None:
    """Import bare results, twenty a day, against the rival or against so many strangers."""
    rng = Random(1)
    rows = []
    for at in range(results):
        scores = [121, rng.randint(70, 120)]
        rng.shuffle(scores)
        opponent = RIVAL if opponents == 1 else f"Visitor {at % opponents}"
        rows.append([LAST_DAY - timedelta(days=30 + at // 20), opponent, *scores])
    with tempfile.TemporaryDirectory() as scratch:
        for start in range(0, results, _SHEET_ROWS):
            sheet = Path(scratch, f"{start}.csv")
            with sheet.open("w", newline="") as file:
                heading = ["Date", "Opponent", "My score", "Their score"]
                csv.writer(file).writerows([heading, *rows[start : start + _SHEET_ROWS]])
            run_crib("import", sheet, "--player", PLAYER, "--yes", "--home", folder)


def _add_nights(nights: int, members: int, folder: Path) -> None:
    """Add weekly club nights, up to the last that the club has."""
    rng = Random(1)
    with open_home(folder) as home, home.db.transaction():
        db = home.db
        club = find_or_make_club(db, CLUB)
        ((held,),) = db.query("SELECT count(*) FROM club_nights")
        names = [PLAYER, *(f"Member {number}" for number in range(1, members))]
        people = [set_membership(db, club, Person(name), Membership.MEMBER) for name in names]
        for week in range(held, held + nights):
            night = find_or_make_night(db, club, LAST_DAY - timedelta(weeks=week))
            for number, seated in enumerate(seat_night(people, night.games, rng), 1):
                for place, pair in enumerate(seated.pairs, 1):
                    spread = rng.choice((1, -1)) * rng.randint(1, 40)
                    uid = game_uid(night, number, pair)
                    table = NightTable(uid, number, place, pair, None, (spread, -spread))
                    save_tables(db, night, [table])
                    file_table(db, night, table, spread)
