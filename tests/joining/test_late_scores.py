"""A result that has the score of a game which is here as only a win or a loss."""

import pytest

from crib.core.errors import CribError
from crib.features.clubs.importing import plan_for_club
from crib.features.records.importing import ImportChoices, import_file
from crib.features.records.preview import preview_of
from crib.features.records.records import Records
from crib.storage.undo.undoing import undo
from crib.table.work import finish
from tests.joining.clubs import DAY, enter, results
from tests.records.sheets import sheet_read, stored

A_WIN = f"Player: Ann\nOpponent: Bob\nDate: {DAY}\nResult: won\n"
ITS_SCORE = f"Date,Player,Opponent,Score\n{DAY},Ann,Bob,121-85\n"
FROM_BOB = f"Player: Bob\nOpponent: Ann\nDate: {DAY}\nBest hand: Bob 16\nScore: 85-121\n"
WITH_CARDS = A_WIN.replace(
    "Result", "Score: 88-95\nDeal 7: Bob deals\nme: 4 5 5 J 2 9 toss 2 9\nStarter: 3\nResult"
)


def words(device):
    return [said for _, said in stored(device.session())]


@pytest.mark.parametrize("scored", [ITS_SCORE, FROM_BOB])
def test_the_game_gains_the_score_once_and_undo_takes_it_back(device, scored):
    here = device()
    here.load(A_WIN)
    before = here.rows()
    preview = finish(preview_of(here.db, sheet_read(here.session(), scored)))
    assert (preview.headline, preview.can_save) == ("This brings 1 game up to date.", True)
    done = here.load(scored)
    assert (done.added, done.updated, done.known) == ((), 1, 0)
    assert words(here) == ["Ann beat Bob 121-85, skunk"]
    assert (here.load(scored).change, here.load(A_WIN).change) == (None, None)
    finish(undo(here.db, done.change))
    assert here.rows() == before


def test_a_best_hand_comes_with_the_score(device):
    here = device()
    here.load(A_WIN)
    here.load(FROM_BOB)
    assert "Best hand:   Bob 16" in here.export()


def test_a_score_further_down_the_same_file_is_kept(device):
    here = device()
    done = here.load(f"{A_WIN}\n{FROM_BOB}")
    assert (done.added, done.updated, words(here)) == ((1,), 0, ["Ann beat Bob 121-85, skunk"])


def test_another_device_takes_the_score_from_a_backup(device):
    here, there = device(), device()
    here.load(A_WIN)
    there.add(here)
    here.load(ITS_SCORE)
    there.add(here)
    assert words(there) == ["Ann beat Bob 121-85, skunk"]


def test_a_game_keeps_its_cards_and_takes_only_a_score_that_could_follow_them(device):
    here = device()
    here.load(WITH_CARDS)
    with pytest.raises(CribError, match="game 1, which cannot have ended with that score"):
        here.load(ITS_SCORE)
    here.load(ITS_SCORE.replace("85", "110"))
    assert (words(here), "toss 2 9" in here.export()) == (["Ann beat Bob 121-110"], True)


def test_a_row_that_is_added_all_the_same_leaves_the_other_game_alone(device):
    here = device()
    here.load(A_WIN)
    finish(import_file(here.db, read(here, ITS_SCORE, ImportChoices(all_anyway=True))))
    assert words(here) == ["Ann beat Bob", "Ann beat Bob 121-85, skunk"]


def test_a_clubs_game_takes_its_spread_from_later_cards(device):
    here = device()
    tally = read(here, f"Date,Winner,Loser\n{DAY},Ann,Bob\n", ImportChoices())
    finish(finish(plan_for_club(here.db, tally, "Pegs")).save())
    cards = "Ann,1,Bob,12", "Bob,1,Ann,-12"
    done = enter(here, *cards)
    assert (done.updated, done.known, results(here)) == (1, 0, [("Ann", "Bob", 12)])
    assert enter(here, *cards).change is None


def read(device, text, choices):
    return finish(Records(device.session()).read_bytes(text.encode(), "it", choices))
