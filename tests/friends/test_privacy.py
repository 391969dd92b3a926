"""Every route is found, and tried as a stranger, as another guest and as the opponent."""

import re
import time
from dataclasses import MISSING, fields, is_dataclass

import pytest
from starlette.testclient import TestClient

from crib.api.hosting import open_hall
from crib.api.play import open_home
from crib.api.routes import ROUTES
from crib.core.shuffle import Seal
from crib.features import REPORTS
from crib.features.friends import keys, register, seating, subscribing, upkeep
from crib.storage.people import player_names
from crib.table.session import sign_in
from crib.web import limits
from crib.web.app import create_app
from crib.web.hosting import Hosting
from tests.friends.conftest import ADDRESS
from tests.friends.push_service import PushService
from tests.friends.visitors import Visitor, play_out
from tests.web.playing import (
    held,
)
from tests.web.test_hidden_cards import cards_named, questions_about

ENDING = ("abandon", "resign", "remove", "withdraw")
"""They would end the search, so they go last."""
REQUIRED = {
    "answer": "5H 5S",
    "attempt": "x" * 32,
    "club": "x",
    "frequency": "often",
    "invite": "x",
    "key": "x",
    "name": "Ann",
    "new": "Cy",
    "occasion": "zero-hand",
    "old": "Ann",
    "on": True,
    "topic": "x",
    "value": "x",
}
"""For the fields that name no game, where a route must have them."""


def requests(game, version):
    """Each route, with whatever it takes that could name the game or the other seat."""
    known = {"game": game, "version": version, "holder": 0, "seat": 0}
    known |= {
        "resume": game,
        "player": "Ann",
        "id": "zero-hand-1",
        "muted": True,
        "text": "5 5 5 5 J J",
    }
    known |= {"record": "x", "code": "x", "button": "x", "change": 1, "friend": "0" * 16}
    known |= {"endpoint": "https://push.invalid/a", "p256dh": "x", "auth": "x"}
    for (method, path), route in sorted(ROUTES.items(), key=lambda row: row[0][1].endswith(ENDING)):
        takes = fields(route.takes) if is_dataclass(route.takes) else []
        needs = [field.name for field in takes if field.default is MISSING]
        given = {name: REQUIRED[name] for name in needs if name in REQUIRED}
        given |= {field.name: known[field.name] for field in takes if field.name in known}
        if path == "/api/tables/news-read":
            given = {"table": game}
        if path == "/api/review/why":
            given |= {"move": version - 1, "cards": "5"}
        for more in [{"name": name} for name in REPORTS] if path == "/api/report" else [{}]:
            yield method, path, {"params" if method == "GET" else "json": given | more}
    for body in ({"duplicate": game}, {"from_game": game, "from_move": version - 1}):
        yield "POST", "/api/table/sit", {"json": body}


@pytest.fixture
def table(host, engine):
    """Ann and Bob, in the play of their first deal. Ann has a secret remark and a private game."""
    ann, bob = host.table("Ann", "Bob")
    ann.post("remarks/add", occasion="zero-hand", text="Ann's own words")
    ann.own = ann.post("table/sit")["game"]
    play_out([ann, bob], until=lambda: 0 < len(held(ann.view())) < 4)
    return ann, bob


def test_the_opponent_gets_no_hidden_card_and_no_secret(host, table):
    ann, bob = table
    at_table = host.hall.tables.get(ann.game)
    game, seed = at_table.game, at_table.stored.setup.seed
    drawn, played = {*game.draws}, {card for _, card in game.pegging.plays}
    hidden = {card.code for card in set(game.dealt[0]) - played - drawn}
    assert len(hidden) > 3
    for method, path, options in requests(bob.game, at_table.stored.version):
        if path.endswith(("abandon", "resign")):
            break
        text = bob.ask(method, path, **options).text
        assert str(seed) not in text, path
        assert Seal.of(seed, 1).salt not in text, path
        assert "own words" not in text, path
        if "game" in options.get("json", options.get("params")) and "rules" not in str(options):
            assert not hidden & set(cards_named(text)), path
    assert hidden & set(cards_named(str(ann.view())))
    assert at_table.game.tosses == game.tosses


