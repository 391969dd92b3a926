"""A guest can always get back to their seat and their career, and nobody else can."""

import time

import pytest
from starlette.testclient import TestClient

from crib.api.hosting import open_hall
from crib.features.friends import keys, upkeep
from crib.web.app import create_app
from crib.web.hosting import Hosting
from tests.friends.test_absence import scorecard
from tests.friends.visitors import play_out
from tests.web.playing import held

ATTEMPT = "a secret of the browser's own making"


def token(made):
    return made["link"].rpartition("/")[2]


def days_later(monkeypatch, days):
    later = time.time() + days * keys.DAY + 1
    monkeypatch.setattr(time, "time", lambda: later)


def let_in(host, friend, seat, name):
    """A new browser, which a friend has let into a seat."""
    browser = host.visitor()
    made = friend.post("tables/let-back", game=friend.game, seat=seat)
    browser.game = browser.post("tables/join", invite=token(made), name=name)["game"]
    return browser


def invited(host):
    ann, bob = host.visitor(), host.visitor()
    made = ann.post("tables", name="Ann")
    ann.game = bob.game = bob.post("tables/join", invite=made["invite"], name="Bob")["game"]
    return ann, bob, made["invite"]


def test_the_cookie_is_renewed_on_the_first_request_of_a_day(host, monkeypatch):
    ann, _ = host.table("Ann", "Bob")
    before = dict(ann.cookies)
    days_later(monkeypatch, 300)
    first, second = (ann.ask("GET", "/api/tables").headers for _ in range(2))
    assert f"Max-Age={365 * keys.DAY}" in first["set-cookie"]
    assert "set-cookie" not in second
    assert ann.cookies == before


@pytest.mark.parametrize("old_name", ["crib-guest", "crib-guest-9000"])
def test_a_cookie_under_an_older_name_or_port_takes_the_hosts_own(host, old_name):
    ann, _ = host.table("Ann", "Bob")
    ((name, key),) = ann.cookies.items()
    ann.cookies = {"crib-guest-1": "another host's", old_name: key}
    host.restart()
    assert ann.view()["seat"] == 0
    assert ann.cookies[name] == key


def test_two_hosts_under_one_domain_keep_apart(tmp_path):
    cookies = []
    for place in ("club", "family"):
        public = f"https://example.org/{place}/"
        with (
            open_hall(tmp_path / place) as hall,
            TestClient(create_app(None, hosting=Hosting(hall, public), public=public)) as client,
        ):
            made = client.post("https://example.org/api/tables", json={"name": "Ann"})
        assert f"Path=/{place}/;" in made.headers["set-cookie"]
        cookies.append(made.headers["set-cookie"].partition("=")[0])
    assert cookies[0] != cookies[1]


def test_a_guest_needs_a_link_until_they_make_one(host):
    ann, _ = host.table("Ann", "Bob")
    assert ann.get("guest/access")["needs_link"]
    ann.post("guest/link")
    assert not ann.get("guest/access")["needs_link"]


def test_signing_out_elsewhere_asks_and_spares_this_browser(host):
    (ann, bob), phone = host.table("Ann", "Bob"), host.visitor()
    phone.post("guest/enter", key=token(ann.post("guest/link")))
    assert "1 other browser" in ann.post("guest/sign-out-others")["question"]["lines"][0]
    assert phone.get("tables")["guest"]
    ann.post("guest/sign-out-others", agreed=True)
    assert [each.get("tables")["guest"] for each in (ann, bob, phone)] == [True, True, False]


def test_a_browser_that_is_signed_out_is_told_how_to_get_back(host):
    ann, _ = host.table("Ann", "Bob")
    remembered = {"Crib-Person": ann.get("who")["person"]["id"]}
    refusal = host.visitor().ask("GET", "/api/play", remembered)
    assert (refusal.status_code, "open your private link" in refusal.text) == (410, True)


def test_a_lost_answer_to_joining_is_made_good_by_the_browsers_secret(host):
    ann, bob, cy = (host.visitor() for _ in range(3))
    made = ann.post("tables", name="Ann", people=3)
    joining = {"invite": made["invite"], "name": "Bob", "attempt": ATTEMPT}
    bob.game = bob.post("tables/join", **joining)["game"]
    bob.cookies.clear()
    bob.post("tables/join", 409, **joining)
    cy.post("tables/rejoin", attempt=ATTEMPT + "?")
    bob.post("tables/rejoin", attempt=ATTEMPT)
    assert (bob.view()["seat"], cy.cookies) == (1, {})


