"""Each promised route: its method, its body, its statuses, and its answer's fields and types.

The tests share a server and a host, so each seats people of its own. A challenge fixes the cards.
"""

import gzip
import http.client
import io
import json
import re
import zipfile
from contextlib import closing

import pytest

from .outside import (
    TYPED,
    Command,
    Guest,
    hosting,
    last_seen,
    play_by_link,
    position,
    serving,
    simple_answer,
    with_values_by_name,
)
from .pins import RECORDING

CHALLENGE = "0GG23-D96"
"""The cards of seed 1 at the standard table."""
SHORT_CHALLENGE = "20G6H-AJV"
"""The cards of seed 3 at the short table."""
USUAL = {"table": "standard", "opponent": "club", "counting": "auto", "match": "off"}
GETS = ["table", "games", "games.csv", "export", "backup", "review", "settings"]
AT_A_TABLE = ["table/answer", "table/hint", "table/take-back", "table/abandon"]
POSTS = {
    **{path: {"game": 1, "version": 0} for path in AT_A_TABLE},
    "table/sit": {},
    "analyser": {"text": "5 5 J Q 2 9"},
    "settings/player": {"name": "Ada"},
    "tables/invite": {"game": 1},
    "tables/join": {"invite": "token"},
    "tables/resign": {"game": 1},
    "guest/enter": {"key": "token"},
    "guest/remove": {},
}
"""Each with the fields that it cannot do without."""
REFUSED = [
    *((f"{path}?game=9999", None, 400) for path in ("table", "review", "export")),
    *((path, {"game": 9999, "version": 0}, 400) for path in AT_A_TABLE),
    ("games?before=x", None, 400),
    ("backup?kept=nonsense", None, 400),
    ("nowhere", None, 404),
    ("nowhere", {}, 405),
    ("table/sit", {"opponent": "nobody"}, 400),
    ("table/sit", {"table": "round"}, 400),
    ("table/sit", {"table": "lowball", "counting": "muggins"}, 400),
    ("table/sit", {"duplicate": 9999}, 400),
    ("table/sit", {"challenge": "nonsense"}, 400),
    ("table/sit", {"challenge": CHALLENGE, "resume": 1}, 400),
    ("import", b"nonsense", 400),
    ("analyser", {"text": "5 5"}, 400),
    ("settings/player", {"name": ""}, 400),
    ("tables", {}, 400),
    ("guest/link", {}, 400),
]
players = (f"Ada{first}{second}" for first in "abcdefgh" for second in "abcdefgh")


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    home = tmp_path_factory.mktemp("served")
    with serving(home, "--seed 1") as server:
        server.home, server.first = home, server("table")
        yield server


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with hosting(tmp_path_factory.mktemp("hosted")) as server:
        yield server


class Program:
    """Sits down as a new player, and checks every view that it is sent."""

    def __init__(self, api, pins, player=None, **wish):
        self.api, self.pins, self.player = api, pins, player or next(players)
        self.send("sit", USUAL | {"name": self.player} | wish)

    @property
    def at(self):
        return last_seen(self.view)

    @property
    def ask(self):
        return self.view["prompt"]["ask"]

    @property
    def frame(self):
        return self.view["frames"][-1]

    def send(self, action, body):
        self.view = self.api(f"table/{action}", body)
        self.pins.alike("a view", self.view)
        return self.view

    def play_until(self, ask):
        while self.ask != ask:
            assert self.ask != "over"
            self.send("answer", simple_answer(self.view))
        return self

    def standing(self):
        """Less the game's number and the player's name, which depend on the tests before."""
        found = position(self.api(f"table?game={self.view['game']}"))
        return {name: found[name] for name in found if name not in ("game", "seats", "remarks")}


def assert_refused(api, path, body, status, headers=None):
    answer = api.ask(f"/api/{path}", body, headers)
    assert (path, answer.status) == (path, status), answer.body
    assert isinstance(answer.body["error"], str)


def test_a_first_start_has_no_table(api, pins):
    pins.same("a first start", api.first)


