"""The list of games, and what an import did, in words."""

from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size

from crib.career.career import DEGREES
from crib.notation.text import printable
from crib.records.importing import Imported
from crib.records.listing import Listed


def imported_lines(imported: Imported) -> list[str]:
    added = imported.added
    lines = ["No new games."]
    if len(added) == 1:
        lines = [f"Imported 1 game, as game {added[0]}."]
    elif added:
        lines = [f"Imported {len(added):,} games, as games {added[0]} to {added[-1]}."]
    if imported.known:
        lines.append(f"{_games_were(imported.known)} already here.")
    if imported.in_play:
        lines.append(f"{_games_were(imported.in_play)} still in play, and so left out.")
    return lines


def game_lines(listed: Sequence[Listed]) -> list[str]:
    if not listed:
        return ["No games yet."]
    rows = [("Game", "Date", "Player", "Opponent", "Result")]
    for game in listed:
        names = (printable(game.player), printable(game.opponent))
        rows.append(
            (str(game.number), f"{game.started.astimezone():%Y-%m-%d}", *names, ending(game))
        )
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(set_cell_size, row, widths)).rstrip() for row in rows]


def ending(game: Listed) -> str:
    words = ["in play" if game.ended is None else "abandoned"]
    if result := game.result:
        words = [f"{'won' if result.won else 'lost'} {result.score}-{result.their_score}"]
        if result.skunk:
            words.append("skunk" if result.skunk == 1 else f"{DEGREES[result.skunk - 1]} skunk")
    words += [f"match game {game.match.game}"] if game.match else []
    words += [game.replay.kind] if game.replay else []
    return ", ".join(words + ["assisted"] * game.assisted)


def _games_were(count: int) -> str:
    return "1 game was" if count == 1 else f"{count:,} games were"
