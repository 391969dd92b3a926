"""Every route, present and future, is found from the app's own list."""

import inspect
import json
import re
from pathlib import Path

import pytest
from starlette.testclient import TestClient

from crib.storage.database import StorageError
from crib.web.app import api_routes
from crib.web.http import FILE_LIMIT, JSON_LIMIT
from tests.web.playing import play_until

ODD_VALUES = [
    *(None, True, -1, 0, 1.5, 2**70, "", " ", "0", "ZZ", "\0", "<b>é</b>", "9" * 5000, "\ud800"),
    *([], [None], ["ZZ"], ["5H", "5H"], [[]], {}),
]
ODD_NUMBERS = ["abc", "-1", "1.5", "9" * 30, "9" * 5000, "²", "\0", "1 OR 1=1"]
PLAIN_VALUES = {"string": "x", "integer": 1, "number": 1, "boolean": False, "array": []}


def body_of(route):
    parameters = list(inspect.signature(route.endpoint, eval_str=True).parameters.values())
    return parameters[2].annotation if len(parameters) == 3 else None


def each(routes):
    return pytest.mark.parametrize("route", routes, ids=lambda route: route.path)


POSTS = [route for route in api_routes() if "POST" in route.methods]
JSON_POSTS = [route for route in POSTS if body_of(route) not in (None, bytes)]
QUERIES = [
    (route.path, name)
    for route in api_routes()
    for name in re.findall(
        r'(?:query_params\.get\(|request, )"(\w+)"', inspect.getsource(route.endpoint)
    )
]


def cause(response, *statuses):
    assert response.status_code in statuses, response.text
    (sentence,) = response.json().values()
    assert re.fullmatch(r".{10,400}[.?]", sentence), sentence
    return sentence


def test_every_route_is_documented_and_no_other():
    page = (Path(__file__).parents[2] / "docs/routes.md").read_text(encoding="utf-8")
    rows = dict(re.findall(r"^\| `([A-Z]+ /api/[^`]+)` (.*)", page, re.MULTILINE))
    routes = {f"{min(route.methods)} {route.path}": route for route in api_routes()}
    assert rows.keys() == routes.keys()
    for name, route in routes.items():
        for field in getattr(body_of(route), "model_fields", ()):
            assert f"`{field}`" in rows[name], f"{name} takes {field}"


def test_the_wrong_method_is_named(client):
    for route in api_routes():
        assert "DELETE" in cause(client.delete(route.path), 405)


@each(JSON_POSTS)
def test_a_body_that_is_not_a_json_object_is_refused(client, route):
    for body in (b"{", b"cards=5H", b"\xff\xfe", b"[" * 5000):
        assert "not JSON" in cause(client.post(route.path, content=body), 400)
    for body in (b"[]", b"null", b"5"):
        assert "an object" in cause(client.post(route.path, content=body), 422)


@each(JSON_POSTS)
def test_a_field_that_is_missing_or_wrong_is_named(client, route):
    schema = body_of(route).model_json_schema()
    needed = schema.get("required", [])
    plain = {name: PLAIN_VALUES.get(schema["properties"][name].get("type")) for name in needed}
    for field in needed:
        rest = {name: value for name, value in plain.items() if name != field}
        assert f'"{field}"' in cause(client.post(route.path, json=rest), 422)
    for field in schema["properties"]:
        response = client.post(route.path, json=plain | {field: {"odd": 1}})
        assert f'"{field}' in cause(response, 422)
        for value in ODD_VALUES:
            response = client.post(route.path, content=json.dumps(plain | {field: value}))
            if not response.is_success:
                cause(response, 400, 409, 422)


@pytest.mark.parametrize(("path", "name"), QUERIES)
def test_a_query_that_is_no_number_is_refused(client, path, name):
    for typed in ODD_NUMBERS:
        cause(client.get(path, params={name: typed}), 400)


@pytest.mark.parametrize(
    ("prompt", "move", "words"),
    [
        ("cut", {"cut": 0}, "from 1 to 52"),
        ("cut", {"cut": 2**70}, "from 1 to 52"),
        ("cut", {"cards": ["5H"]}, "your turn to cut"),
        ("toss", {}, "your turn to toss"),
        ("toss", {"cards": ["ZZ", "5H"]}, "not a card"),
        ("toss", {"cards": ["5H", "5H"]}, "5H"),
        ("play", {"cards": ["5H", "6H"]}, "one card"),
        ("play", {"cards": ["5H"], "cut": 1}, "only one of them"),
        ("over", {}, "over"),
    ],
)
def test_an_illegal_move_is_refused_and_changes_nothing(client, prompt, move, words):
    table = play_until(client, prompt)
    moment = {"game": table["game"], "move": table["move"]}
    assert words in cause(client.post("/api/game/move", json=moment | move), 400)
    assert client.get("/api/game").json()["entries"] == table["entries"]


@pytest.mark.parametrize("data", [b"\0\1\2" * 99, b"not a record", b"x" * 100_000])
def test_a_file_that_is_no_record_is_refused(client, data):
    assert "record" in cause(client.post("/api/import", content=data), 400)


@each(POSTS)
def test_a_body_past_the_limit_is_refused_unread(client, route):
    limit = FILE_LIMIT if body_of(route) is bytes else JSON_LIMIT
    response = client.post(route.path, headers={"content-length": str(limit + 1)})
    assert "too large" in cause(response, 413)


@each(JSON_POSTS)
def test_the_limit_holds_for_a_body_of_no_stated_length(client, route):
    response = client.post(route.path, content=iter([b" " * 1000] * (JSON_LIMIT // 1000 + 1)))
    assert "content-length" not in response.request.headers
    assert cause(response, 413) == "That is too large; the most is 64 kB."


@pytest.mark.parametrize(
    ("fault", "status", "words"),
    [(StorageError("the disk is full"), 503, "disk is full"), (KeyError(), 500, "gone wrong")],
)
def test_a_fault_of_the_servers_is_a_sentence_too(client, monkeypatch, fault, status, words):
    def fail(*_):
        raise fault

    monkeypatch.setattr(client.app.state.sitting.session.db, "query", fail)
    patient = TestClient(client.app, str(client.base_url), raise_server_exceptions=False)
    response = patient.get("/api/career")
    assert words in cause(response, status)
    assert response.headers["cache-control"] == "no-store"
