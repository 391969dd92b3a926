"""Every route, present and future, is found from the app's own list."""

import json
import re
from dataclasses import fields, is_dataclass

import pytest
from pydantic import TypeAdapter
from starlette.testclient import TestClient

from crib.api.routes import ROUTES
from crib.api.routing import JSON_LIMIT
from crib.storage.database import StorageError
from tests.web.playing import (
    answer_until,
    last_seen,
    look_again,
    play_until,
    sit,
    whole_log,
)

ODD_VALUES = [
    *(None, True, -1, 0, 1.5, 2**70, "", " ", "0", "ZZ", "\0", "<b>é</b>", "9" * 5000, "\ud800"),
    *([], [None], ["ZZ"], ["5H", "5H"], [[]], {}),
]
ODD_NUMBERS = ["abc", "-1", "1.5", "9" * 30, "9" * 5000, "²", "\0", "1 OR 1=1"]
PLAIN_VALUES = {"string": "x", "integer": 1, "number": 1, "boolean": False, "array": []}


def fields_of(route):
    return [field.name for field in fields(route.takes)] if is_dataclass(route.takes) else []


POSTS = {path: route for (method, path), route in ROUTES.items() if method == "POST"}
JSON_POSTS = [path for path, route in POSTS.items() if is_dataclass(route.takes)]
HINTS = [("/api/games/form", "against"), ("/api/scorekeeper", "against")]
"""Each is the id of a person to offer first. The page opens as usual if there is nobody with it."""
QUERIES = [
    (path, name)
    for (method, path), route in ROUTES.items()
    if method == "GET" and path != "/api/table/code"  # A half-typed code is no error.
    for name in fields_of(route)
    if (path, name) not in HINTS
]


def cause(response, *statuses):
    assert response.status_code in statuses, response.text
    (sentence,) = response.json().values()
    assert re.fullmatch(r".{10,400}[.?]", sentence), sentence
    return sentence


def test_the_wrong_method_is_named(client):
    for _, path in ROUTES:
        assert "DELETE" in cause(client.delete(path), 405)


@pytest.mark.parametrize("path", JSON_POSTS)
def test_a_body_that_is_not_a_json_object_is_refused(client, path):
    for body in (b"{", b"cards=5H", b"\xff\xfe", b"[" * 5000):
        assert "not JSON" in cause(client.post(path, content=body), 400)
    for body in (b"[]", b"null", b"5"):
        assert "an object" in cause(client.post(path, content=body), 422)


@pytest.mark.exhaustive
@pytest.mark.parametrize("path", JSON_POSTS)
def test_a_field_that_is_missing_or_wrong_is_named(client, path):
    sit(client, company=["Bob"])
    schema = TypeAdapter(POSTS[path].takes).json_schema()
    needed = schema.get("required", [])
    kinds = {name: schema["properties"][name] for name in needed}
    plain = {
        n: kind.get("enum", [PLAIN_VALUES.get(kind.get("type"))])[0] for n, kind in kinds.items()
    }
    assert '"odd"' in cause(client.post(path, json=plain | {"odd": 1}), 422)
    for field in needed:
        rest = {name: value for name, value in plain.items() if name != field}
        assert f'"{field}"' in cause(client.post(path, json=rest), 422)
    for field in schema["properties"]:
        response = client.post(path, json=plain | {field: {"odd": 1}})
        assert f'"{field}' in cause(response, 422)
        for value in ODD_VALUES:
            response = client.post(path, content=json.dumps(plain | {field: value}))
            if not response.is_success:
                cause(response, 400, 409, 422)


@pytest.mark.parametrize(("path", "name"), QUERIES)
def test_a_query_that_is_no_number_is_refused(client, path, name):
    needed = {"name": "career"} if path == "/api/report" else {}
    for typed in ODD_NUMBERS:
        cause(client.get(path, params=needed | {name: typed}), 400)


@pytest.mark.parametrize(("path", "name"), HINTS)
def test_a_person_who_is_not_here_is_not_offered(client, path, name):
    for typed in ODD_NUMBERS:
        assert client.get(path, params={name: typed}).json() == client.get(path).json()


