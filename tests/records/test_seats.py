"""Games between people, and games that are in no record."""

import json

import pytest

from crib.core.errors import CribError
from crib.core.match import Length, Place
from crib.features.career.career import load_career
from crib.features.records.importing import ImportChoices
from crib.features.records.records import Records
from crib.storage.games import games_from_the_start
from crib.storage.people import Person, player_names
from crib.storage.stored_game import Seat, SeatKind, Status
from crib.table.session import sign_in
from tests.records.tables import ONE_DEAL, computer, dropping, everything, load, store

ADA, BOB, CY = Seat("Ada"), Seat("bob"), Seat("Club")
BETWEEN_TWO = "Crib record: 2\n" + ONE_DEAL.replace("Opponent:", "Player:")


def without_ids(seats):
    return tuple(seat._replace(uid="") for seat in seats)


@pytest.mark.parametrize(
    ("seats", "setup"),
    [
        ((BOB, ADA), {}),
        ((ADA, BOB), {"counting": "muggins"}),
        ((computer("club"), CY, ADA), {"table": "three"}),
        ((ADA, Seat("Di", SeatKind.VISITOR), computer("novice")), {"table": "three"}),
        ((ADA, computer("club"), BOB, computer("club")), {"table": "partners"}),
        ((ADA, BOB, CY, Seat('R2 "#"')), {"table": "partners"}),
    ],
)
def test_a_round_trip_gives_everyone_the_same_career(here, there, seats, setup):
    for seed, stop in ((1, None), (2, None), (3, 40)):
        store(here, seed, stop=stop, seats=seats, **setup)
    text = everything(here)
    assert text.count("Crib record: 2\n") == 3
    assert load(there, text).added == (1, 2, 3)
    assert load(there, text).known == 3
    assert player_names(there.db) == player_names(here.db)
    for name in player_names(here.db):
        assert load_career(there.db, Person(name)) == load_career(here.db, Person(name))
    assert [without_ids(game.seats) for game in games_from_the_start(there.db)] == [seats] * 3
    assert everything(there) == text


def test_a_game_with_a_computer_partner_is_still_version_1(here, there):
    seats = (computer("club"), ADA, computer("club"), computer("expert"))
    store(here, 1, seats=seats, table="partners")
    assert everything(here).startswith(
        "Crib record: 1\nTable:       partners\nPlayer:      Ada\n"
        "Computer:    club\nSeat:        2\n"
    )
    load(there, everything(here))
    assert without_ids(there.game(1).seats) == seats


def test_a_typed_opponent_is_the_player_of_that_name(here):
    bob = sign_in(here.home, "Bob")
    load(here, ONE_DEAL)
    assert here.game(1).seats[1] == Seat.of(bob.person, SeatKind.VISITOR)
    assert [each.game.opponent for each in Records(bob).games()] == ["Ada"]


def test_a_typed_game_is_known_whoever_is_written_first(here):
    assert load(here, BETWEEN_TWO).added == (1,)
    swapped = BETWEEN_TWO.replace("Player: Ada\nPlayer: Bob", "Player: BOB\nPlayer: Ada")
    assert load(here, swapped).known == 1


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Player: Bob\n", "", "line 1: the standard table has 2 seats, not 1"),
        ("Player: Bob", "Player: ADA", "line 3: ADA already has a seat"),
        ("Player:", "Opponent:", "line 1: at least one seat"),
        ("Status", "Seat: 2\nStatus", "line 4: in version 2 the seats go in the order"),
        ("record: 2", "record: 1", 'line 3: .* begin it with "Crib record: 2"'),
        ("record: 2", "record: 3\n\nDeal\nDate: 2026-01-01", "line 1: .* newer Crib"),
    ],
)
def test_faults_in_the_seats_are_named(here, old, new, cause):
    with pytest.raises(CribError, match=cause):
        load(here, BETWEEN_TWO.replace(old, new))


def test_a_match_cannot_change_its_people(here, there):
    store(here, 1, seats=(ADA, BOB), match=Place("m", Length(3), 1))
    store(here, 2, seats=(CY, BOB), match=Place("m", Length(3), 2))
    with pytest.raises(CribError, match="the match m has another"):
        load(there, everything(here))


def test_a_shared_game_is_listed_once_and_from_either_side(here, crib):
    store(here, 1, seats=(ADA, BOB))
    (first,), (second,) = (
        json.loads(crib("games", "--json", *options).out)["games"]
        for options in ((), ("--player", "BOB"))
    )
    assert (first["player"], first["opponent"], first["computer"]) == ("Ada", "Bob", False)
    assert (second["player"], second["opponent"]) == ("bob", "Ada")
    assert (first["won"], first["score"]) == (not second["won"], second["their_score"])
    assert first["seats"] == [
        {"name": "Ada", "kind": "player", "side": 0},
        {"name": "bob", "kind": "player", "side": 1},
    ]
    assert crib("export", "--player", "bob").out == crib("export", "--all").out


def test_a_shared_game_in_play_keeps_every_hand_secret(here):
    store(here, 5, seats=(ADA, BOB), stop=6, status=Status.PLAYING)
    text = everything(here)
    assert dropping(text, "Deal 1", "Seed") == text


def test_a_game_from_a_position_is_neither_listed_nor_exported(here, crib):
    store(here, 1)
    store(here, 2, scores=(100, 100))
    assert [game.number for game in Records(here).games()] == [1]
    assert crib("export").out == crib("export", "--all").out == crib("export", 1).out
    assert "began from a position" in crib("export", 2).err


@pytest.mark.parametrize(("who", "label"), [("Addie", "Addie"), ("new", "Ada (2)")])
def test_a_later_export_goes_to_whoever_took_the_earlier_one(here, there, who, label):
    store(there, 9, stop=20)
    store(here, 1, stop=20)
    Records(there).import_bytes(
        everything(here).encode(), choices=ImportChoices(people={"Ada": who})
    )
    store(here, 2, stop=20)
    done = load(there, everything(here))
    assert done.players == (label,)
    assert done.notes == (f"Ada is taken for {label}, as in the games that are here.",)
