"""Listing and exporting games: everyone's, or with `mine` the player's."""

from collections.abc import Generator, Iterator
from contextlib import closing
from typing import NamedTuple

from crib.api.asking import label_of
from crib.api.routing import Download, Routes
from crib.core.errors import CribError
from crib.features.career.rivalry import games_with
from crib.features.career.rivalry_words import venue_named, where_and_how
from crib.features.career.rivals import find_rival
from crib.features.friends.guests import Guest
from crib.features.records import overview
from crib.features.records.listing import ListedGame, as_csv
from crib.features.records.records import Records
from crib.features.records.words import ending
from crib.storage.rivalries import SharedGame
from crib.table.session import Session
from crib.table.spool import Spool
from crib.table.work import Work, paced

ROUTES = Routes()
GAMES_A_PAGE = 25


class ListedSeat(NamedTuple):
    name: str
    kind: str
    side: int


class GameRow(NamedTuple):
    """A game as `crib games --json` has it, with its `result` in words and what it `offers`."""

    game: int
    id: str
    player: str
    opponent: str
    computer: bool
    table: str
    started: str
    ended: str | None
    status: str
    assisted: bool
    match: str | None
    replay: str | None
    won: bool | None
    score: int | None
    their_score: int | None
    skunk: int | None
    three_scores: tuple[int, ...] | None
    resigned: bool
    departures: str
    seats: list[ListedSeat]
    result: str
    offers: list[str]
    rivals: str
    """This and the rest are for a row of the page's list."""
    rival_kind: str
    line: str
    badge: str


class PageOfGames(NamedTuple):
    games: list[GameRow]
    more: bool
    player: str | None


@ROUTES.add("GET", "/api/games")
def games(
    session: Session, before: str = "", mine: bool = False, against: str = "", venue: str = ""
) -> PageOfGames:
    records = Records(session, everyone=not mine)
    first = session.game(before).id if before else None
    if against:
        rival = find_rival(session.db, session.person, against)
        where = venue_named(venue)
        shared = games_with(session.db, session.person, rival, where, first, GAMES_A_PAGE + 1)
        rows = [_shared_row(records, game) for game in shared]
    elif venue:
        raise CribError("a venue narrows the games against somebody, so give against as well")
    else:
        rows = [_row(records, each) for each in records.latest(first, GAMES_A_PAGE + 1)]
    return PageOfGames(rows[:GAMES_A_PAGE], len(rows) > GAMES_A_PAGE, label_of(session))


def _shared_row(records: Records, game: SharedGame) -> GameRow:
    row = _row(records, records.numbered(game.number))
    return row._replace(line=f"{row.line}, {where_and_how(game)}")


def _row(records: Records, listed: ListedGame) -> GameRow:
    fields, game = listed.as_json(), listed.game
    seats = [ListedSeat(**seat) for seat in fields.pop("seats")]
    rivals, kind = overview.names_and_kind(game.rivals)
    return GameRow(
        **fields,
        seats=seats,
        result=ending(listed),
        offers=records.offers(listed),
        rivals=rivals,
        rival_kind=kind,
        line=overview.listed_line(game, listed.result),
        badge=overview.result_badge(game, listed.result),
    )


@ROUTES.add("GET", "/api/games.csv", slow=True)
def spreadsheet(session: Session, mine: bool = False) -> Work[Download]:
    text = yield from paced(as_csv(Records(session, everyone=not mine).each_game()))
    return Download(text, "crib-games.csv", "text/csv")


@ROUTES.add("GET", "/api/export", slow=True)
def export(session: Session, game: str = "", mine: bool = False) -> Work[Download]:
    records = Records(session, everyone=not mine, on_all_cores=not isinstance(session, Guest))
    if not game:
        return Download((yield from paced(_spooled(records.export_all()))), "crib-games.txt")
    number = session.game(game).id
    return Download(records.export(number), f"crib-game-{number}.txt")


def _spooled(pieces: Generator[str, None, None]) -> Work[Iterator[bytes]]:
    """Write the pieces to a spool, a step for each, and return its chunks.

    So a failure is an error and not a file cut short, and a slow reader holds up nobody.
    """
    spool = Spool()
    with closing(pieces):
        for piece in pieces:
            spool.add(piece.encode())
            yield
    return spool.chunks()
