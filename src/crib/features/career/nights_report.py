"""A player's club card: every night of one season, and every season."""

from collections import defaultdict

from crib.core.errors import CribError
from crib.features import Query
from crib.features.career.nights import Tally, every_night, season_name, season_of
from crib.storage.scope import Scope, scope_of
from crib.table.session import Session
from crib.text.report import Block, Grid, Heading, Paragraph, Report
from crib.text.words import short_date


def report(session: Session, query: Query) -> Report:
    return nights_report(session, scope_of(session.db, session.person), query.choice)


def nights_report(session: Session, scope: Scope, season: str = "") -> Report:
    nights, overall = every_night(session.db, scope), Tally()
    seasons: dict[str, Tally] = defaultdict(Tally)
    for night, tally in nights.items():
        name = season_name(season_of(night))
        seasons[name], overall = seasons[name].plus(tally), overall.plus(tally)
    chosen = next((name for name in seasons if name.startswith(season.strip())), "")
    if season and not chosen:
        raise CribError(f"name a season with a game in it: {', '.join(seasons) or 'there is none'}")
    blocks: list[Block] = [Paragraph("No finished games yet.")]
    if nights:
        rows = {
            f"{night:%a} {short_date(night)}": tally
            for night, tally in nights.items()
            if season_name(season_of(night)) == chosen
        }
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