def test_a_whole_game_and_its_review(api, pins):
    program = Program(api, pins, challenge=SHORT_CHALLENGE, table="short").play_until("over")
    pins.same("a whole game", program.standing())
    assert_refused(api, "table/answer", program.at, 400)
    review = api("review")
    pins.alike("review", review)
    assert review == api(f"review?game={program.view['game']}&player={program.player}")


def test_a_duplicate_deals_the_other_seats_hand(api, pins):
    program = Program(api, pins, challenge=SHORT_CHALLENGE, table="short").play_until("toss")
    hand = program.frame["hand"]
    program.play_until("over").send("sit", {"duplicate": program.view["game"]})
    assert program.play_until("toss").view["about"]["occasion"]
    assert len(program.frame["hand"]) == 6
    assert not set(hand) & set(program.frame["hand"])


@pytest.mark.parametrize(
    "wish",
    [
        {"opponent": "classic"},
        {"opponent": "expert", "table": "short"},
        {"table": "three"},
        {"table": "partners", "counting": "gentle"},
        {"table": "five-card", "match": "best of 3"},
        {"table": "lowball", "opponent": "classic"},
    ],
    ids=lambda wish: " ".join(wish.values()),
)
def test_a_deal_at_another_table(api, pins, wish):
    program = Program(api, pins, **wish)
    while program.frame["deal"] < 2:
        program.send("answer", simple_answer(program.view))
    assert program.view["about"]["in_match"] == ("match" in wish)
    pins.same(f"rules of {wish}", program.view["rules"])


def test_a_game_from_a_score(api, pins):
    program = Program(api, pins, score="100-95", dealer=True)
    assert (program.frame["scores"], program.view["about"]["counts"]) == ([100, 95], False)


def test_sitting_again_takes_up_the_unfinished_game(api, pins):
    program = Program(api, pins).play_until("toss")
    at = program.at
    assert last_seen(api("table")) == at
    assert last_seen(program.send("sit", {})) == at
    assert last_seen(program.send("sit", {"resume": at["game"]})) == at


def test_a_look_gives_only_what_is_new(api, pins):
    at = Program(api, pins).play_until("toss").at
    view = api(f"table?game={at['game']}&version={at['version']}")
    assert (view["moved"], len(view["frames"])) == (False, 1)


def test_a_shared_screen_hides_a_hand_until_it_is_handed_over(api, pins):
    program = Program(api, pins, company=[next(players)]).play_until("hand over")
    seat = program.view["prompt"]["seat"]
    assert (program.view["shared"], program.frame["hand"]) == (True, [])
    program.send("answer", program.at)
    assert (program.view["holder"], len(program.frame["hand"])) == (seat, 6)


def test_a_stale_or_illegal_move_changes_nothing(api, pins):
    program = Program(api, pins, challenge=CHALLENGE).play_until("toss")
    at, hand = program.at, program.frame["hand"]
    toss = at | {"cards": hand[:2]}
    assert_refused(api, "table/answer", toss | {"version": at["version"] + 1}, 409)
    for move in ({}, {"cut": 3}, {"points": 2}, {"cards": ["XX"]}, {"cards": hand[:1]}):
        assert_refused(api, "table/answer", at | move, 400)
    assert_refused(api, "table/answer", toss | {"cut": 3}, 400)
    assert last_seen(api("table")) == at
    program.send("answer", toss)
    assert_refused(api, "table/answer", toss, 409)


def test_a_cut_is_made_where_it_is_asked(api, pins):
    program = Program(api, pins, challenge=CHALLENGE).play_until("cut")
    assert_refused(api, "table/answer", program.at | {"cut": 53}, 400)
    program.send("answer", program.at | {"cut": 3})
    pins.same("a cut", program.standing())


