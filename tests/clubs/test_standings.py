import csv
import json
from collections import Counter, defaultdict
from datetime import date
from random import Random

import pytest

from crib.api.play import open_home
from crib.api.standings import spreadsheet, standings
from crib.features.clubs.cards import enter_line, enter_result
from crib.features.clubs.clubs import change_membership
from crib.features.clubs.seating import seat_night
from crib.features.clubs.stored import (
    ClubSettings,
    Membership,
    find_or_make_club,
    save_club,
    set_membership,
)
from crib.features.clubs.stored_nights import (
    NightTable,
    find_or_make_night,
    game_uid,
    save_tables,
)
from crib.storage.games import game_with_uid
from crib.storage.people import NOBODY, Person, merge_people
from crib.table.session import Session

DAY = date(2025, 11, 18)


class Director:
    """Enters a club's games. A name that begins with G is a guest's."""

    def __init__(self, home):
        self.session, self.db = Session(home, NOBODY), home.db
        self.club = find_or_make_club(self.db, "Peggers")

    def choose(self, **settings):
        save_club(self.db, self.club._replace(settings=ClubSettings(**settings)))

    def person(self, name):
        membership = Membership.GUEST if name[0] == "G" else Membership.MEMBER
        return set_membership(self.db, self.club, Person(name), membership)

    def seat(self, one, other, number=1, day=DAY, extra=None):
        night = find_or_make_night(self.db, self.club, day)
        people = self.person(one), self.person(other)
        uid = game_uid(night, number, people)
        save_tables(
            self.db, night, [NightTable(uid, number, 1, people, extra and self.person(extra))]
        )
        return night, uid

    def win(self, winner, loser, spread, number=1, day=DAY, extra=None):
        night, uid = self.seat(winner, loser, number, day, extra)
        enter_result(self.db, night, uid, self.person(winner), str(spread), is_score=False)


@pytest.fixture
def director(home):
    with open_home(home) as opened:
        yield Director(opened)


def rows(crib, *options):
    return json.loads(crib("standings", "--json", *options).out)["rows"]


def places(crib, *options):
    return [(row["place"], row["player"]) for row in rows(crib, *options)]


def words(crib, *options):
    return " ".join(crib("standings", *options).out.split())


def test_seeded_nights_agree_with_a_recount(crib, director, tmp_path):
    rng, names = Random(5), ["Ada", "Bob", "Cy", "Di", "Ed", "Flo", "Gus"]
    director.choose(qualifying=6)
    sheet, recount = tmp_path / "sheet.csv", defaultdict(lambda: defaultdict(Counter))
    for day in (date(2025, 9, 2), DAY, date(2026, 7, 28)):
        for number, seated in enumerate(seat_night(names, 5, rng), 1):
            for pair in seated.pairs:
                (winner, loser), spread = rng.sample(pair, 2), rng.choice([0, 1, 8, 30, 31, 65])
                extra = seated.extra if seated.extra in pair else None
                if spread:
                    director.win(winner, loser, spread, number, day, extra)
                else:
                    sheet.write_text(f"Date,Winner,Loser\n{day},{winner},{loser}\n")
                    director.person(winner), director.person(loser)
                    assert crib("import", sheet, "--player", winner).status == 0
                    ((uid,),) = director.db.query("SELECT uid FROM games ORDER BY id DESC LIMIT 1")
                    night = find_or_make_night(director.db, director.club, day)
                    game, uncounted = game_with_uid(director.db, uid), extra and Person(extra)
                    table = NightTable(game.uid, number, 1, tuple(game.people.values()), uncounted)
                    save_tables(director.db, night, [table])
                if winner != extra:
                    won = {"game_points": 3 if spread > 30 else 2, "wins": 1, "plus": spread}
                    recount[day][winner].update(games=1, spread=spread, **won)
                if loser != extra:
                    recount[day][loser].update(games=1, spread=-spread)

    def check(found, cards, order):
        best_first = sorted(cards, key=lambda name: ([-cards[name][k] for k in order], name))
        assert [[row[k] for k in ("player", "games", *order)] for row in found] == [
            [name, *(cards[name][k] for k in ("games", *order))] for name in best_first
        ]

    order, season = ("game_points", "wins", "spread", "plus"), defaultdict(Counter)
    for day, cards in recount.items():
        check(rows(crib, "--date", day), cards, order)
        for name in names[:-1]:
            earned = cards[name]["game_points"]
            season[name].update(cards[name], points=earned if earned >= 6 else 0)
    check(rows(crib, "--season", 2025), season, ("points", *order))
    assert "A game with no score" in words(crib, "--season", "2025-26")


def test_level_cards_share_a_place_and_guests_are_marked(crib, director):
    director.win("Gus", "Cy", 31)
    director.win("Bob", "Di", 7)
    director.win("Ada", "Ed", 7)
    assert "1 Gus (guest) 3/1 +31 1 2 (tie) Ada 2/1 +7 1 2 (tie) Bob 2/1 +7 1 4 (tie)" in words(
        crib
    )


