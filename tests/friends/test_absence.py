"""Waiting for someone who does not move, and going on without them."""

import pytest

from crib.features.friends import seating
from crib.features.friends.leaving import leave_every_table
from crib.table.absence import DAY, MINUTE
from tests.friends.visitors import play_out


def let_time_pass(host, seconds):
    """Date every last move earlier, and restart the host so that it has only the disk."""
    with host.hall.db.transaction():
        host.hall.db.query("UPDATE games SET moved = moved - ?", seconds)
    host.restart()
    host.hall.began -= DAY


def news(guest):
    return [each["words"] for each in guest.get("play")["news"]]


def scorecard(guest, game):
    return guest.get("report", name="scorecard", choice=game)["blocks"][1]["text"]


@pytest.mark.parametrize(
    ("offer", "wait", "words"), [({}, 7 * DAY, "7 days"), ({"live": True}, 5 * MINUTE, "5 minutes")]
)
def test_the_kind_of_table_decides_when_a_seat_can_be_taken(host, offer, wait, words):
    ann, bob = host.table("Ann", "Bob", **offer)
    ann.move()
    let_time_pass(host, wait - 30)
    assert f"after {words}" in ann.post("tables/replace", 400, game=ann.game, seat=1)["error"]
    let_time_pass(host, 30)
    assert "not waiting for Ann" in bob.post("tables/replace", 400, game=bob.game, seat=0)["error"]
    ann.post("tables/replace", game=ann.game, seat=1)


@pytest.mark.parametrize(
    ("live", "wait", "words"), [(True, 300, "5 minutes"), (False, 3600, "1 hour")]
)
def test_a_host_that_has_just_started_gives_people_time_to_return(host, live, wait, words):
    ann, _ = host.table("Ann", "Bob", live=live)
    ann.move()
    let_time_pass(host, 8 * DAY)
    host.restart()
    assert not ann.view()["link"]["others"][0]["has_left"]
    assert f"in {words}" in ann.post("tables/replace", 400, game=ann.game, seat=1)["error"]
    host.hall.began -= wait
    ann.post("tables/replace", game=ann.game, seat=1)


def test_the_invitation_says_which_and_a_rematch_keeps_it(host):
    invite = host.visitor().post("tables", name="Cy")["invite"]
    assert "Take your time" in str(host.visitor().post("tables/peek", invite=invite)["offer"])
    ann, bob = host.table("Ann", "Bob", live=True)
    bob.post("tables/resign", game=bob.game)
    ann.game = ann.post("tables/again", game=ann.game)["game"]
    assert ann.view()["link"]["timing"].startswith("This is a live game")


def test_away_means_not_moving_however_often_they_look(host):
    ann, bob = host.table("Ann", "Bob")
    ann.move()
    assert ann.view()["link"]["presence"] == ""
    let_time_pass(host, 3 * MINUTE)
    bob.view()
    assert ann.view()["link"]["presence"] == "Bob is away"
    bob.move()
    assert ann.view()["link"]["presence"] == ""


def test_nobody_is_replaced_by_someone_who_has_not_moved_either(host):
    ann, _ = host.table("Ann", "Bob")
    let_time_pass(host, 8 * DAY)
    assert "your own move first" in ann.post("tables/replace", 400, game=ann.game, seat=1)["error"]