def test_that_secret_lasts_a_day(host, monkeypatch):
    made, late = host.visitor().post("tables", name="Ann"), host.visitor()
    host.visitor().post("tables/join", invite=made["invite"], name="Bob", attempt=ATTEMPT)
    days_later(monkeypatch, 1)
    late.post("tables/rejoin", attempt=ATTEMPT)
    assert late.cookies == {}


def test_an_invitation_to_partners_names_the_sides_and_only_people_who_are_there(host):
    made = host.visitor().post("tables", name="Ivy", people=4)
    host.visitor().post("tables/join", invite=made["invite"], name="Bob")
    offer = host.visitor().post("tables/peek", invite=made["invite"])["offer"]
    assert offer["seated"] == ["Ivy", "Bob"]
    assert offer["lines"][-1] == (
        "Your partner is Ivy. You play against Bob and someone who has yet to join."
    )


def test_empty_seats_are_not_listed_as_people(host):
    ivy = host.visitor()
    ivy.post("tables", name="Ivy", people=4)
    assert ivy.get("tables")["tables"][0]["company"] == "Ivy and 3 empty seats"
    assert ivy.get("play")["games"][0]["title"] == "Ivy and 3 empty seats"


def test_an_expired_invitation_leads_a_seated_guest_to_their_game(host, monkeypatch):
    _, bob, invite = invited(host)
    days_later(monkeypatch, keys.INVITATION_DAYS)
    assert bob.post("tables/peek", invite=invite) == {"game": bob.game}
    host.visitor().post("tables/peek", 404, invite=invite)


def test_an_invitation_leads_to_the_rematch_even_once_its_game_is_cleared(host, monkeypatch):
    ann, bob, invite = invited(host)
    bob.post("tables/resign", game=bob.game)
    ann.post("tables/again", game=ann.game)
    rematch = bob.post("tables/again", game=bob.game)["game"]
    assert bob.post("tables/join", invite=invite)["game"] == rematch
    monkeypatch.setattr(upkeep, "FINISHED_DAYS", -1)
    upkeep.tidy(host.hall)
    assert host.hall.db.query("SELECT id FROM games") == [(rematch,)]
    assert bob.post("tables/peek", invite=invite) == {"game": rematch}


def test_being_let_back_gives_the_seat_and_not_the_career(host):
    ann, bob = host.table("Ann", "Bob")
    own, cards = bob.post("table/sit")["game"], held(bob.view())
    phone = let_in(host, ann, 1, "Bob")
    assert held(phone.view()) == cards
    phone.get("table", 404, game=own)
    assert bob.get("table", game=own)


def test_the_old_browser_is_told_at_the_table_and_on_play(host):
    ann, bob, invite = invited(host)
    let_in(host, ann, 1, "Bob")
    words = bob.get("table", 404, game=bob.game)["error"]
    assert words.startswith("Ann let another browser into your seat in game 1, during deal 1.")
    assert bob.post("tables/peek", invite=invite) == {"game": bob.game}
    assert bob.get("play")["news"] == [{"game": bob.game, "words": words}]
    assert bob.get("guest/access")["lost_seats"] == [bob.game]


def test_the_game_counts_for_the_newcomer_and_in_no_record_against_the_old_guest(host):
    ann, bob = host.table("Ann", "Bob")
    bob.post("tables/resign", game=bob.game)
    made = ann.post("tables")
    ann.game = bob.post("tables/join", invite=made["invite"])["game"]
    phone = let_in(host, ann, 1, "Bob")
    phone.post("tables/resign", game=phone.game)
    assert [len(each.get("games")["games"]) for each in (bob, phone)] == [1, 1]
    assert [game["opponent"] for game in ann.get("games")["games"]] == ["Bob (2)", "Bob"]


def test_a_match_goes_on_with_whoever_was_let_back(host):
    ann, bob = host.table("Ann", "Bob", match="best of 3")
    ann.post("tables/resign", game=ann.game)
    ann.game = ann.post("tables/again", game=ann.game)["game"]
    phone = let_in(host, ann, 1, "Bob")
    phone.post("tables/resign", game=phone.game)
    assert phone.get("games/page", game=phone.game)
    assert phone.get("play")
    ann.game = phone.game = phone.post("tables/again", game=phone.game)["game"]
    assert phone.view()["seat"] == 1
    assert [len(each.get("games")["games"]) for each in (ann, bob, phone)] == [2, 1, 1]
    assert "already moved" in ann.post("tables/let-back", 400, game=ann.game, seat=1)["error"]