def test_plus_points_break_a_tie_if_the_club_says_so(crib, director):
    director.win("Bob", "Ada", 20, 1)
    director.win("Ada", "Cy", 25, 2)
    director.win("Di", "Bob", 15, 2)
    assert places(crib)[1:3] == [(2, "Ada"), (3, "Bob")]
    assert "Ada is ahead of Bob on plus points, 25 to 20." in words(crib)
    director.choose(plus_points=False)
    assert places(crib)[1:3] == [(2, "Ada"), (2, "Bob")]


def test_a_season_may_give_a_point_a_night_and_take_in_guests(crib, director):
    director.choose(qualifying=2, earns_game_points=False, guests_in_season=True)
    director.win("Gus", "Ada", 40)
    director.win("Ada", "Gus", 5, day=date(2024, 11, 19))
    found = rows(crib, "--season", 2025)
    assert [(row["player"], row["points"]) for row in found] == [("Gus", 1), ("Ada", 0)]


def test_two_who_are_merged_have_one_card_for_the_night(crib, director):
    director.choose(qualifying=4)
    director.win("Bob", "Ada", 5, 1)
    director.win("Robert", "Cy", 5, 2)
    merge_people(director.db, director.person("Bob"), director.person("Robert"))
    first = rows(crib, "--season", 2025)[0]
    assert (first["player"], first["points"], first["nights"]) == ("Robert", 4, 1)


def test_missing_and_disputed_games_are_named_and_not_counted(crib, director):
    director.seat("Cy", "Di")
    night, game = director.seat("Ada", "Bob")
    enter_line(director.db, night, game, director.person("Ada"), "2", "8")
    enter_line(director.db, night, game, director.person("Bob"), "0", "9")
    assert rows(crib) == []
    assert "The cards disagree on game 1 between Ada and Bob" in words(crib)
    assert "There is no result yet for game 1 between Cy and Di." in words(crib)
    assert "Some cards disagree on 18 November 2025" in words(crib, "--season", 2025)


def test_the_latest_night_is_the_default_for_the_command_and_the_route(crib, director):
    director.win("Ada", "Bob", 5)
    director.win("Bob", "Ada", 5, day=date(2025, 11, 11))
    assert places(crib) == [(1, "Ada"), (2, "Bob")]
    assert standings(director.session, director.club.uid).title == "Peggers, 18 November 2025"
    assert standings(director.session, director.club.uid, season="latest").chosen == "2025"


def test_a_guest_who_is_taken_off_the_list_stays_out_of_the_season(crib, director):
    director.win("Gus", "Ada", 5)
    gus = director.person("Gus").uid
    for _ in range(2):
        change_membership(director.db, director.club.uid, gus, Membership.GONE)
    assert [row["player"] for row in rows(crib, "--season", 2025)] == ["Ada"]


def test_a_member_stays_one_when_a_guest_is_merged_into_them(crib, director):
    director.win("Ada", "Bob", 5)
    ada, guest = director.person("Ada"), director.person("Gada")
    merge_people(director.db, guest, ada)
    assert [row["player"] for row in rows(crib, "--season", 2025)] == ["Ada", "Bob"]


def test_csv_says_in_words_who_is_a_guest(crib, director):
    director.win("Gus", "Ada", 5)
    found = csv.DictReader(crib("standings", "--csv").out.splitlines())
    assert [(row["player"], row["guest"]) for row in found] == [("Gus", "yes"), ("Ada", "no")]


def test_names_stay_text_in_csv(crib, director):
    director.win("=1+1", "Zoë", 5)
    text = crib("standings", "--csv").out
    assert text == spreadsheet(director.session, director.club.uid).content
    found = csv.DictReader(text.removeprefix("\ufeff").splitlines())
    assert [(row["player"], row["spread"]) for row in found] == [("'=1+1", "5"), ("Zoë", "-5")]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("", "choose a club with --club: Nobs or Peggers"),
        ("--club Elks", "there is no club called Elks"),
        ("--club nobs", "Nobs has had no night yet"),
        ("--club Peggers --date 2025-11-19", "the nearest is on 2025-11-18"),
        ("--club Peggers --date Tuesday", "such as 2026-11-17"),
        ("--club Peggers --season 25", "such as 2026 for 2026-27"),
        ("--club Peggers --season 2025 --date 2025-11-18", "not both"),
    ],
)
def test_what_cannot_be_shown_is_refused(crib, director, options, cause):
    director.seat("Ada", "Bob")
    find_or_make_club(director.db, "Nobs")
    status, out, err = crib("standings", *options.split())
    assert (status, out) == (2, "")
    assert cause in err


def test_with_no_club_it_says_how_to_file_the_games(crib, tmp_path):
    (sheet := tmp_path / "sheet.csv").write_text(f"Date,Winner,Loser,Spread\n{DAY},Ada,Bob,8\n")
    crib("import", sheet, "--player", "Ada")
    err = crib("standings", "--date", DAY).err
    assert "1 game between people on 18 November 2025" in err
    assert "crib import FILE --club NAME" in err
