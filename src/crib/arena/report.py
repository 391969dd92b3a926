"""A match's result, for people and for scripts."""

from typing import Any

from crib.arena.match import MatchResult
from crib.arena.tally import PARTS, ROLES, PairedMean
from crib.core.rules import Stakes
from crib.notation.text import printable
from crib.players.roster import plays_as_all_rounder


def as_json(result: MatchResult) -> dict[str, Any]:
    tally = result.tally
    return {
        "players": result.names,
        "seed": result.seed,
        "games": tally.games,
        "interrupted": result.interrupted,
        "wins": _wins(result),
        "win_rate": tally.wins.mean,
        "interval": tally.wins.share_interval(),
        "par": result.par,
        "stronger": stronger(result),
        "skunks": [tally.skunks[0], tally.skunks[1]],
        "stakes": result.rules.stakes,
        "game_points": tally.game_points.mean,
        "game_points_interval": tally.game_points.interval(),
        "spread": tally.spread.mean,
        "spread_interval": tally.spread.interval(),
        "pegging": tally.net_pegging.mean,
        "pegging_interval": tally.net_pegging.interval(),
        "points": tally.net_points.mean,
        "points_interval": tally.net_points.interval(),
        "seats": [
            {
                role: {"deals": tally.deals[entrant, role]}
                | {part: tally.points_a_deal(entrant, role, part) for part in PARTS}
                for role in ROLES
            }
            for entrant in (0, 1)
        ],
        "seconds": round(result.seconds, 3),
    }


def stronger(result: MatchResult) -> int | None:
    """Return the entrant, 0 or 1, that the interval favours. None while it takes in par."""
    (low, high), par = result.tally.wins.share_interval(), result.par
    if result.rules.stakes is Stakes.GAME_POINTS:
        (low, high), par = result.tally.game_points.interval() or (0, 0), 0
    if low > par:
        return 0
    if high < par:
        return 1
    return None


def as_lines(result: MatchResult) -> list[str]:
    tally = result.tally
    first, second = names = _names(result)
    games = f"{tally.games:,} games"
    if result.interrupted:
        games = f"stopped after {tally.games:,} of {result.games_asked:,} games"
    heading = f"{first} against {second}: {games}, seed {result.seed}, {result.seconds:.1f} s"
    if not tally.games:
        return [heading]
    low, high = tally.wins.share_interval()
    wins = _wins(result)
    figures = [
        [f"For {first}", "", "95% interval"],
        ["Win rate", f"{tally.wins.mean:.1%}", f"{low:.1%} to {high:.1%}"],
    ]
    if result.rules.stakes is Stakes.GAME_POINTS:
        figures.append(["Net game points a game", *_signed(tally.game_points)])
    figures += [
        ["Spread a game", *_signed(tally.spread)],
        ["Net points a deal", *_signed(tally.net_points)],
        ["Net pegging a deal", *_signed(tally.net_pegging)],
    ]
    totals = [["", "Wins", "Skunks"]]
    seats = [["Points a deal", *(part.capitalize() for part in PARTS)]]
    for entrant, name in enumerate(names):
        totals.append([name, f"{wins[entrant]:,}", f"{tally.skunks[entrant]:,}"])
        for role in ROLES:
            means = [tally.points_a_deal(entrant, role, part) for part in PARTS]
            seats.append([f"{name} as {role}", *(f"{m:.2f}" if m else "-" for m in means)])
    tables = [line for rows in (totals, figures, seats) for line in (*_columns(rows), "")]
    return [heading, "", *tables, *_notes(result), _verdict(result)]


def _notes(result: MatchResult) -> list[str]:
    rules, (first, second) = result.rules, _names(result)
    notes = [
        f"At this table {name} plays as the all-rounder, by average points."
        for name in dict.fromkeys(result.names)
        if plays_as_all_rounder(name, rules)
    ]
    if rules.sides > 2:
        notes.append(f"One {first} plays two of {second}, so par is {result.par:.1%}.")
    if rules.lowball:
        notes.append("At lowball the fewer points the better.")
    return notes


def _wins(result: MatchResult) -> list[int]:
    wins = result.tally.wins
    return [wins.amount, wins.units - wins.amount]


def _names(result: MatchResult) -> tuple[str, str]:
    first, second = map(printable, result.names)
    return (f"{first} (A)", f"{second} (B)") if first == second else (first, second)


def _verdict(result: MatchResult) -> str:
    if (winner := stronger(result)) is None:
        return "Too close to call: luck could explain this result. More games may tell them apart."
    names = _names(result)
    return f"{names[winner]} is stronger than {names[1 - winner]}, with 95% confidence."


def _signed(rate: PairedMean) -> list[str]:
    mean = "-" if rate.mean is None else f"{rate.mean:+.2f}"
    interval = rate.interval()
    return [mean, "too few games" if interval is None else "{:+.2f} to {:+.2f}".format(*interval)]


def _columns(rows: list[list[str]]) -> list[str]:
    """Lay out rows with labels to the left and figures to the right."""
    label_width, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return [
        "   ".join([label.ljust(label_width), *map(str.rjust, cells, widths)])
        for label, *cells in rows
    ]