def test_the_coach_opens_no_move_of_a_game_by_link_that_is_in_play(host, table):
    _, bob = table
    for move in range(host.hall.tables.get(bob.game).stored.version + 1):
        for method, path, options in questions_about(bob.game, move, ("Ann", "Bob")):
            response = bob.ask(method, path, **options)
            assert response.status_code in (400, 404), (path, response.text)
            assert not cards_named(response.text), path


@pytest.mark.parametrize("name", [None, "Ann"], ids=["a stranger", "another Ann"])
def test_whoever_has_no_seat_finds_no_such_game(host, table, name):
    ann, _ = table
    before = [ann.get("table", game=game) for game in (ann.game, ann.own)], ann.get("remarks")
    for game in (ann.game, ann.own):
        other = host.visitor()
        if name:
            other.post("table/sit", name=name, opponent="club")
        for method, path, options in requests(game, before[0][0]["version"]):
            response = other.ask(method, path, **options)
            assert response.status_code < 500, path
            assert response.status_code != 422, f"{path} is not covered: {response.text}"
            assert "Bob" not in response.text, path
            assert "own words" not in response.text, path
            assert str(host.folder) not in response.text, path
            if "game" in options.get("json", options.get("params")):
                assert response.status_code == 404, (path, response.text)
    assert before == (
        [ann.get("table", game=game) for game in (ann.game, ann.own)],
        ann.get("remarks"),
    )


def test_news_of_a_game_can_be_read_and_cleared_only_by_whom_it_is_for(host):
    ann, bob = host.table("Ann", "Bob")
    bob.post("tables/resign", game=bob.game)
    for other in (bob, host.visitor()):
        assert other.get("play")["news"] == []
        other.post("tables/news-read", table=ann.game)
    assert len(ann.get("play")["news"]) == 1


def test_whoever_is_let_into_a_seat_gets_nothing_else_of_its_guests(host, table):
    ann, bob = table
    made, other = bob.post("tables/let-back", game=ann.game, seat=0), host.visitor()
    other.post("tables/join", invite=made["link"].rpartition("/")[2], name="Ann")
    for method, path, options in requests(ann.own, 1):
        response = other.ask(method, path, **options)
        assert "own words" not in response.text, path
        if "game" in options.get("json", options.get("params")):
            assert response.status_code == 404, (path, response.text)


def test_only_someone_who_has_played_a_person_can_offer_them_a_rematch(host):
    (ann, bob), cy = host.table("Ann", "Bob"), host.visitor()
    bob.post("tables/resign", game=bob.game)
    (his,) = (friend["id"] for friend in ann.get("friends")["friends"])
    cy.post("settings/player", name="Cy")
    copied = cy.ask(
        "POST", "/api/import/add", content=b"[]\n" + ann.ask("GET", "/api/backup").content
    )
    assert copied.status_code == 200, copied.text
    cy.post("settings/player", name="Ann")
    assert [rival["id"] for rival in cy.get("rivals")["rivals"]] == [his]
    for other in (cy, host.visitor()):
        real, made_up = (other.post("friends/rematch", 400, friend=uid) for uid in (his, "0" * 16))
        assert real == made_up
        assert other.get("friends") == {"friends": []}
    assert [friend["standing"] for friend in bob.get("friends")["friends"]] == ["free"]


