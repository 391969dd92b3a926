"""A change to both data files, and undoing it after whatever came later."""

import sqlite3
from contextlib import closing

import pytest

from crib.api.play import open_home
from crib.notation.match import read_length
from crib.storage import game_changes, games, stored_game
from crib.storage.database import Database
from crib.storage.migrations import CARD_SCHEMA
from crib.storage.moves import GameMovedOnError
from crib.storage.undo.log import NoSuchChangeError, forget_change, latest_changes
from crib.storage.undo.recording import undoable
from crib.storage.undo.undoing import CannotUndoError, preview_undo, undo
from crib.table.prompts import Answer, Ask
from crib.table.work import finish
from tests import windows

NUMBERING = ("deleted_games", "sqlite_sequence")


@pytest.fixture
def opened(home):
    with open_home(home, seed=5) as opened:
        yield opened


@pytest.fixture
def db(opened):
    return opened.db


def everything(folder):
    """Every row of both files, but for the numbers that are kept out of use."""
    found = {}
    for path in folder.glob("*history.db"):
        with closing(sqlite3.connect(path)) as file:
            assert file.execute("PRAGMA foreign_key_check").fetchall() == []
            tables = file.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
            for (name,) in tables:
                if name not in NUMBERING and (rows := set(file.execute(f"SELECT * FROM {name}"))):
                    found[name] = rows
    return found


def start(opened, name="Ann", **wish):
    window = windows.sit(opened, name, opponent="novice", **wish)
    window.look()
    return window


def arrive(opened, name="Bea", **wish):
    """Add a game in play, and its player, as one change."""
    with undoable(opened.db, "import", "A game arrived.") as change:
        window = start(opened, name, **wish)
    return change.id, window


def delete(db, number):
    with undoable(db, "delete", f"Game {number} is deleted.") as change:
        game_changes.delete_game(db, number)
    return change.id


def learn(db, seen):
    query = """INSERT INTO situations VALUES (7, ?1, ?1, 0)
        ON CONFLICT DO UPDATE SET seen = seen + ?1, missed = missed + ?1"""
    db.query(query, seen)


def store(db, value):
    db.query("INSERT OR REPLACE INTO settings (name, value) VALUES ('pace', ?)", value)


def test_a_deleted_game_comes_back_exactly(opened, db, home):
    windows.until(start(opened), Ask.PLAY)
    before = everything(home)
    assert finish(undo(db, delete(db, 1))).returned == [1]
    assert everything(home) == before


def test_what_was_added_goes_and_its_number_is_not_given_again(opened, db, home):
    start(opened)
    before = everything(home)
    change, window = arrive(opened)
    assert finish(undo(db, change)).removed == [window.number] == [2]
    assert everything(home) == before
    assert start(opened, "Cy").number == 3


def test_a_preview_changes_nothing(opened, db, home):
    change, _ = arrive(opened)
    before = everything(home)
    assert finish(preview_undo(db, change)).removed == [1]
    assert everything(home) == before


def test_a_change_that_fails_leaves_both_files_alone(opened, db, home):
    def fail():
        with undoable(db, "import", "It fails.") as change:
            start(opened)
            learn(change.cards, 1)
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fail()
    assert everything(home) == {}
    assert arrive(opened)[0] is not None


def test_an_added_game_costs_one_small_row(opened, db):
    arrive(opened)
    assert db.query("SELECT length(digest), old_rows, old_moves FROM changed_games") == [
        (16, None, None)
    ]


def test_a_game_that_was_played_on_stays_with_its_player(opened, db):
    change, window = arrive(opened)
    windows.until(window, Ask.PLAY)
    undone = finish(undo(db, change))
    assert (undone.removed, undone.kept) == ([], [1])
    assert windows.step(window).moved


def test_a_person_who_has_played_since_stays(opened, db, home):
    change, window = arrive(opened)
    later = game_changes.add_game(
        db, stored_game.StoredGame(setup=window.table.stored.setup, seats=window.table.stored.seats)
    )
    undone = finish(undo(db, change))
    assert (undone.removed, undone.keeps_more) == ([1], True)
    assert games.get_game(db, later.id).seats[later.seat].name == "Bea"
    assert "games" in everything(home)


def test_a_match_that_has_gone_on_keeps_its_games(opened, db):
    change, window = arrive(opened, match=read_length("best of 3"))
    first = window.table.stored
    game_changes.add_game(
        db, stored_game.StoredGame(setup=first.setup, seats=first.seats, match=first.match)
    )
    in_play = db.query("SELECT * FROM matches_in_play")
    assert finish(undo(db, change)).kept == [1]
    assert db.query("SELECT * FROM matches_in_play") == in_play != []


def test_a_game_that_comes_back_brings_a_player_who_has_gone_since(opened, db, home):
    arrival, _ = arrive(opened)
    deletion = delete(db, 1)
    finish(undo(db, arrival))
    finish(undo(db, deletion))
    assert "Bea" in [seat.name for seat in games.get_game(db, 1).seats]
    assert "games" in everything(home)


def test_a_window_cannot_move_on_moves_that_were_undone(opened, db):
    window = start(opened)
    windows.until(window, Ask.TOSS)
    with undoable(db, "import", "The game went on.") as change:
        card = windows.until(window, Ask.PLAY).prompt.playable[:1]
    assert finish(undo(db, change.id)).reverted == [1]
    with pytest.raises(GameMovedOnError):
        window.answer(Answer(card))
    update = window.look()
    assert (update.afresh, update.prompt.ask) == (True, Ask.TOSS)


def test_a_later_change_to_the_same_game_must_be_undone_first(opened, db):
    window = start(opened)
    with undoable(db, "import", "The game went on.") as change:
        windows.until(window, Ask.PLAY)
    deletion = delete(db, 1)
    with pytest.raises(CannotUndoError, match="Game 1 is deleted"):
        finish(undo(db, change.id))
    finish(undo(db, deletion))
    assert finish(undo(db, change.id)).reverted == [1]


@pytest.mark.parametrize(("since", "left"), [("fast", "slow"), ("instant", "instant")])
def test_a_replaced_row_goes_back_unless_it_was_altered_again(db, since, left):
    store(db, "slow")
    with undoable(db, "import", "A setting arrived.") as change:
        store(db, "fast")
    store(db, since)
    assert finish(undo(db, change.id)).keeps_more == (since == left)
    assert db.query("SELECT value FROM settings") == [(left,)]


def test_what_was_learned_since_is_kept(db, home):
    with undoable(db, "import", "Lessons arrived.") as change:
        learn(change.cards, 5)
    with closing(Database(home / "cardhistory.db", CARD_SCHEMA)) as cards:
        learn(cards, 2)
    finish(undo(db, change.id))
    assert everything(home) == {"situations": {(7, 2, 2, 0)}}


def test_a_damaged_card_history_stops_nothing(opened, db, home):
    start(opened)
    (home / "cardhistory.db").write_text("nonsense")
    assert finish(undo(db, delete(db, 1))).returned == [1]


def test_changes_are_listed_until_forgotten(opened, db):
    arrival, _ = arrive(opened)
    deletion = delete(db, 1)
    with undoable(db, "import", "Nothing arrived."):
        pass
    assert [change.id for change in latest_changes(db)] == [deletion, arrival]
    assert [change.label for change in latest_changes(db, "import")] == ["A game arrived."]
    forget_change(db, deletion)
    with pytest.raises(NoSuchChangeError):
        finish(undo(db, deletion))
