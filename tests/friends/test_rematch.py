"""Playing a friend again from People, with no new link."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from crib.features.friends import rematch, seating, upkeep
from tests.friends.test_who_played_whom import meet


def finished(host, *names, **offer):
    """The people of a game that the last of them has resigned."""
    people = host.table(*names, **offer)
    people[-1].post("tables/resign", game=people[-1].game)
    return people


def friend(guest, name):
    ids = {rival["name"]: rival["id"] for rival in guest.get("rivals")["rivals"]}
    return next(each for each in guest.get("friends")["friends"] if each["id"] == ids[name])


def tap(guest, name, status=200):
    answer = guest.post("friends/rematch", status, friend=friend(guest, name)["id"])
    guest.game = answer.get("game", guest.game)
    return answer.get("game") or answer["error"]


def names(guest):
    return [seat["name"] for seat in guest.view()["seats"]]


def records(guest):
    return {rival["name"]: rival["record"] for rival in guest.get("rivals")["rivals"]}


def clear_away(host, monkeypatch, *people):
    for person in people:
        person.get("tables")
    monkeypatch.setattr(upkeep, "FINISHED_DAYS", -1)
    upkeep.tidy(host.hall)
    assert people[0].get("tables")["tables"] == []


def test_a_rematch_keeps_the_terms_of_a_game_that_has_been_cleared_away(host, monkeypatch):
    ann, bob = finished(
        host, "Ann", "Bob", table="short", counting="muggins", live=True, match="best of 3"
    )
    clear_away(host, monkeypatch, ann, bob)
    host.restart()
    assert friend(bob, "Ann")["line"].endswith("Short game · Best of 3 · Live")
    number = tap(bob, "Ann")
    assert (friend(bob, "Ann")["standing"], friend(ann, "Bob")["standing"]) == ("asked", "asking")
    assert [(each["game"], each["yours"]) for each in ann.get("tables")["tables"]] == [
        (number, True)
    ]
    assert tap(ann, "Bob") == number
    game = host.hall.tables.get(number).stored
    assert (game.table, game.setup.counting, game.match.length.number) == ("short", "muggins", 3)
    assert game.live
    ann.post("tables/resign", game=number)
    assert records(ann) == {"Bob": "Level at 1 each"}
    assert [each["label"] for each in ann.get("players")["players"]] == ["Ann"]


def test_many_taps_by_both_friends_at_once_make_one_table(host):
    ann, bob = finished(host, "Ann", "Bob")
    by_id = [(ann, friend(ann, "Bob")["id"]), (bob, friend(bob, "Ann")["id"])]
    with ThreadPoolExecutor(6) as pool:
        taps = [pool.submit(one.post, "friends/rematch", friend=uid) for one, uid in by_id * 2]
        taps += [pool.submit(one.post, "tables/again", game=one.game) for one in (ann, bob)]
    (ann.game,) = {each.result()["game"] for each in taps}
    assert ann.view()["link"]["begun"]


def test_old_tables_all_lead_to_the_one_offer(host):
    ann, bob = finished(host, "Ann", "Bob")
    played = ann.game, meet(ann, bob)
    assert len({ann.post("tables/again", game=game)["game"] for game in played}) == 1


def test_it_leads_to_a_game_in_play(host):
    ann, bob = finished(host, "Ann", "Bob")
    made = bob.post("tables")
    ann.post("tables/join", invite=made["invite"])
    assert (friend(ann, "Bob")["button"], tap(ann, "Bob")) == ("Carry on", made["game"])


def test_between_games_it_goes_on_with_the_match_whose_page_has_a_scorecard(host):
    ann, _ = finished(host, "Ann", "Bob", match="best of 3")
    assert friend(ann, "Bob")["button"] == "Next game"
    number = tap(ann, "Bob")
    assert "scorecard" in ann.get("games/page", game=number)["offers"]
    card = ann.get("report", name="scorecard", game=number, choice=number)
    assert card["title"] == "Best of 3: Ann against Bob"
    assert card["blocks"][1]["text"] == "In front: you."
    assert card["blocks"][2]["rows"][1] == ["Game 2", "in play."]


def test_each_of_two_namesakes_gets_their_own_offer(host):
    bob, first = finished(host, "Bob", "Ann")
    meet(bob, second := host.visitor(), "Ann")
    tap(bob, "Ann (2)")
    assert [friend(ann, "Bob")["standing"] for ann in (first, second)] == ["free", "asking"]


def test_a_friend_who_renames_stays_one_person(host):
    ann, bob = finished(host, "Ann", "Bob")
    bob.post("players/rename", old="Bob", new="Grandpa")
    tap(ann, "Bob")
    bob.post("tables/resign", game=tap(bob, "Ann"))
    assert records(ann) == {"Grandpa": "You lead, 2 to 0"}


def test_partners_have_a_record_together_and_stay_partners(host):
    ann, _ = finished(host, "Ann", "Bob", table="partners", together=True)
    assert records(ann)["Bob"] == "As partners, you have won 0 and lost 1"
    page = ann.get("rivalry", against=friend(ann, "Bob")["id"])
    assert page["report"]["blocks"][0]["text"] == "As partners, you have won 0 and lost 1."
    tap(ann, "Bob")
    assert names(ann)[::2] == ["Ann", "Bob"]


def test_the_computer_stands_in_for_a_third_person_who_has_left(host):
    ann, _, cy = finished(host, "Ann", "Bob", "Cy")
    assert friend(ann, "Bob")["line"].endswith("With Cy too")
    cy.post("guest/remove", agreed=True)
    tap(ann, "Bob")
    assert [other["name"] for other in ann.view()["link"]["others"]] == ["Bob"]


@pytest.mark.parametrize("match", [None, "best of 3"])
def test_a_friend_who_has_left_is_said_to_have_left(host, match):
    ann, bob = finished(host, "Ann", "Bob", match=match)
    bob.post("guest/remove", agreed=True)
    found = friend(ann, "Bob")
    assert (found["line"], found["button"]) == ("Bob has left this host.", None)
    assert "Bob has left" in tap(ann, "Bob", 400)
    assert "Bob has left" in ann.post("tables/again", 400, game=ann.game)["error"]


def test_whoever_is_declined_is_told_and_waits_a_day(host, monkeypatch):
    ann, bob = finished(host, "Ann", "Bob")
    bob.post("tables/withdraw", game=tap(ann, "Bob"))
    assert {"game": ann.game, "words": "Bob said no to a rematch."} in ann.get("play")["news"]
    assert "Bob said no" in tap(ann, "Bob", 429)
    ann.post("tables/again", 429, game=bob.game)
    monkeypatch.setattr(rematch, "AFTER_A_NO", timedelta())
    assert tap(ann, "Bob")


def test_whoever_declined_may_change_their_mind(host):
    ann, bob = finished(host, "Ann", "Bob")
    bob.post("tables/withdraw", game=tap(ann, "Bob"))
    assert tap(bob, "Ann") == tap(ann, "Bob")
    assert ann.view()["link"]["begun"]


def test_an_offer_takes_a_table_only_from_whoever_makes_or_accepts_it(host, monkeypatch):
    ann, bob = finished(host, "Ann", "Bob")
    monkeypatch.setattr(seating, "MOST_TABLES_EACH", 1)
    tap(ann, "Bob")
    own = bob.post("tables")["game"]
    assert "games by link open" in tap(bob, "Ann", 429)
    ann.post("tables/withdraw", game=ann.game)
    assert "games by link open" in tap(bob, "Ann", 429)
    bob.post("tables/withdraw", game=own)
    assert tap(bob, "Ann")


def test_the_next_game_of_a_match_waits_for_a_friend_with_no_room(host, monkeypatch):
    ann, bob = finished(host, "Ann", "Bob", match="best of 3")
    monkeypatch.setattr(seating, "MOST_TABLES_EACH", 1)
    bob.post("tables")
    tap(ann, "Bob")
    assert not ann.view()["link"]["begun"]
