"""The list of games, and what an import did, in words."""

from collections.abc import Sequence

from crib.features.records.importing import Imported
from crib.features.records.listing import ListedGame
from crib.storage.stored_game import Status
from crib.table.absence import departures
from crib.table.narrator import SKUNKS
from crib.text.report import Grid

_UNFINISHED = {
    Status.PLAYING: "in play",
    Status.ABANDONED: "abandoned",
    Status.PARTIAL: "part of a game",
}


def imported_lines(imported: Imported) -> list[str]:
    added = imported.added
    lines = ["No new games."]
    if len(added) == 1:
        lines = [f"Imported 1 game, as game {added[0]}."]
    elif added:
        lines = [f"Imported {len(added):,} games, as games {added[0]} to {added[-1]}."]
        if added[-1] - added[0] >= len(added):  # Other games have taken numbers meanwhile.
            lines = [f"Imported {len(added):,} games."]
    if imported.updated:
        lines.append(f"{_games_were(imported.updated)} brought up to date.")
    if imported.known:
        lines.append(f"{_games_were(imported.known)} already here.")
    if imported.deleted:
        lines.append(f"{_games_were(imported.deleted)} deleted here, and so left out.")
    if imported.in_play:
        lines.append(f"{_games_were(imported.in_play)} still in play, and so left out.")
    return [*lines, *imported.notes]


def games_grid(listed: Sequence[ListedGame]) -> Grid:
    rows = []
    for each in listed:
        game, side = each.game, each.game.rules.side
        ours = sorted((game.players | {game.seat: game.player}).items())
        partners = [name for at, name in ours if side(at) == side(game.seat)]
        date = f"{game.started.astimezone():%Y-%m-%d}"
        rows.append((str(game.id), date, " and ".join(partners), game.opponent, ending(each)))
    return Grid(("Game", "Date", "Player", "Opponent", "Result"), rows)


def ending(listed: ListedGame) -> str:
    game = listed.game
    words = [_UNFINISHED.get(game.status, "")]
    if result := listed.result:
        scores = "" if result.score is None else f" {result.score}-{result.their_score}"
        words = [f"{'won' if result.won else 'lost'}{scores}"]
        if result.skunk:
            words.append(SKUNKS[result.skunk])
    words += departures(game)
    if game.match:
        words.append(f"match game {game.match.game}")
    if game.setup.replay:
        words.append(game.setup.replay.kind)
    if game.assisted:
        words.append("assisted")
    return ", ".join(words)


def _games_were(count: int) -> str:
    return "1 game was" if count == 1 else f"{count:,} games were"