def test_the_tutor_objects_until_the_player_insists(api, pins, crib_process):
    player = next(players)
    Command(crib_process, api.home).play(f"--player {player} --opponent club", "set tutor on\n")
    program = Program(api, pins, player, challenge=CHALLENGE).play_until("toss")
    before, poor = program.at, {"cards": ["2C", "2D"]}
    assert not program.view["assisted"]
    view = program.send("answer", before | poor)
    pins.alike("an objection", view["objection"])
    assert (program.at, view["assisted"]) == (before, True)
    program.send("answer", before | poor | {"insist": True})
    assert sorted(program.frame["tossed"]) == poor["cards"]


@pytest.mark.parametrize("ask", ["toss", "play", "claim"])
def test_a_hint_marks_the_game_as_assisted(api, pins, ask):
    program = Program(api, pins, challenge=CHALLENGE, counting="gentle").play_until(ask)
    view = program.send("hint", program.at)
    pins.alike(f"a hint for a {ask}", view["hint"])
    # The release's first claim was for a lead, which is no longer asked about.
    best = [view["hint"]["cards"], view["hint"]["points"]]
    pins.same(f"the best {ask}", best, but=["[1]"] if ask == "claim" else [])
    assert best[1] == (2 if ask == "claim" else None)
    assert view["assisted"]


def test_a_take_back(api, pins):
    program = Program(api, pins, challenge=CHALLENGE).play_until("play")
    version = program.view["version"]
    view = program.send("take-back", program.at)
    assert (program.ask, view["afresh"], view["assisted"]) == ("toss", True, True)
    assert view["version"] > version


def test_muggins(api, pins):
    program = Program(api, pins, challenge=CHALLENGE, counting="muggins").play_until("claim")
    pins.same("the scores to claim in the play", program.view["prompt"]["kinds"])
    assert_refused(api, "table/answer", program.at | {"points": 99}, 400)
    program.send("answer", program.at | {"points": 2})
    # In the release those 2 were claimed for a lead. Now they are for a card that made them.
    standing = program.play_until("go on").standing()
    pins.same("a deal with muggins", standing, but=[".scores"])
    assert standing["scores"] == [2, 17]


def test_calling_muggins_on_the_novice(api, pins):
    program = Program(api, pins, challenge=CHALLENGE, opponent="novice", counting="muggins")
    for points in (0, 2):
        assert program.play_until("call").view["prompt"]["most_points"] == 29
        assert program.send("answer", program.at | {"points": points})["moved"]


def test_abandoning(api, pins):
    program = Program(api, pins).play_until("toss")
    assert program.send("abandon", program.at)["abandoned"]
    assert [game["status"] for game in api("games?mine=true")["games"]] == ["abandoned"]


def test_abandoning_before_the_deal_deletes_the_game(api, pins):
    program = Program(api, pins)
    program.send("abandon", program.at)
    assert api("games?mine=true")["games"] == []


def test_an_import_is_added_once(api, pins):
    record = f"Id: once\n{TYPED}".encode()
    first, second = api("import", record), api("import", record)
    pins.alike("import", first, second)
    assert (len(first["added"]), second["added"], second["known"]) == (1, [], 1)


def test_downloads(api):
    (number,) = api("import", f"Id: downloaded\n{TYPED}".encode())["added"]
    for path, kind, name in [
        (f"export?game={number}", "text/plain", f"crib-game-{number}.txt"),
        ("export", "text/plain", "crib-games.txt"),
        ("games.csv", "text/csv", "crib-games.csv"),
    ]:
        status, body, headers = api.ask(f"/api/{path}")
        assert (status, headers.get_content_type(), headers.get_filename()) == (200, kind, name)
        assert b"Uncle Bob" in body


def test_a_backup_is_a_zip_of_the_data_files(api, pins):
    Program(api, pins, opponent="classic")
    status, body, headers = api.ask("/api/backup")
    assert (status, headers.get_content_type()) == (200, "application/octet-stream")
    assert "playhistory.db" in zipfile.ZipFile(io.BytesIO(body)).namelist()


def test_the_list_of_games(api, pins):
    program = Program(api, pins, table="short").play_until("over")
    program.send("sit", {"match": "best of 3"})
    listed = api("games?mine=true")
    pins.alike("games", listed)
    assert [game["status"] for game in listed["games"]] == ["playing", "finished"]