def test_nobody_else_sees_or_ends_a_guests_notices(host, table, monkeypatch):
    ann, bob = table
    with PushService() as service:
        monkeypatch.setattr(subscribing, "SERVICES", [re.escape(service.origin)])
        own = service.subscription("annsphone")
        ann.post("push/subscribe", **own)
        for other in (bob, host.visitor()):
            other.ask("POST", "/api/push/unsubscribe", json={})
            for path in ("/api/push", "/api/tables/waiting"):
                text = other.ask("GET", path).text
                assert not any(secret in text for secret in (*own.values(), "PRIVATE")), path
        assert ann.get("push")["endpoint"] == own["endpoint"]


def test_a_stranger_leaves_nothing_behind_until_they_give_a_name(host):
    stranger = host.visitor()
    assert stranger.get("table") == {"welcome": True}
    assert (
        "give your name"
        in stranger.post("settings/choose", 401, name="pace", value="slow")["error"].lower()
    )
    stranger.get("events", 401)
    assert not (host.hall.folder / "guests").exists()


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("table/sit", {"name": "Ann", "opponent": "nobody"}, 400),
        ("settings/player", {"name": " "}, 400),
        ("tables", {}, 401),
        ("tables/join", {"invite": "nonsense", "name": "Ann"}, 404),
    ],
)
def test_a_refused_stranger_uses_up_no_place(host, monkeypatch, path, body, status):
    monkeypatch.setattr(limits, "NEW_GUESTS_AN_HOUR", 1)
    host.restart()
    stranger = host.visitor()
    stranger.post(path, status, **body)
    assert (stranger.cookies, (host.hall.folder / "guests").exists()) == ({}, False)
    stranger.post("settings/player", name="Ann")


def test_a_request_that_fails_after_its_check_leaves_no_guest(host, monkeypatch):
    monkeypatch.setattr(seating, "MOST_TABLES", 0)
    stranger = host.visitor()
    stranger.post("tables", 429, name="Ann")
    assert (stranger.cookies, register.guests_of(host.hall)) == ({}, [])
    assert not host.hall.folder_of(1).exists()


def test_only_hashes_are_stored_and_the_cookie_is_kept_from_scripts(host):
    ann = host.visitor()
    made = ann.ask("POST", "/api/tables", json={"name": "Ann"})
    assert "httponly" in made.headers["set-cookie"].lower()
    secrets = (
        made.json()["invite"],
        *ann.cookies.values(),
        ann.post("guest/link")["link"].split("/")[-1],
    )
    stored = b"".join(path.read_bytes() for path in host.folder.rglob("*.db"))
    assert all(len(secret) == 32 and secret.encode() not in stored for secret in secrets)


def test_two_guests_may_share_a_name(host):
    first, second = host.table("Ann", "Ann")
    assert [seat["name"] for seat in first.view()["seats"]] == ["Ann", "Ann 2"]
    first.post("tables/resign", game=first.game)
    assert [each.wins() for each in (first, second)] == [0, 1]
    assert "Ann" in second.get("export", game=second.game)


def test_a_private_link_brings_a_guest_to_another_device(host):
    (ann, bob), phone = host.table("Ann", "Bob"), host.visitor()
    old, new = (ann.post("guest/link")["link"].split("/")[-1] for _ in range(2))
    phone.post("guest/enter", 404, key=old)
    phone.post("guest/enter", key=new)
    phone.game = ann.game
    assert phone.view()["frames"] == ann.view()["frames"]
    assert "Bob's now" in bob.post("guest/enter", key=new)["question"]["lines"][0]
    assert bob.view()["seat"] == 1


def test_removing_ones_data_asks_first_and_leaves_the_friend_a_game(host):
    ann, bob = host.table("Annabel", "Bob")
    cookies = dict(ann.cookies)
    assert ann.post("guest/remove")["question"]
    assert ann.view()
    ann.post("guest/remove", agreed=True)
    ann.cookies = cookies
    ann.get("table", 404, game=ann.game)
    assert [each.names for each in register.guests_of(host.hall)] == [["Bob"]]
    assert not host.hall.folder_of(1).exists()
    assert "Annabel" not in str(bob.view())
    assert bob.move()


