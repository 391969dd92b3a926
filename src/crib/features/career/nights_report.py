"""A player's club card: every night of one season, and every season."""

from functools import reduce

from crib.core.errors import CribError
from crib.features import Query
from crib.features.career.nights import Tally, nights_in, season_name, season_tally, seasons_played
from crib.storage.scope import Scope, scope_of
from crib.table.session import Session
from crib.text.report import Block, Grid, Heading, Paragraph, Report
from crib.text.words import short_date


def report(session: Session, query: Query) -> Report:
    return nights_report(session, scope_of(session.db, session.person), query.choice)


def nights_report(
    session: Session, scope: Scope, season: str = "", *, every_night: bool = False
) -> Report:
    """Return a club card. Its data has the chosen season's nights, or else `every_night`."""
    db = session.db
    years = {season_name(year): year for year in seasons_played(db, scope)}
    seasons = {name: season_tally(db, scope, year) for name, year in years.items()}
    overall = reduce(Tally.plus, seasons.values(), Tally())
    chosen = next((name for name in seasons if name.startswith(season.strip())), "")
    if season and not chosen:
        raise CribError(f"name a season with a game in it: {', '.join(seasons) or 'there is none'}")
    read = {
        name: nights_in(db, scope, years[name]) for name in years if every_night or name == chosen
    }
    nights = {night: tally for each in read.values() for night, tally in each.items()}
    blocks: list[Block] = [Paragraph("No finished games yet.")]
    if nights:
        rows = {f"{night:%a} {short_date(night)}": tally for night, tally in read[chosen].items()}
        blocks = [
            _grid("Season", {**seasons, "All time": overall}),
            Paragraph(overall.key, "aside"),
        ]
        blocks += [Heading(f"The nights of {chosen}"), _grid("Night", rows)]
    data = {
        **overall._asdict(),
        "seasons": [{"name": name, **tally._asdict()} for name, tally in seasons.items()],
        "nights": [{"date": day.isoformat(), **tally._asdict()} for day, tally in nights.items()],
    }
    title = f"Nights and seasons for {session.player}"
    return Report(title, blocks, data, {name: name for name in seasons}, chosen)


def _grid(heading: str, tallies: dict[str, Tally]) -> Grid:
    rows = [(label, f"{tally.games:,}", str(tally)) for label, tally in tallies.items()]
    return Grid((heading, "Games", "Card"), rows, figures=(1, 2))