def test_games_come_25_at_a_time(api):
    api("import", "".join(f"Id: paged-{n}\n{TYPED}" for n in range(26)).encode())
    newest = api("games")
    numbers = [game["game"] for game in newest["games"]]
    assert (numbers, newest["more"]) == (list(range(numbers[0], numbers[0] - 25, -1)), True)
    assert api(f"games?before={numbers[-1]}")["games"][0]["game"] == numbers[-1] - 1


def test_the_analyser(api, pins):
    Program(api, pins)
    asked = {"text": "5 5 J Q 2 9", "dealer": False, "score": "100-95"}
    pins.same("analyser", api("analyser", asked))


def test_the_analyser_warns_of_the_hand_in_play(api, pins):
    program = Program(api, pins, challenge=CHALLENGE).play_until("toss")
    own = {"text": " ".join(program.frame["hand"])}
    warned = api("analyser", own)
    assert isinstance(warned["warning"], str)
    assert "options" not in warned
    assert not api("table")["assisted"]
    assert len(api("analyser", own | {"agreed": True})["options"]) == 15
    assert api("table")["assisted"]


def test_settings(api, pins):
    program = Program(api, pins, table="lowball", opponent="classic")
    settings = api("settings/player", {"name": program.player})
    pins.alike("settings", settings)
    assert settings == api("settings")
    assert with_values_by_name(settings)["settings"]["table"] == "lowball"
    found = {each["name"]: each for each in settings["settings"]}
    pins.same("choices", {name: dict.fromkeys(each["choices"]) for name, each in found.items()})
    assert list(found["opponent"]["refused"]) == ["club"]


def test_without_a_host_there_are_no_tables(api, pins):
    pins.alike("tables with no host", api("tables"))


def set_table(host, **offer):
    """Ann and Bob, at a table that she has set."""
    ann, bob = Guest(host), Guest(host)
    invitation = ann("tables", {"name": "Ann", "table": "short", **offer})
    joined = bob("tables/join", {"invite": invitation["invite"], "name": "Bob"})
    assert joined["game"] == invitation["game"]
    return ann, bob, invitation


def test_a_whole_game_by_link(host, pins):
    ann, bob, invitation = set_table(host)
    pins.alike("an invitation", invitation)
    pins.alike("tables", ann("tables"))
    views = []
    play_by_link([ann, bob], invitation["game"], views.append)
    pins.alike("a view", *views)
    (hers,), (his,) = ann("games")["games"], bob("games")["games"]
    assert (hers["score"], hers["won"]) == (his["their_score"], not his["won"])


@pytest.mark.skipif(RECORDING, reason="9c94fb1 answered with a log")
def test_joining_answers_with_a_view(host, pins):
    invite = Guest(host)("tables", {"name": "Ann"})["invite"]
    view = Guest(host)("tables/join", {"invite": invite, "name": "Bob"})
    pins.alike("a view", view)
    assert view["prompt"]["ask"] == "toss"


def test_a_second_invitation_seats_a_third_person(host, pins):
    ann, _, first = set_table(host, table="three", people=3, counting="auto", match="off")
    second = ann("tables/invite", {"game": first["game"]})
    pins.alike("an invitation", second)
    Guest(host)("tables/join", {"invite": second["invite"], "name": "Cy"})
    seats = ann(f"table?game={first['game']}")["seats"]
    assert [seat["name"] for seat in seats] == ["Ann", "Bob", "Cy"]


def test_a_full_table_is_closed_to_others(host):
    _, _, invitation = set_table(host, table="partners", together=True, opponent="club")
    cy = Guest(host)
    cy("settings/player", {"name": "Cy"})
    assert_refused(cy, "tables/join", {"invite": invitation["invite"], "name": "Cy"}, 409)
    assert_refused(cy, "tables/join", {"invite": "nonsense", "name": "Cy"}, 404)
    assert_refused(cy, f"table?game={invitation['game']}", None, 404)


