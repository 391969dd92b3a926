"""Files that are read and written a piece at a time, and on every core."""

import re

import pytest

from crib.core.errors import CribError
from crib.features.records import checking_ahead, exporting, records
from crib.features.records.records import Records
from crib.notation.files import TextLines, chunks_after, decoded, lines_of
from crib.storage.game_changes import delete_game
from crib.storage.undo.tables import DataTables
from tests.records.tables import ONE_DEAL, everything, load, store


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(exporting, "_GAMES_A_BATCH", 1)
    monkeypatch.setattr(exporting, "FEWEST_FOR_CORES", 1)
    monkeypatch.setattr(checking_ahead, "_GAMES_A_BATCH", 2)
    monkeypatch.setattr(records, "FEWEST_LINES_FOR_CORES", 1)


@pytest.fixture
def three_games(here, small_batches):
    for seed in 1, 2, 3:
        store(here, seed)


def summaries(session):
    return DataTables(session.db)["summaries"].rows_with("game", [1, 2, 3])


def test_every_core_gives_the_file_and_the_career_that_one_gives(here, there, three_games):
    text = "".join(Records(here, on_all_cores=True).export_all())
    assert text == everything(here)
    done = Records(there, on_all_cores=True).import_bytes(f"{text}\n{ONE_DEAL}".encode())
    assert done.added == (1, 2, 3, 4)
    assert summaries(there) == summaries(here)


def test_the_first_fault_is_told_whichever_core_finds_it(here, there, three_games):
    text = re.sub(r"Seed: +3", "Seed: 4", everything(here)).replace("holds 3", "holds 4").encode()
    with pytest.raises(CribError, match="not the cards that the seed deals") as on_one:
        Records(there).import_bytes(text)
    with pytest.raises(CribError) as on_all:
        Records(there, on_all_cores=True).import_bytes(text)
    assert str(on_all.value) == str(on_one.value)


def test_an_export_reads_each_game_in_its_turn_and_names_those_left_out(here, there, three_games):
    here.db.query("UPDATE moves SET action = 'show 0' WHERE game = 2 AND number = 3")
    exported = Records(here)
    pieces = exported.export_all()
    first = next(pieces)
    delete_game(here.db, 3)
    text = first + "".join(pieces)
    assert re.findall(r"# Game (\d) is (\w+)", text) == [("2", "damaged"), ("3", "deleted")]
    assert exported.unreadable == [2]
    assert load(there, text).added == (1,)


def test_a_finished_game_that_has_lost_its_last_moves_spoils_no_export(here, there, three_games):
    here.db.query("DELETE FROM moves WHERE game = 2 AND number > 30")
    exported = Records(here)
    assert load(there, "".join(exported.export_all())).added == (1, 2)
    assert exported.unreadable == [2]


def test_one_game_is_exported_without_reading_the_others(here, three_games):
    here.db.query("UPDATE games SET started = 'soon' WHERE id = 1")
    assert Records(here).export() == Records(here).export(3)


@pytest.mark.parametrize("encoding", ["utf_8", "utf_8_sig", "utf_16", "utf_32", "cp1252"])
@pytest.mark.parametrize("size", [1, 2, 3, 7])
def test_lines_do_not_depend_on_where_the_chunks_end(encoding, size):
    data = "Zoë – 5\r\n\r\n  two\rthree\n\tfour\x1a".encode(encoding)
    lines = TextLines(lambda: (data[at : at + size] for at in range(0, len(data), size)), "it")
    assert list(lines) == list(lines_of(decoded(data, "it"), "it"))


@pytest.mark.parametrize("skipped", [0, 2, 3, 4, 9])
def test_a_file_is_read_again_from_past_its_first_line(skipped):
    rest = chunks_after(lambda: iter([b"abc", b"d", b"efg"]), skipped)
    assert b"".join(rest()) == b"".join(rest()) == b"abcdefg"[skipped:]