def test_each_limit_gives_a_refusal_that_names_it(host, monkeypatch):
    monkeypatch.setattr(limits, "NEW_GUESTS_AN_HOUR", 2)
    monkeypatch.setattr(limits, "REQUESTS_A_MINUTE", 8)
    monkeypatch.setattr(seating, "MOST_TABLES_EACH", 2)
    monkeypatch.setattr("crib.web.limits.time", type("Stopped", (), {"monotonic": lambda: 1}))
    host.restart()
    ann, bob = host.table("Ann", "Bob")
    assert "2 new guests" in host.visitor().post("tables", 429, name="Cy")["error"]
    ann.post("tables")
    assert "2 games by link" in ann.post("tables", 429)["error"]
    assert "1 MB" in ann.ask("POST", "/api/import", content=b" " * 1_000_001).json()["error"]
    statuses = [ann.ask("GET", "/api/tables").status_code for _ in range(8)]
    assert (statuses[0], statuses[-1]) == (200, 429)
    assert bob.view()


def test_an_unused_invitation_expires_with_its_table(host, monkeypatch):
    ann, _ = host.table("Ann", "Bob")
    made = ann.post("tables")
    upkeep.tidy(host.hall)
    assert len(ann.get("tables")["tables"]) == 2
    later = time.time() + keys.INVITATION_DAYS * 86_400 + 1
    monkeypatch.setattr(time, "time", lambda: later)
    monkeypatch.setattr(upkeep, "INVITATION_DAYS", 0)
    assert (
        "expired"
        in host.visitor().post("tables/join", 404, invite=made["invite"], name="Cy")["error"]
    )
    upkeep.tidy(host.hall)
    assert [each["game"] for each in ann.get("tables")["tables"]] == [ann.game]


def test_serve_invites_a_second_device_without_giving_away_its_key(home):
    key = "0123456789abcdef" * 2
    with open_home(home) as own, open_hall(home, owner=own) as hall:
        sign_in(own, "Ann")
        with TestClient(create_app(own, key=key, hosting=Hosting(hall)), ADDRESS) as client:

            class Server:
                def request(self, *arguments, **options):
                    client.cookies.clear()
                    return client.request(*arguments, **options)

            ann, bob = Visitor(Server()), Visitor(Server())
            ann.ask("GET", f"/?key={key}")
            mine, made = ann.post("table/sit")["game"], ann.post("tables")
            assert made["game"] != mine
            assert key not in made["link"]
            for method, path in (("GET", "/"), ("GET", "/?pass=wrong"), *ROUTES):
                assert bob.ask(method, path).status_code in (403, 422)
            assert bob.ask("GET", made["link"].partition("#")[0]).status_code == 200
            assert bob.get("games")["games"] == []
            bob.post("table/sit", 403, name="Bob")
            bob.post("tables/join", invite=made["invite"], name="Bob")
            bob.get("table", 404, game=mine)
            bob.post("tables/resign", game=made["game"])
            assert [
                (game["opponent"], game["won"])
                for game in ann.get("games")["games"]
                if game["game"] == made["game"]
            ] == [("Bob", True)]
            assert player_names(own.db) == ["Ann"]


def test_without_a_host_it_says_that_one_is_needed(home):
    with open_home(home) as own, TestClient(create_app(own), ADDRESS) as client:
        assert "needs a host" in client.get("/api/tables").json()["needs_host"]
        assert "needs a host" in client.post("/api/tables").json()["error"]


def test_the_page_of_a_game_in_play_offers_each_seat_only_what_it_may_see(host, table):
    ann, bob = table
    page = bob.get("games/page", game=bob.game)
    assert [side["names"] for side in page["sides"]] == ["Bob", "Ann"]
    assert page["offers"] == ["decks", "resume"]
    play_out([ann, bob])
    assert {"review", "delete"} <= set(bob.get("games/page", game=bob.game)["offers"])
