"""Who played whom, on a host that knew its guests' friends only by name.

tests/release/test_host.py says what the stored host holds. Bob has played two guests called Ann by
link, and has two games against an Ann from a sheet.
"""

import json
import sqlite3
from contextlib import closing
from itertools import count

import pytest

from crib.api.hosting import open_hall
from crib.features.friends import old_hosts
from tests.friends.conftest import Host
from tests.friends.test_rematch import friend
from tests.friends.test_who_played_whom import meet, opponents
from tests.release.outside import STORED
from tests.release.test_host import copy_as_of_today

COOKIES = json.loads((STORED / "tokens.json").read_text("utf-8"))["cookies"]


@pytest.fixture
def old(tmp_path):
    return copy_as_of_today(tmp_path / "old")


def guests(host, *names):
    for name in names:
        guest = host.visitor()
        guest.cookies["crib-guest-8121"] = COOKIES[name].partition("=")[2]
        yield guest


def against(guest):
    return {game["game"]: game["opponent"] for game in guest.get("games")["games"]}


def test_old_namesakes_are_split_and_new_games_join_their_records(old):
    with Host(old) as host:
        bob, ann, other_ann = guests(host, "bob", "ann", "other ann")
        with_ann, with_other = meet(bob, ann), meet(bob, other_ann)
        his = against(bob)
        assert [his[1], his[with_ann]] == ["Ann (2)"] * 2
        assert [his[2], his[with_other]] == ["Ann (3)"] * 2
        assert opponents(ann).count("Bob") == 2


def test_a_friend_is_known_from_their_folder_once_the_hall_has_cleared_the_table(old):
    with closing(sqlite3.connect(old / "host" / "playhistory.db")) as hall, hall:
        for table in ("chairs", "invitations", "moves", "seats"):
            hall.execute(f"DELETE FROM {table} WHERE game = 1")
        hall.execute("DELETE FROM games WHERE id = 1")
    with Host(old) as host:
        ann, bob = guests(host, "ann", "bob")
        assert friend(ann, "Bob")["button"] == "Rematch"
        new = meet(ann, bob)
        assert (against(ann)[1], against(ann)[new]) == ("Bob", "Bob")


def test_a_game_that_was_not_yet_filed_joins_the_record_of_later_ones(old):
    with Host(old) as host:
        cy, ann = guests(host, "cy", "ann")
        meet(cy, ann)
        assert opponents(cy) == ["Ann", "Ann"]


@pytest.mark.parametrize("step", ["summarise_game", "_keep_one_record"])
def test_it_is_completed_after_being_cut_short(old, monkeypatch, step):
    whole, calls = getattr(old_hosts, step), count(1)

    def cut_short(*arguments):
        if next(calls) == 2:
            raise KeyboardInterrupt
        whole(*arguments)

    monkeypatch.setattr(old_hosts, step, cut_short)
    with pytest.raises(KeyboardInterrupt):
        open_hall(old)
    with Host(old) as host:
        (bob,) = guests(host, "bob")
        assert (against(bob)[1], against(bob)[2]) == ("Ann (2)", "Ann (3)")
