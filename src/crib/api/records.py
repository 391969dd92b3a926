"""Listing, exporting and importing games: everyone's, or with `mine` the session's."""

from crib.api.routing import Data, Download, Routes
from crib.features.career.nights import every_night, night_of
from crib.features.records import form
from crib.features.records.form import FormCheck, GameForm
from crib.features.records.listing import ListedGame, as_csv
from crib.features.records.records import Records
from crib.features.records.words import ending, imported_lines
from crib.notation.files import LARGEST_FILE
from crib.storage.scope import Scope
from crib.table.people import likely_player
from crib.table.session import Session

ROUTES = Routes()
GAMES_A_PAGE = 25


@ROUTES.add("GET", "/api/games")
def games(session: Session, before: str = "", mine: bool = False) -> Data:
    records = Records(session, everyone=not mine)
    listed = records.games()
    if before:
        first = session.game(before).id
        listed = [each for each in listed if each.game.id < first]
    page = [
        each.as_json() | {"result": ending(each), "offers": records.offers(each)}
        for each in listed[-GAMES_A_PAGE:]
    ]
    more = len(listed) > GAMES_A_PAGE
    return {"games": page[::-1], "more": more, "player": likely_player(session.db)}


@ROUTES.add("GET", "/api/games.csv", slow=True)
def spreadsheet(session: Session, mine: bool = False) -> Download:
    return Download(
        as_csv(Records(session, everyone=not mine).games()), "crib-games.csv", "text/csv"
    )


@ROUTES.add("GET", "/api/export", slow=True)
def export(session: Session, game: str = "", mine: bool = False) -> Download:
    records = Records(session, everyone=not mine)
    if not game:
        return Download("".join(records.export_all()), "crib-games.txt")
    number = session.game(game).id
    return Download(records.export(number), f"crib-game-{number}.txt")


@ROUTES.add("POST", "/api/import", LARGEST_FILE, slow=True)
def import_games(session: Session, request: bytes) -> Data:
    imported = Records(session, everyone=True).import_bytes(request, "the record")
    lines, player = imported_lines(imported), likely_player(session.db)
    if player and (others := [n for n in imported.players if n.casefold() != player.casefold()]):
        lines.append(f"To see the games of {' and '.join(others)}, change who is playing.")
    return imported.as_json() | {"lines": lines}


@ROUTES.add("POST", "/api/games/check")
def check_game(session: Session, request: GameForm) -> FormCheck:
    return form.check(session, request)


@ROUTES.add("POST", "/api/games/add")
def add_game(session: Session, request: GameForm) -> Data:
    imported = form.save(session, request)
    if not imported.added:
        return {"game": None, "review": None, "lines": ["That game was already saved."]}
    game = session.game(imported.added[0])
    lines = [f"It is game {game.id} in {game.player}'s career."]
    if game.ended and (
        tally := every_night(session.db, Scope(game.player)).get(night_of(game.ended))
    ):
        lines.append(f"That night stands at {tally}: game points, games won and spread.")
    reviewed = "review" in Records(session).offers(ListedGame(game, None))
    return {"game": game.id, "review": game.id if reviewed else None, "lines": lines}
