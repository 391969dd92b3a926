"""The standings of a night and of a season, for people, scripts and spreadsheets."""

import csv
import io
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from crib.features.career.nights import season_name
from crib.features.clubs.cards import TableState, table_states
from crib.features.clubs.season import club_seasons, nights_in_dispute, season_standings
from crib.features.clubs.standings import Placing, night_standings
from crib.features.clubs.stored import ClubSettings, StoredClub
from crib.features.clubs.stored_nights import Night
from crib.features.records.listing import marked_for_excel, safe_cell
from crib.storage.database import Database
from crib.text.report import Block, Grid, Paragraph, Report
from crib.text.words import counted, listed, long_date

_NIGHT_COLUMNS = ("place", "player", "guest", "games", "game_points", "wins", "spread", "plus")
_SEASON_COLUMNS = (*_NIGHT_COLUMNS, "points", "nights")
_MOST_NAMED = 5
"""More missing games than this are only counted."""


def night_report(db: Database, night: Night) -> Report:
    rows, settings = night_standings(db, night), night.club.settings
    tables = [state for state in table_states(db, night) if len(state.table.people) == 2]
    disputed = [state for state in tables if state.is_disputed and not state.results]
    missing = [state for state in tables if not state.has_entry]
    blocks: list[Block] = [Paragraph(words) for words in _not_counted(night, disputed, missing)]
    if rows:
        cells = [
            (_place(row), _name(row), str(row.total.tally), str(row.total.games)) for row in rows
        ]
        blocks.append(Grid(("Place", "Player", "Card", "Games"), cells, figures=(2, 3)))
        blocks += _footnotes(rows, settings, f"Places go by {_tie_breaks(settings)}.")
    else:
        blocks.insert(0, Paragraph("This night has no results yet."))
    data = {
        "club": night.club.name,
        "date": night.day.isoformat(),
        "rows": [_as_json(row) for row in rows],
        "missing": [_table_as_json(state) for state in missing],
        "disputed": [_table_as_json(state) for state in disputed],
    }
    return Report(f"{night.club.name}, {long_date(night.day)}", blocks, data)


def season_report(db: Database, club: StoredClub, season: int) -> Report:
    rows, disputed = season_standings(db, club, season), nights_in_dispute(db, club, season)
    blocks: list[Block] = []
    if disputed:
        days = listed([long_date(day) for day in disputed])
        blocks.append(Paragraph(f"Some cards disagree on {days}, so those games do not count yet."))
    if rows:
        cells = [(_place(row), _name(row), str(row.points), str(row.total.tally)) for row in rows]
        # A figure never wraps, and the cards of a whole season are too wide for a phone.
        blocks.append(Grid(("Place", "Player", "Points", "All cards"), cells, figures=(2,)))
        blocks += _footnotes(rows, club.settings, _season_rule(club.settings))
    else:
        blocks.append(Paragraph("This season has no results yet."))
    data = {
        "club": club.name,
        "season": season,
        "rows": [_as_json(row) | {"points": row.points, "nights": row.nights} for row in rows],
        "disputed_nights": [day.isoformat() for day in disputed],
    }
    choices = {str(year): season_name(year) for year in club_seasons(db, club)}
    return Report(f"{club.name}, season {season_name(season)}", blocks, data, choices, str(season))


def standings_csv(report: Report) -> str:
    """Return the rows of either report as CSV, in which names stay text."""
    text = io.StringIO()
    columns = _SEASON_COLUMNS if "season" in report.data else _NIGHT_COLUMNS
    writer = csv.DictWriter(text, columns, extrasaction="ignore")
    writer.writeheader()
    for row in report.data["rows"]:
        guest = "yes" if row["guest"] else "no"
        writer.writerow(row | {"player": safe_cell(row["player"]), "guest": guest})
    return marked_for_excel(text.getvalue())


def _as_json(row: Placing) -> dict[str, Any]:
    return {
        "place": row.place,
        "tied": row.is_tied,
        "player": row.person.name,
        "guest": row.is_guest,
        **row.total.tally._asdict(),
        "plus": row.total.plus,
    }


def _table_as_json(state: TableState) -> dict[str, Any]:
    return {"game": state.table.number, "players": [who.name for who in state.table.people]}


def _place(row: Placing) -> str:
    return f"{row.place} (tie)" if row.is_tied else str(row.place)


def _name(row: Placing) -> str:
    return f"{row.person.name} (guest)" if row.is_guest else row.person.name


def _not_counted(
    night: Night, disputed: Sequence[TableState], missing: Sequence[TableState]
) -> Iterator[str]:
    def named(state: TableState) -> str:
        number, people = state.table.number, listed([who.name for who in state.table.people])
        game = f"game {number}" if number <= night.games else "the make-up game"
        return f"{game} between {people}"

    for state in disputed:
        yield f"The cards disagree on {named(state)}, so it does not count until one is chosen."
    if len(missing) > _MOST_NAMED:
        yield f"{len(missing)} games have no result yet."
    else:
        yield from (f"There is no result yet for {named(state)}." for state in missing)


def _footnotes(rows: Sequence[Placing], settings: ClubSettings, rule: str) -> list[Paragraph]:
    notes = [
        f"{ahead.person.name} is ahead of {behind.person.name} on plus points,"
        f" {ahead.total.plus} to {behind.total.plus}."
        for ahead, behind in pairwise(rows)
        if ahead.rank_before_plus == behind.rank_before_plus and ahead.place != behind.place
    ]
    if any(row.total.unscored for row in rows):
        notes.append(
            "A game with no score counts as a win or a loss, and adds nothing to a spread."
        )
    asides = [rows[0].total.tally.key, rule]
    return [*map(Paragraph, notes), *(Paragraph(words, "aside") for words in asides)]


def _tie_breaks(settings: ClubSettings) -> str:
    if settings.plus_points:
        return "game points, then games won, spread and plus points, which are the wins' spreads"
    return "game points, then games won and spread"


def _season_rule(settings: ClubSettings) -> str:
    earns = "that many points" if settings.earns_game_points else "one point"
    guests = "" if settings.guests_in_season else " Guests are not in this table."
    return (
        f"A night of {counted(settings.qualifying, 'game point')} or more earns {earns}."
        f" Ties go by the whole season's {_tie_breaks(settings)}.{guests}"
    )
