"""A screen does not go through a whole career. Work is counted in SQLite's steps."""

import json
from contextlib import ExitStack
from datetime import date, timedelta

import pytest

from crib.api.play import open_home
from crib.pocket.requests import Request, answer
from crib.table.session import sign_in
from crib.table.work import finish
from tests.records.tables import load, store

FEW, MANY = 30, 150


def career(homes, folder, results, opponents):
    session = sign_in(homes.enter_context(open_home(folder)), "Ann")
    lines = ["Date,Opponent,My score,Their score"]
    for at in range(results):
        opponent = f"Bob {at}" if at % opponents else "Bob"
        scores = "121,100" if at % 2 else "100,121"
        lines.append(f"{date(1986, 1, 1) + timedelta(days=at)},{opponent},{scores}")
    load(session, "\n".join(lines))
    store(session, 1, table="short")
    return session


@pytest.fixture(scope="module")
def careers(tmp_path_factory):
    sizes = (FEW, 1), (MANY, 1), (FEW, FEW), (MANY, MANY)
    with ExitStack() as homes:
        yield {size: career(homes, tmp_path_factory.mktemp("home"), *size) for size in sizes}


def steps(session, address, file=b"", **fields):
    """Count the work of a GET or, given a file or fields, of a POST."""
    counted = []
    session.db.query("UPDATE people SET name = name")  # Nothing is remembered after a change.
    session.db._connection.set_progress_handler(lambda: counted.append(1), 10)
    body = json.dumps(fields).encode() if fields else file
    method = "POST" if body else "GET"
    request = Request(method, address, session.person.uid, len(body), lambda: body)
    response = finish(answer(lambda: session.home, request))
    assert response.status == 200, response.content
    return len(counted)


@pytest.mark.parametrize(
    "screen",
    [
        *("play", "rivals", "players", "scorekeeper", "games/form", "games/page?game=1"),
        *("games?mine=true", "games?against=Bob", "table/result?game=1", "report?name=chance"),
        "learn",
    ],
)
def test_a_screen_takes_no_more_work_in_a_long_career(careers, screen):
    few, many = (steps(careers[results, 1], f"/api/{screen}") for results in (FEW, MANY))
    assert many <= 1.2 * few


@pytest.mark.parametrize("screen", ["me", "rivalry?against=Bob"])
def test_streaks_cost_one_quick_pass_over_the_results(careers, screen):
    few, many = (steps(careers[results, 1], f"/api/{screen}") for results in (FEW, MANY))
    assert 10 * (many - few) <= 25 * (MANY - FEW)


def test_adding_a_game_reads_only_the_games_of_its_day(careers):
    form = {"opponent": "Bob", "date": "2026-06-02", "result": ["121", "97"]}
    few, many = (steps(careers[size, 1], "/api/games/add", **form) for size in (FEW, MANY))
    assert 10 * (many - few) <= 25 * (MANY - FEW)


def test_a_sheet_of_one_row_reads_only_the_games_of_its_day(careers):
    sheet = b"{}\nDate,Opponent,Score\n2026-06-20,Bob,121-97\n"
    few, many = (steps(careers[size, 1], "/api/import/preview", sheet) for size in (FEW, MANY))
    assert 10 * (many - few) <= 25 * (MANY - FEW)


@pytest.mark.parametrize("screen", ["rivals", "players", "report?name=career"])
def test_each_opponent_adds_no_more_work_than_the_last(careers, screen):
    few, many = (steps(careers[people, people], f"/api/{screen}") for people in (FEW, MANY))
    assert many / MANY <= 1.1 * few / FEW
