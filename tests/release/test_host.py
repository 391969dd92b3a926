"""A host's folder, as release 9c94fb1 stored it, still serves each guest all that was theirs.

Games 1 and 2 were by link, and are filed. Game 3 was Ann's against classic, and 4 is Bob's against
club, in mid-deal. Games 5 and 6 are from Bob's sheet. The rest are named below.
"""

import json
import re
import shutil
import sqlite3
import time
from contextlib import closing
from datetime import UTC, datetime

import pytest

from .outside import (
    STORED,
    Command,
    Guest,
    hosting,
    play_by_link,
    position,
    with_values_by_name,
)

TOKENS = json.loads((STORED / "tokens.json").read_text("utf-8"))
FOLDERS = {"ann": 1, "bob": 2, "other ann": 3, "cy": 4}
BOBS_OWN, IN_MID_DEAL, UNJOINED, UNFILED = 4, 7, 8, 9
TWO_ANNS = (
    *(".games[3].opponent", ".games[3].seats[1].name"),
    *(".games[4].opponent", ".games[4].seats[0].name"),
    ".opponents.Ann.",
)
"""Bob had one record against every Ann. ../friends/test_old_hosts.py says what he has now."""


def copy_as_of_today(home):
    """A host tidies away old invitations and filed games, so move those dates up to now."""
    shutil.copytree(STORED / "hosted", home)
    with closing(sqlite3.connect(home / "host" / "playhistory.db")) as hall, hall:
        hall.execute("UPDATE invitations SET expires = ?", (int(time.time()) + 86_400,))
        hall.execute("UPDATE games SET ended = ? WHERE id < 3", (datetime.now(UTC).isoformat(),))
    return home


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    """For tests that change nothing which another looks at."""
    with hosting(home := copy_as_of_today(tmp_path_factory.mktemp("host") / "data")) as server:
        server.home = home
        yield server


def guest(host, name):
    """A cookie's name ends in the host's port, which differs from one test to the next."""
    cookie = re.sub(r"-\d+=", f"-{host.port}=", TOKENS["cookies"][name], count=1)
    return Guest(host, cookie)


def test_the_register_lists_every_guest(crib, pins):
    copy_as_of_today(crib.home)
    pins.same("guests", crib.json("host --guests"))


@pytest.mark.parametrize("name", FOLDERS)
def test_a_cookie_brings_a_guests_games_and_settings(host, pins, name):
    api = guest(host, name)
    assert api("tables")["guest"]
    pins.same(f"{name}: games", api("games"), but=TWO_ANNS if name == "bob" else ())
    pins.same(f"{name}: settings", with_values_by_name(api("settings")))
    lines = api("export").decode().splitlines()
    moves = [line for line in lines if line.startswith(("Deal", " ", "Seed", "Id"))]
    if name == "bob":  # A record calls a namesake by their seat.
        moves = [re.sub(r"Seat \d", "Ann", re.sub(r"Seat \d:", "Ann:   ", line)) for line in moves]
    pins.same(f"{name}: records", moves)


@pytest.mark.parametrize("name", FOLDERS)
def test_each_guest_has_their_career(host, crib_process, pins, tmp_path, name):
    guest(host, name)("games")  # Any request files what is finished.
    folder = shutil.copytree(host.home / "host" / "guests" / str(FOLDERS[name]), tmp_path / "data")
    pins.same(
        f"{name}: stats",
        Command(crib_process, folder).json("stats"),
        but=TWO_ANNS if name == "bob" else (),
    )


def test_a_guest_keeps_their_own_remark(crib):
    shutil.copytree(STORED / "hosted" / "host" / "guests" / "1", crib.home)
    assert "Not a sausage." in crib("remarks list zero-hand")


def test_a_finished_game_is_filed_once_for_the_guest_who_had_left(host):
    cy = guest(host, "cy")
    for _ in range(2):
        assert [game["game"] for game in cy("games")["games"]] == [UNFILED]


@pytest.mark.parametrize(
    ("name", "game"), [("bob", BOBS_OWN), ("ann", IN_MID_DEAL), ("other ann", IN_MID_DEAL)]
)
def test_an_unfinished_game_stands_where_it_did(host, pins, name, game):
    pins.same(f"{name}: game {game}", position(guest(host, name)(f"table?game={game}")))


def test_namesakes_are_kept_apart(host):
    assert guest(host, "other ann").ask("/api/table?game=1").status == 404
    assert guest(host, "ann").ask("/api/table?game=2").status == 404


def test_a_private_link_still_works(host):
    browser = Guest(host)
    browser("guest/enter", {"key": TOKENS["other ann's link"]})
    assert browser("games") == guest(host, "other ann")("games")


def test_an_invitation_still_works(host):
    dot = Guest(host)
    dot("tables/join", {"invite": TOKENS["bob's invitation"], "name": "Dot"})
    assert [seat["name"] for seat in dot(f"table?game={UNJOINED}")["seats"]] == ["Bob", "Dot"]


def test_the_game_in_mid_deal_plays_on_into_both_careers(tmp_path, pins):
    with hosting(copy_as_of_today(tmp_path / "data")) as host:
        anns = [guest(host, "ann"), guest(host, "other ann")]
        play_by_link(anns, IN_MID_DEAL)
        games = [{game["game"]: game for game in ann("games")["games"]} for ann in anns]
    names = ("status", "won", "score", "their_score", "match")
    pins.same("played on", [{name: each[IN_MID_DEAL][name] for name in names} for each in games])


def test_a_guests_queued_match_takes_no_number_of_a_table_by_link(tmp_path):
    home = copy_as_of_today(tmp_path / "data")
    file = home / "host" / "guests" / str(FOLDERS["ann"]) / "playhistory.db"
    with closing(sqlite3.connect(file)) as db, db:
        db.execute("INSERT OR IGNORE INTO deleted_games VALUES (?)", (IN_MID_DEAL - 1,))
        db.execute(
            """INSERT INTO player_settings VALUES (1, 'next []', '{"match": "best of 5"}')"""
        )
    with hosting(home) as server:
        ann = guest(server, "ann")
        own, by_link = ann("table/sit", {}), ann(f"table?game={IN_MID_DEAL}")
    assert own["game"] > UNFILED
    assert (own["about"]["occasion"], by_link["link"]["begun"]) == (["Best of 5, game 1."], True)
