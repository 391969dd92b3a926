"""An unfinished game on the scorekeeper's board, and another device."""

from itertools import count

import pytest

from crib.core.errors import CribError
from crib.features.scorekeeper import keeping, stored
from crib.features.scorekeeper.tally import Tap, TapKind
from crib.storage.undo.undoing import undo
from crib.table.session import sign_in
from crib.table.work import finish

IDS = count()


def peg(device, *points, seat=0):
    (kept,) = stored.unfinished_kept_games(device.db)
    taps = [Tap(f"t{next(IDS)}", TapKind.PEG, seat, each) for each in points]
    return keeping.take_taps(device.db, kept.uid, taps)


def boards(device):
    return [kept.tally().scores for kept in stored.unfinished_kept_games(device.db)]


@pytest.fixture
def pair(device):
    """A phone with a game to 61 on its board, and a tablet that has added the phone's backup."""
    phone, tablet = device(), device()
    sign_in(phone.home, "Ann")
    keeping.set_out(phone.db, "short", ["Ann", "Bob"], 0)
    peg(phone, 12)
    tablet.add(phone)
    return phone, tablet


def test_it_arrives_once_and_is_finished_between_the_same_people(pair):
    phone, tablet = pair
    assert (boards(tablet), tablet.add(phone).change) == ([(12, 0)], None)
    peg(tablet, 25, 25)
    assert (tablet.career()["wins"], tablet.names()) == (
        1,
        {"players": ["Ann"], "visitors": ["Bob"]},
    )


def test_later_pegs_arrive_and_undo_takes_back_only_those(pair):
    phone, tablet = pair
    peg(tablet, 5, seat=1)
    assert tablet.add(phone).change is None
    done = phone.add(tablet)
    assert boards(phone) == [(12, 5)]
    finish(undo(phone.db, done.change))
    assert boards(phone) == [(12, 0)]


def test_pegs_here_are_never_lost(pair):
    phone, tablet = pair
    peg(phone, 1)
    peg(tablet, 2, 3)
    assert "has other pegs here" in phone.add(tablet).lines[-1]
    assert boards(phone) == [(13, 0)]


def test_once_finished_it_counts_once_and_leaves_both_boards(pair):
    phone, tablet = pair
    peg(tablet, 25, 25)
    tablet.add(phone)
    phone.add(tablet)
    assert [(boards(each), len(each.games())) for each in pair] == [([], 1)] * 2


def test_once_finished_and_deleted_it_does_not_come_back(pair):
    phone, tablet = pair
    peg(tablet, 25, 25)
    tablet.delete(1)
    tablet.add(phone)
    assert boards(tablet) == []


def test_once_given_up_it_comes_back_only_if_it_went_further(pair):
    phone, tablet = pair
    keeping.give_up(phone.db, stored.latest_kept_game(phone.db).uid)
    phone.add(tablet)
    assert boards(phone) == []
    peg(tablet, 2)
    phone.add(tablet)
    assert boards(phone) == [(14, 0)]


def test_playing_again_on_two_copies_begins_two_games(pair, device):
    phone, _ = pair
    won = peg(phone, 25, 25)
    copy = device(phone)
    for each in (phone, copy):
        keeping.play_again(each.db, won.uid)
    phone.add(copy)
    assert boards(phone) == [(0, 0), (0, 0)]


def test_one_that_could_not_have_been_played_is_refused(pair, device):
    phone, _ = pair
    with phone.db.transaction():
        phone.db.query("UPDATE kept_games SET started = '2026-03-07'")
    with pytest.raises(CribError, match="that backup is damaged"):
        device().add(phone)