def test_resigning_loses_the_game(host, pins):
    ann, bob, invitation = set_table(host)
    assert isinstance(bob("tables/resign", {"game": invitation["game"]}), dict)
    assert [game["won"] for game in bob("games")["games"]] == [False]
    pins.alike("a view", play_by_link([ann], invitation["game"]))


def test_an_event_tells_of_a_change_at_the_table(host, pins):
    ann, bob, invitation = set_table(host)
    with closing(http.client.HTTPConnection("127.0.0.1", host.port, timeout=60)) as connection:
        connection.request("GET", "/api/events", headers={"Cookie": ann.cookie})
        stream = connection.getresponse()
        assert stream.headers.get_content_type() == "text/event-stream"
        bob("table/answer", simple_answer(bob(f"table?game={invitation['game']}")))
        line = next(line for line in stream if line.startswith(b"data:"))
    event = json.loads(line.removeprefix(b"data:"))
    pins.alike("an event", event)
    assert event["game"] == invitation["game"]


def test_a_private_link_brings_a_guest_to_another_browser(host, pins):
    ann, bob, _ = set_table(host)
    link = ann("guest/link", {})
    pins.alike("guest/link", link)
    key = {"key": link["link"].rpartition("/")[2]}
    pins.alike("guest/enter, asking", bob("guest/enter", key))
    assert bob("settings")["player"] == "Bob"
    pins.alike("guest/enter, agreed", bob("guest/enter", key | {"agreed": True}))
    assert bob("settings")["player"] == "Ann"


def test_a_guest_removes_their_data(host, pins):
    ann, _, _ = set_table(host)
    other_tab = Guest(host, ann.cookie)
    pins.alike("guest/remove, asking", ann("guest/remove", {}))
    assert other_tab("tables")["guest"]
    pins.alike("guest/remove, agreed", ann("guest/remove", {"agreed": True}))
    assert not other_tab("tables")["guest"]


def test_a_stranger_can_keep_nothing(host):
    for path, body in [("guest/link", {}), ("guest/remove", {}), ("import", TYPED.encode())]:
        assert_refused(Guest(host), path, body, 401)


def test_the_wrong_method_is_refused(api):
    for path in GETS:
        assert_refused(api, path, {}, 405)
    for path in (*POSTS, "import", "guest/link"):
        assert_refused(api, path, None, 405)


@pytest.mark.parametrize(("path", "body"), POSTS.items(), ids=POSTS)
def test_a_malformed_body_is_refused(api, path, body):
    assert_refused(api, path, b"{", 400)
    assert_refused(api, path, body | {"nonsense": 1}, 422)
    for field in body:
        assert_refused(api, path, {k: v for k, v in body.items() if k != field}, 422)
        assert_refused(api, path, body | {field: []}, 422)


def test_too_large_a_body_is_refused(api):
    for path, size in (("table/answer", 64_001), ("import", 128_000_001)):
        assert_refused(api, path, b"", 413, {"Content-Length": str(size)})


def test_what_means_nothing_is_refused(api, pins):
    Program(api, pins)
    for path, body, status in REFUSED:
        assert_refused(api, path, body, status)


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.invalid"},
        {"Origin": "http://elsewhere.invalid"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_site_is_refused(api, headers):
    assert_refused(api, "settings", None, 403, headers)
    assert api.ask("/", headers=headers).status == (200 if "Sec-Fetch-Site" in headers else 403)


def test_the_page_and_its_headers(api):
    status, body, headers = api.ask("/")
    assert (status, headers.get_content_type()) == (200, "text/html")
    assert headers["cache-control"] == "no-cache"
    assert "default-src 'self'" in headers["content-security-policy"]
    assert api.ask("/", headers={"If-None-Match": headers["etag"]}).status == 304
    files = re.findall(r'(?:src|href)="/?([\w/.-]+\.\w+)"', body.decode())
    assert {api.ask(f"/{file}").status for file in files} == {200}
    assert api.ask("/api/settings").headers["cache-control"] == "no-store"
    style = "/" + next(file for file in files if file.endswith(".css"))
    packed = api.ask(style, headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(packed.body) == api.ask(style).body
