"""The routes of games, remarks, the rules and settings."""

import pytest

from crib.api import records
from crib.table.settings import SETTINGS
from tests.records.tables import ONE_DEAL
from tests.web.history import add_games
from tests.web.playing import (
    choose,
    report,
    sit,
)


def test_games_come_newest_first_a_page_at_a_time(home, client, monkeypatch):
    monkeypatch.setattr(records, "GAMES_A_PAGE", 2)
    add_games(home, 1, 2, 3)
    pages = [client.get(f"/api/games?before={before}").json() for before in ("", 2)]
    found = [([game["game"] for game in page["games"]], page["more"]) for page in pages]
    assert found == [([3, 2], True), ([1], False)]


def test_downloads_are_what_the_commands_print(home, client, crib):
    add_games(home, 1, 2)
    for path, command in [
        ("/api/export?game=1", ("export", 1)),
        ("/api/export", ("export", "--all")),
        ("/api/games.csv", ("games", "--csv")),
    ]:
        response = client.get(path)
        assert response.text == crib(*command).out
        assert response.headers["content-disposition"].startswith("attachment")


def test_a_file_is_imported_once_in_any_encoding(client):
    first, again = (
        client.post("/api/import", content=ONE_DEAL.encode(encoding)).json()
        for encoding in ("utf-16", "utf-8")
    )
    assert (first["added"], again["added"], again["known"]) == ([1], [], 1)


def test_a_faulty_record_names_its_line(client):
    response = client.post("/api/import", content=ONE_DEAL.replace("Ada 13", "Ada 14"))
    assert "line 8" in response.json()["error"]
    assert client.get("/api/games").json()["games"] == []


def test_a_remark_is_added_reworded_removed_and_restored(client):
    def change(verb, **body):
        book = client.post(f"/api/remarks/{verb}", json=body).json()
        return next(r for r in book["occasions"][0]["remarks"] if r["id"] == book["changed"])

    occasion = client.get("/api/remarks").json()["occasions"][0]["name"]
    key = change("add", occasion=occasion, text="Well!")["id"]
    assert change("edit", id=key, text="Well, well!")["text"] == "Well, well!"
    assert [change(verb, id=key)["removed"] for verb in ("remove", "restore")] == [True, False]
    client.post("/api/remarks/frequency", json={"frequency": "rare"})
    assert client.get("/api/remarks").json()["frequency"] == "rare"


def test_the_hall_of_shame_is_the_terminals(home, client, crib):
    add_games(home, *range(1, 9))
    (_, worst), *_ = report(client, "shame")["blocks"][0]["rows"]
    assert worst in crib("remarks", "shame").out.splitlines()[1]


def test_the_rules_are_all_there(client):
    assert sum(block["kind"] == "heading" for block in report(client, "rules")["blocks"]) > 4


def test_the_pace_that_is_chosen_comes_with_the_table(client):
    choose(client, pace="instant")
    assert sit(client)["pace"]["seconds"] == 0


@pytest.mark.parametrize("setting", SETTINGS, ids=lambda setting: setting.name)
def test_every_setting_can_be_chosen(client, setting):
    client.post("/api/settings/choose", json={"name": setting.name, "value": setting.choices[-1]})
    shown = {each["name"]: each["value"] for each in client.get("/api/settings").json()["settings"]}
    assert shown[setting.name] == setting.choices[-1] != setting.default


def test_a_new_player_takes_the_table(client):
    now = client.post("/api/settings/player", json={"name": " Zoë "}).json()
    assert (now["player"], sorted(now["players"])) == ("Zoë", ["Ann", "Zoë"])
    assert sit(client)["seats"][0]["name"] == "Zoë"


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("/api/export?game=4", None, "no game 4"),
        ("/api/games?before=x", None, "by its number"),
        ("/api/remarks/remove", {"id": "own-9"}, "no such remark of your own"),
        ("/api/remarks/frequency", {"frequency": "always"}, "no frequency"),
        ("/api/settings/choose", {"name": "player", "value": "x"}, "no setting"),
        ("/api/settings/choose", {"name": "pace", "value": "x"}, "choose slow"),
        ("/api/settings/player", {"name": " "}, "name"),
    ],
)
def test_refusals(client, path, body, cause):
    response = client.request("GET" if body is None else "POST", path, json=body)
    assert response.is_client_error
    assert cause in response.json()["error"]