@pytest.mark.parametrize(
    ("prompt", "move", "words"),
    [
        ("cut", {"cut": 0}, "from 1 to 52"),
        ("cut", {"cut": 2**70}, "from 1 to 52"),
        ("cut", {"cards": ["5H"]}, "your turn to cut"),
        ("toss", {}, "your turn to toss"),
        ("toss", {"cut": 3}, "your turn to toss"),
        ("toss", {"cards": ["ZZ", "5H"]}, "not a card"),
        ("toss", {"cards": ["5H", "5H"]}, "5H"),
        ("play", {"cards": ["5H", "6H"]}, "one card"),
        ("play", {"cards": ["5H"], "cut": 1}, "only one of them"),
        ("over", {}, "over"),
    ],
)
def test_an_illegal_move_is_refused_and_changes_nothing(client, prompt, move, words):
    view = play_until(client, prompt)
    log = whole_log(client)
    assert words in cause(client.post("/api/table/answer", json=last_seen(view) | move), 400)
    assert (look_again(client, view)["moved"], whole_log(client)) == (False, log)


@pytest.mark.parametrize(
    ("ask", "path", "body", "words"),
    [
        ("hand over", "answer", {"cards": ["5H", "6H"]}, "Hand the screen over first"),
        ("hand over", "hint", {}, "Hand the screen over first"),
        ("toss", "hint", {}, "Hints are off between people"),
        ("toss", "pick", {"kind": "pair"}, "your turn to toss"),
        ("play", "take-back", {}, "only against the computer"),
    ],
)
def test_what_people_may_not_do_is_refused_and_changes_nothing(client, ask, path, body, words):
    view = answer_until(client, sit(client, company=["Bob"]), ask)
    assert words in cause(client.post(f"/api/table/{path}", json=last_seen(view) | body), 400)
    again = look_again(client, view)
    assert (again["prompt"], again["moved"], again["assisted"]) == (view["prompt"], False, False)


@pytest.mark.parametrize(
    ("wish", "words"),
    [
        ({"company": ["bea"]}, "two seats"),
        ({"company": ["B", "C", "D", "E"]}, "no table has more than 4"),
        ({"table": "lowball", "counting": "muggins"}, "miss points"),
        ({"match": "for ever"}, "best of 3"),
        ({"score": "95-102"}, "dealer"),
        ({"score": "95-121", "dealer": True}, "over at 121"),
        ({"from_game": 1}, "from_move"),
        ({"resume": 9}, "no game 9"),
        ({"resume": 1, "challenge": "x"}, "only one of"),
    ],
)
def test_a_wish_that_cannot_be_met_stores_nothing(client, wish, words):
    before = client.get("/api/table/choices").json()
    body = {"name": "Bea", "match": "best of 5"} | wish
    assert words in cause(client.post("/api/table/sit", json=body), 400)
    assert client.get("/api/table/choices").json() == before


@pytest.mark.parametrize("data", [b"\0\1\2" * 99, b"not a record", b"x" * 100_000])
def test_a_file_that_is_no_record_is_refused(client, data):
    assert "record" in cause(client.post("/api/import", content=data), 400)


@pytest.mark.parametrize("path", POSTS)
def test_a_body_past_the_limit_is_refused_unread(client, path):
    limit = POSTS[path].most_bytes
    response = client.post(path, headers={"content-length": str(limit + 1)})
    assert "too large" in cause(response, 413)


@pytest.mark.parametrize("path", JSON_POSTS)
def test_the_limit_holds_for_a_body_of_no_stated_length(client, path):
    response = client.post(path, content=iter([b" " * 1000] * (JSON_LIMIT // 1000 + 1)))
    assert "content-length" not in response.request.headers
    assert cause(response, 413) == "That is too large; the most is 64 kB."


@pytest.mark.parametrize(
    ("fault", "status", "words"),
    [(StorageError("the disk is full"), 503, "disk is full"), (KeyError(), 500, "gone wrong")],
)
def test_a_fault_of_the_servers_is_a_sentence_too(client, monkeypatch, fault, status, words):
    def fail(*_):
        raise fault

    monkeypatch.setattr(client.home.db, "query", fail)
    patient = TestClient(client.app, str(client.base_url), raise_server_exceptions=False)
    response = patient.get("/api/games")
    assert words in cause(response, status)
    assert response.headers["cache-control"] == "no-store"
