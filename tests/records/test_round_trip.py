from dataclasses import replace

import pytest

from crib.core.actions import Deal
from crib.core.errors import CribError
from crib.features.career.career import load_career
from crib.features.career.shame_report import hall_of_shame
from crib.features.records.records import Records
from crib.storage import games
from crib.storage.people import Person, player_names
from crib.storage.stored_game import Seat, Status
from tests.records.tables import (
    as_typed,
    computer,
    dropping,
    everything,
    history,
    load,
    store,
    without_calls,
    without_suits,
)


def headings(session):
    """Without the people's ids, which a record does not carry."""
    found = games.games_from_the_start(session.db)
    return [replace(game, seats=[seat[:2] for seat in game.seats]) for game in found]


def test_export_then_import_gives_the_same_career(here, there):
    for seed in range(12):
        seats = Seat("Ada"), computer(("club", "classic")[seed % 2])
        store(here, seed, seats=seats[::-1] if seed // 2 % 2 else seats)
    for stop in range(36):
        store(here, 100 + stop, stop=stop)
    text = everything(here)
    records, reached = Records(there), []
    records.on_progress = lambda line, lines: reached.append(line / lines)
    assert len(records.import_bytes(text.encode()).added) == 48
    assert 0 < reached[0] < reached[1] < reached[-1] <= 1
    assert load_career(there.db, Person("Ada")) == load_career(here.db, Person("Ada"))
    assert hall_of_shame(there.db) == hall_of_shame(here.db)
    assert headings(there) == headings(here)
    assert everything(there) == text
    assert games.games_to_teach(there.db) == []
    again = load(there, text + text)
    assert (again.added, again.known) == ((), 96)


@pytest.mark.parametrize(
    "name",
    ["Play", "me", "Club", 'A "B" #1', "Seat 2", "R2: D2", "Zoë", "李", "Ida", "ßa", "Dealy"],
)
def test_any_name_survives(here, there, name):
    store(replace(here, person=Person(name)), 1)
    load(there, everything(here))
    assert load_career(there.db, Person(name)) == load_career(here.db, Person(name))


@pytest.mark.parametrize("seed", range(12))
def test_a_game_noted_sparely_keeps_its_scores(here, there, tmp_path, seed):
    store(here, seed)
    full = everything(here)
    early, cut, last = without_suits(as_typed(full)).rpartition("\nDeal ")
    load(there, dropping(early, "Show" if seed % 2 else "Score") + cut + last)
    typed, real = load_career(there.db, Person("Ada")), load_career(here.db, Person("Ada"))
    assert (typed.recent, typed.dealer.pegging) == (real.recent, real.dealer.pegging)
    assert typed.best_hand is None
    written = everything(there)
    assert "toss ?? ??" in written
    assert without_suits(written) == written
    with history(tmp_path / "third") as third:
        load(third, written)
        assert everything(third) == written


def test_a_typed_game_is_known_however_it_is_spelt(here, there):
    store(here, 4)
    typed = dropping(everything(here), "Id", "Seed")
    assert len(load(there, typed).added) == 1
    for spelling in (typed.lower(), without_calls(without_suits(typed)), dropping(typed, "Date")):
        assert load(there, spelling).known == 1


def test_a_known_id_with_other_moves_is_refused(here):
    store(here, 1)
    store(here, 2)
    one, two = games.games_from_the_start(here.db)
    with pytest.raises(CribError, match="line 1: this is game 1 with different moves"):
        load(here, Records(here).export(2).replace(two.uid, one.uid))


def test_a_seed_must_match_the_cards(here, there):
    store(here, 77)
    with pytest.raises(CribError, match="not the cards that the seed deals"):
        load(there, dropping(everything(here), "Seed").replace("Id:", "Seed: 78\nId:"))


@pytest.mark.parametrize("stop", range(3, 34, 2))
def test_a_game_in_play_keeps_its_secrets(here, there, stop):
    played = store(here, 987654321, stop=stop, status=Status.PLAYING)
    text = everything(here)
    counted = sum(game.shown == 3 for _, game, *_ in played)
    assert counted <= sum(isinstance(action, Deal) for action, *_ in played)
    assert (text.count("Deal "), text.count("Club:")) == (counted, counted)
    assert "987654321" not in text
    assert (load(there, text).in_play, Records(there).games()) == (1, [])


def test_a_fault_in_the_last_game_imports_none(here, there):
    store(here, 1)
    store(here, 2)
    with pytest.raises(CribError, match="nothing was imported"):
        load(there, everything(here)[:-300])
    assert (Records(there).games(), player_names(there.db)) == ([], [])