def test_a_link_to_a_seat_works_once_and_not_for_anyone_at_the_table(host):
    (ann, bob), phone = host.table("Ann", "Bob"), host.visitor()
    ann.post("tables/let-back", 400, game=ann.game, seat=0)
    old, new = (token(ann.post("tables/let-back", game=ann.game, seat=1)) for _ in range(2))
    assert [each.post("tables/join", invite=new)["seat"] for each in (ann, bob)] == [0, 1]
    phone.post("tables/join", 404, invite=old, name="Bob")
    assert phone.post("tables/peek", invite=new)["offer"]["back_as"] == "Bob"
    phone.post("tables/join", invite=new, name="Bob")
    bob.post("tables/join", 404, invite=new)


def test_a_seat_is_never_handed_back_with_cards_that_were_seen(host):
    ann, bob = host.table("Ann", "Bob")
    spy, request = let_in(host, ann, 1, "Bob"), {"game": ann.game, "seat": 1}
    assert "already moved" in ann.post("tables/let-back", 400, **request)["error"]
    table = host.hall.tables.get(ann.game)
    play_out([ann, spy], until=lambda: table.game.deal_number == 2)
    made = ann.post("tables/let-back", **request)  # The second hand has yet to be looked at.
    while spy.view()["prompt"]["ask"] == "go on":
        spy.move()
    assert "already moved" in bob.post("tables/join", 400, invite=token(made))["error"]


def test_a_private_link_joins_the_seat_to_the_career_again(host):
    ann, bob = host.table("Ann", "Bob")
    link, phone = bob.post("guest/link"), let_in(host, ann, 1, "Bob")
    phone.post("guest/enter", key=token(link), agreed=True)
    assert phone.view()["seat"] == bob.view()["seat"] == 1
    ann.post("tables/resign", game=ann.game)
    assert bob.wins() == 1


def test_a_link_to_a_seat_stops_working_when_its_maker_leaves_the_table(host):
    ann, _, cy, _ = host.table("Ann", "Bob", "Cy", "Di")
    made = ann.post("tables/let-back", game=ann.game, seat=2)
    ann.post("tables/replace", game=ann.game, seat=0)
    host.visitor().post("tables/join", 404, invite=token(made), name="Cy")
    assert cy.view()["seat"] == 2


def test_a_link_to_a_seat_stops_working_when_its_makers_own_seat_moves(host):
    ann, bob = host.table("Ann", "Bob")
    made = ann.post("tables/let-back", game=ann.game, seat=1)
    let_in(host, bob, 0, "Ann")
    host.visitor().post("tables/join", 404, invite=token(made), name="Bob")


def second_of_a_match(host):
    """Ann and Bob in the second game of a match, with the first in their careers."""
    ann, bob = host.table("Ann", "Bob", match="best of 5")
    bob.post("tables/resign", game=(first := bob.game))
    ann.game = bob.game = ann.post("tables/again", game=first)["game"]
    bob.view()
    return ann, bob, first


def test_a_rematch_with_the_old_guest_does_not_fork_the_match(host):
    ann, bob, first = second_of_a_match(host)
    let_in(host, ann, 1, "Bob")
    offer = bob.post("friends/rematch", friend=bob.get("friends")["friends"][0]["id"])["game"]
    bob.post("tables/withdraw", game=offer)
    assert ann.post("tables/again", game=first)["game"] == ann.game


def test_a_match_is_over_for_a_guest_whose_seat_has_moved_until_they_have_it_back(host):
    ann, bob, first = second_of_a_match(host)
    phone = let_in(host, ann, 1, "Bob")
    assert scorecard(bob, first) == "The match was left unfinished."
    phone.post("guest/enter", key=token(bob.post("guest/link")), agreed=True)
    assert scorecard(bob, first) != "The match was left unfinished."


@pytest.mark.parametrize(("names", "allowed"), [("ABC", []), ("ABCD", [2])])
def test_among_three_or_four_only_a_partner_lets_someone_back(host, names, allowed):
    first, *_ = host.table(*names)
    for other in first.view()["link"]["others"]:
        is_partner = other["seat"] in allowed
        assert other["can_let_back"] == is_partner
        first.post(
            "tables/let-back", 200 if is_partner else 400, game=first.game, seat=other["seat"]
        )
