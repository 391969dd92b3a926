"""One game or match on two devices. Each case comes both as a backup and as exported text."""

from pathlib import Path

import pytest

from crib.api import people, play
from crib.core.match import Length
from crib.features.matches.scorecard import load_scorecard, open_matches
from crib.storage.moves import load_moves
from crib.storage.stored_game import Status

TYPED = "Date: 2026-03-07\nOpponent: Bob\nScore: 121-89"
GUESTS = Path(__file__).parents[1] / "release/9c94fb1/hosted/host/guests"


@pytest.fixture(params=["backup", "text"])
def bring(request):
    if request.param == "backup":
        return lambda here, there: here.add(there)
    return lambda here, there: here.load(there.export())


@pytest.fixture
def pair(device):
    """A computer with a game unfinished, and a phone that began as its copy."""
    computer = device()
    computer.play(steps=12)
    return computer, device(computer)


def statuses(device):
    return [(game.id, game.status.value) for game in device.games()]


def test_a_game_left_untouched_here_is_finished(pair, bring):
    computer, phone = pair
    window = computer.sit()
    phone.play()
    assert bring(computer, phone).updated == 1
    assert statuses(computer) == [(1, "finished")]
    assert computer.career() == phone.career()
    assert window.look().prompt.ask.value == "over"


def test_a_game_abandoned_here_gives_way_to_the_finished_one(pair, bring):
    computer, phone = pair
    play.abandon(computer.sit())
    phone.play()
    bring(phone, computer)
    bring(computer, phone)
    assert statuses(computer) == statuses(phone) == [(1, "finished")]
    assert computer.career() == phone.career()


def test_a_game_finished_differently_is_kept_twice_and_only_twice(pair, bring):
    computer, phone = pair
    computer.play()
    phone.play(last=True)
    own = computer.games()[0]
    assert list(bring(computer, phone).added) == [2]
    bring(phone, computer)
    assert bring(computer, phone).change is None
    assert computer.games()[0] == own
    assert computer.career()["games"] == phone.career()["games"] == 2


def test_a_match_that_went_on_differently_becomes_two_with_one_first_game(device, bring):
    computer = device()
    computer.play(match=Length(5))
    phone = device(computer)
    computer.play()
    phone.play()
    phone.play()
    bring(computer, phone)
    ann = computer.session().person
    cards = [load_scorecard(computer.db, ann, computer.games()[at].match.uid) for at in (1, 3)]
    assert [[each.stored.id for each in card.games] for card in cards] == [[1, 2], [1, 3, 4]]
    scores = [match["score"] for match in computer.career()["matches"]["latest"]]
    assert scores == [phone.career()["matches"]["latest"][0]["score"], cards[0].tally]


def test_a_game_by_link_that_comes_from_each_guest_is_one_shared_game(device, bring):
    here, guests = device(), [device(GUESTS / number) for number in "12"]
    first, second = ({g.uid for g in guest.games() if g.ended} for guest in guests)
    assert first & second
    for guest in guests:
        bring(here, guest)
    assert sorted(game.uid for game in here.games() if game.ended) == sorted(first | second)
    assert here.names() == {"players": ["Ann", "Bob"], "visitors": ["Cy", "Dot"]}
    assert [here.career(name)["games"] for name in ("Ann", "Bob")] == [5, 4]


def test_the_later_correction_wins(device, bring):
    computer = device()
    computer.load(TYPED)
    phone = device(computer)
    people.correct(computer.session(), 1, TYPED.replace("89", "90"), agreed=True)
    people.correct(phone.session(), 1, TYPED.replace("89", "98"), agreed=True)
    assert bring(phone, computer).change is None
    assert bring(computer, phone).updated == 1
    assert "98" in computer.export()
    assert statuses(computer) == [(1, "finished")]


def test_a_person_is_known_by_their_id_under_a_new_name(device, bring):
    computer = device()
    computer.load(TYPED)
    phone = device(computer)
    people.rename(phone.session(), "Bob", "Grandpa")
    phone.load(TYPED.replace("Bob", "Grandpa").replace("07", "08"))
    bring(computer, phone)
    assert len(computer.names()["visitors"]) == 1
    assert len(computer.career()["opponents"]) == 1


def test_a_name_changed_by_hand_in_a_record_is_not_overruled_by_its_id(device):
    here = device()
    here.load(TYPED)
    edited = (
        here.export().replace("Opponent:    Bob", "Opponent:    Cy").replace(", Bob 8", ", Cy 8")
    )
    people.correct(here.session(), 1, edited, agreed=True)
    assert here.names()["visitors"] == ["Cy"]


def test_a_game_that_came_as_text_gains_the_computers_reasons(device):
    computer, phone = device(), device()
    phone.play()
    computer.load(phone.export())
    assert computer.add(phone).added == []
    assert computer.facts() == phone.facts()


def test_a_game_in_play_arrives_with_its_match_and_goes_on(device):
    computer, phone = device(), device()
    phone.play(steps=12, match=Length(3))
    computer.add(phone)
    computer.play()
    phone.play()
    assert open_matches(computer.db, computer.session().person)
    moves = [[m.action for m in load_moves(d.db, d.games()[0])] for d in (computer, phone)]
    assert moves[0] == moves[1]
    assert computer.records() == phone.records()


def test_a_match_that_was_left_there_is_left_here(device):
    computer = device()
    computer.play(match=Length(3))
    phone = device(computer)
    play.leave_match(phone.session(), play.between_games(phone.session())[0].game)
    phone.add(computer)
    computer.add(phone)
    assert [open_matches(d.db, d.session().person) for d in (computer, phone)] == [[], []]


def test_a_deleted_game_stays_deleted_and_the_summary_says_so(device):
    computer = device()
    computer.load(TYPED)
    phone = device(computer)
    computer.delete(1)
    done = computer.add(phone)
    assert "1 game that you deleted here stays deleted." in done.lines
    assert (computer.games(), computer.names()["visitors"]) == ([], [])


def test_a_game_dropped_before_any_card_was_dealt_still_arrives(device):
    computer = device()
    computer.sit()
    phone = device(computer)
    play.abandon(computer.sit())
    phone.play(resume=1)
    computer.add(phone)
    assert [game.status for game in computer.games()] == [Status.FINISHED]


def test_a_host_numbers_the_games_that_arrive(device):
    guest, phone = device(), device()
    guest.db.numbering = iter([40, 50]).__next__
    phone.load(TYPED)
    phone.load(TYPED.replace("07", "08"))
    assert guest.add(phone).added == [40, 50]
