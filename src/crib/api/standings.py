"""A club's standings, for a night or a season, to draw or to save.

`club` is its id. `day` is an ISO date, and `season` a year or "latest". With neither, they are the
latest night's.
"""

from crib.api.report_routes import ShownReport, shown
from crib.api.routing import Download, Routes
from crib.features.clubs.standings_choice import chosen_standings
from crib.features.clubs.standings_report import standings_csv
from crib.features.clubs.stored import club_with_id
from crib.table.session import Session
from crib.text.report import Report

ROUTES = Routes()


@ROUTES.add("GET", "/api/standings", slow=True)
def standings(session: Session, club: str, day: str = "", season: str = "") -> ShownReport:
    return shown(_report(session, club, day, season))


@ROUTES.add("GET", "/api/standings.csv", slow=True)
def spreadsheet(session: Session, club: str, day: str = "", season: str = "") -> Download:
    found = _report(session, club, day, season)
    when = found.data.get("date") or f"season-{found.chosen}"
    return Download(standings_csv(found), f"crib-standings-{when}.csv", "text/csv")


def _report(session: Session, club: str, day: str, season: str) -> Report:
    return chosen_standings(session.db, club_with_id(session.db, club), day or None, season or None)
