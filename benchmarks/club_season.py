"""A club's season beside one member's career, through the commands and through the routes."""

import argparse
import tempfile
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from random import Random

from benchmarks.timing import medians, run_crib
from crib.api.play import open_home
from crib.api.routes import ROUTES
from crib.features.clubs.filing import file_table
from crib.features.clubs.seating import seat_night
from crib.features.clubs.stored import Membership, StoredClub, find_or_make_club, set_membership
from crib.features.clubs.stored_nights import NightTable, find_or_make_night, game_uid, save_tables
from crib.storage.database import Database
from crib.storage.people import Person
from crib.table.session import Session

FIRST_NIGHT = date(2025, 9, 2)


def store_season(db: Database, club: StoredClub, people: list[Person], nights: int) -> None:
    rng = Random(1)
    with db.transaction():
        for week in range(nights):
            night = find_or_make_night(db, club, FIRST_NIGHT + timedelta(weeks=week))
            for number, seated in enumerate(seat_night(people, night.games, rng), 1):
                for place, pair in enumerate(seated.pairs, 1):
                    spread = rng.choice((1, -1)) * rng.randint(1, 40)
                    uid = game_uid(night, number, pair)
                    table = NightTable(uid, number, place, pair, None, (spread, -spread))
                    save_tables(db, night, [table])
                    file_table(db, night, table, spread)


def ask(session: Session, path: str, **fields: str) -> None:
    route = ROUTES["GET", path]
    assert route.takes
    route.call(session, route.takes(**fields))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nights", type=int, default=36)
    parser.add_argument("--people", type=int, default=40)
    parser.add_argument("--rounds", type=int, default=9)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, open_home(Path(scratch)) as home:
        club = find_or_make_club(home.db, "Peggers")
        names = [f"Member {number}" for number in range(options.people)]
        people = [set_membership(home.db, club, Person(name), Membership.MEMBER) for name in names]
        store_season(home.db, club, people, options.nights)
        session, year = Session(home, people[0]), str(FIRST_NIGHT.year)
        rivals = {
            "command": {
                "season": partial(run_crib, "standings", "--season", year, "--home", scratch),
                "career": partial(run_crib, "stats", "--player", names[0], "--home", scratch),
            },
            "route": {
                "season": partial(ask, session, "/api/standings", club=club.uid, season=year),
                "career": partial(ask, session, "/api/report", name="career"),
            },
        }
        for way, runs in rivals.items():
            season, career = medians(runs, options.rounds).values()
            print(
                f"{way}: {season / career:.2f}x ({season * 1e3:.0f} ms against {career * 1e3:.0f})"
            )


if __name__ == "__main__":
    main()