def test_replacing_says_what_is_lost_and_the_absent_player_is_told(host):
    ann, bob = host.table("Ann", "Bob", table="short", match="best of 5")
    ann.post("tables/resign", game=(first := ann.game))
    ann.game = bob.game = ann.post("tables/again", game=first)["game"]
    bob.post("tables/news-read", table=first)
    ann.move()
    let_time_pass(host, 8 * DAY)
    question = " ".join(ann.view()["link"]["others"][0]["absence"])
    assert all(lost in question for lost in ("cannot come back", "Bob's career", "match ends"))
    ann.post("tables/replace", game=ann.game, seat=1)
    assert news(bob) == [
        "The computer has taken your seat in the game with Ann, because you had not moved for"
        " 8 days. That game does not count in your career. The match is over."
    ]
    assert "taken your seat" in bob.get("table", 404, game=bob.game)["error"]
    assert scorecard(bob, first) == "The match was left unfinished."
    bob.post("tables/news-read", table=bob.game)
    assert news(bob) == []
    ann.post("tables/resign", game=ann.game)
    assert "Bob was away and the computer took over" in ann.get("games")["games"][0]["line"]
    assert len(bob.get("games")["games"]) == 1
    ann.post("tables/again", 400, game=ann.game)


def test_a_partner_can_leave_their_seat_to_the_computer(host):
    people = ann, bob, *_ = host.table("Ann", "Bob", "Cy", "Di")
    assert "others can finish" in ann.view()["link"]["leaving"][0]
    ann.post("tables/replace", game=ann.game, seat=0)
    assert bob.view()["link"]["news"] == "Ann left and the computer took over."
    play_out(people[1:], until=lambda: bob.view()["frames"][-1]["starter"])
    assert (bob.view()["prompt"]["ask"] != "over", ann.get("play")["games"]) == (True, [])


def test_one_against_one_giving_up_your_seat_is_resigning(host):
    ann, bob = host.table("Ann", "Bob")
    bob.post("tables/replace", game=bob.game, seat=1)
    assert [each.wins() for each in (ann, bob)] == [1, 0]
    assert bob.get("games")["games"][0]["result"] == "lost 120-121, Bob resigned"


def test_a_guest_who_leaves_during_a_match_ends_it_with_that_game(host):
    ann, bob = host.table("Ann", "Bob", match="best of 5")
    bob.post("guest/remove", agreed=True)
    assert news(ann) == [
        "Bob left the host and the computer took over. The match ends with that game."
    ]
    assert ann.view()["link"]["news"] == "A friend left the host and the computer took over."
    ann.post("tables/resign", game=ann.game)
    result = ann.get("table/result", game=ann.game)
    assert "The match has ended without a winner." in result["reasons"]
    assert result["way_on"]["kind"] == "leave"


def test_a_guest_who_leaves_between_games_ends_the_match(host):
    ann, bob = host.table("Ann", "Bob", match="best of 5")
    ann.post("tables/resign", game=ann.game)
    assert "In front" in scorecard(ann, ann.game)
    bob.post("guest/remove", agreed=True)
    assert news(ann) == ["Bob left the host, and so your match has ended without a winner."]
    assert scorecard(ann, ann.game) == "The match was left unfinished."
    assert ann.get("play")["games"] == []
    ann.post("tables/again", 400, game=ann.game)


def test_a_review_of_a_game_in_play_gives_the_true_reason(host):
    ann, _ = host.table("Ann", "Bob")
    for query in ({}, {"game": ann.game}):
        assert "reviewed when it is over" in ann.get("review", 400, **query)["error"]


def test_the_match_ends_for_a_page_that_looks_while_the_guest_is_being_removed(host):
    ann, _ = host.table("Ann", "Bob", match="best of 5")
    ann.post("tables/resign", game=ann.game)
    leave_every_table(host.hall, 2)
    assert scorecard(ann, ann.game) == "The match was left unfinished."
    ann.post("tables/again", 400, game=ann.game)


def test_a_guest_who_leaves_ends_a_match_whose_next_game_had_no_room(host, monkeypatch):
    ann, bob = host.table("Ann", "Bob", match="best of 5")
    ann.post("tables/resign", game=ann.game)
    monkeypatch.setattr(seating, "MOST_TABLES_EACH", 1)
    bob.post("tables")
    ann.post("tables/again", game=ann.game)
    bob.post("guest/remove", agreed=True)
    assert scorecard(ann, ann.game) == "The match was left unfinished."
