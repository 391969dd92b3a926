"""Each request is answered for the person whom it names."""

import pytest

from tests.web.playing import games_played

GAME = {"opponent": "Cy", "result": ["121", "100"], "date": "2026-03-01"}


class Tab:
    """A page that says the same in the header of every request."""

    def __init__(self, client, person):
        self.client, self.person = client, person

    def get(self, path, status=200, **query):
        return self._ask("GET", path, status, params=query)

    def post(self, path, status=200, **body):
        return self._ask("POST", path, status, json=body)

    def _ask(self, method, path, status, **options):
        headers = {"Crib-Person": self.person}
        response = self.client.request(method, f"/api/{path}", headers=headers, **options)
        assert response.status_code == status, response.text
        return response.json() if "json" in response.headers["content-type"] else response.text

    def label(self):
        return (self.get("who")["person"] or {}).get("label")

    def games(self):
        return games_played(self.get("report", name="career"))


@pytest.fixture
def client(open_client):
    return open_client()


@pytest.fixture
def tab(client):
    """Open a tab in which somebody of that name sits down."""
    return lambda name: Tab(
        client, Tab(client, "nobody").post("settings/player", name=name)["person"]
    )


def test_a_game_is_added_for_the_tab_that_saves_it(tab):
    edna, harold = tab("Edna"), tab("Harold")
    edna.post("games/add", **GAME)
    assert (edna.games(), harold.games()) == (1, 0)


def test_a_setting_and_a_download_are_the_askers(tab):
    edna, harold = tab("Edna"), tab("Harold")
    edna.post("games/add", **GAME)
    edna.post("settings/choose", name="opponent", value="novice")
    chosen = [each.get("settings")["terms"]["opponent"] for each in (edna, harold)]
    assert chosen[0] == "novice" != chosen[1]
    assert ["Cy" in each.get("games.csv", mine=True) for each in (edna, harold)] == [True, False]


def test_a_program_that_names_nobody_gets_the_last_to_play(client, tab):
    tab("Zoë"), tab("Harold")
    assert client.get("/api/settings").json()["player"] == "Harold"


def test_a_first_visit_is_given_a_person_only_if_nobody_else_plays_here(client, tab):
    visit = Tab(client, "first-visit")
    assert visit.get("who") == {"person": None, "anyone": False}
    tab("Edna").post("games/add", **GAME)
    assert visit.label() == "Edna"
    tab("Harold")
    assert visit.get("who") == {"person": None, "anyone": True}


def test_a_first_visit_is_given_the_player_that_the_server_was_started_for(open_client, tab):
    edna, _ = tab("Edna"), tab("Harold")
    assert Tab(open_client(suggested=edna.person), "first-visit").label() == "Edna"


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("games/add", GAME),
        ("table/sit", {}),
        ("settings/choose", {"name": "pace", "value": "slow"}),
    ],
)
def test_nothing_is_saved_for_nobody(client, path, body):
    nobody = Tab(client, "nobody")
    assert "say who you are" in nobody.post(path, 401, **body)["error"]
    assert nobody.get("players")["players"] == []


def test_a_removed_person_is_not_replaced_by_another(tab):
    abe, edna = tab("Abe"), tab("Edna")
    edna.post("players/remove", name=edna.person, agreed=True)
    edna.post("games/add", 410, **GAME)
    assert abe.games() == 0


def test_a_tab_follows_a_merger_and_its_undoing(tab):
    anne, ann = tab("Anne"), tab("Ann")
    ann.post("players/merge", old=anne.person, new=ann.person, agreed=True)
    assert anne.label() == "Ann"
    (merged,) = ann.get("players")["players"][0]["merged"]
    ann.post("players/separate", name=merged["id"])
    assert anne.label() == "Anne"


def test_a_person_who_is_not_in_a_restored_backup_is_gone(client, tab):
    ann = tab("Ann")
    backup = client.get("/api/backup").content
    bob = tab("Bob")
    client.post("/api/restore", content=backup)
    assert bob.get("table", 410)["error"].startswith("A backup was restored")
    assert ann.label() == "Ann"


def test_new_game_is_given_each_players_own_choices(tab):
    dorothy, harold = tab("Dorothy"), tab("Harold")
    dorothy.post("table/sit", opponent="club", table="short", counting="muggins")
    hers = {"opponent": "club", "table": "short", "counting": "muggins", "match": "off"}
    harold.post("table/sit", opponent="novice", table="standard")
    settings = dorothy.get("table/choices")["settings"]
    assert {name: settings[name]["value"] for name in hers} == hers


def test_a_second_person_may_take_a_name_once_asked(client, tab):
    bob = tab("Bob")
    bob.post("games/add", **GAME)
    asked = bob.post("players/add", name="bob")
    about = "1 game. The last was against Cy, on 1 March 2026."
    assert (asked["person"], [each["about"] for each in asked["namesakes"]]) == (None, [about])
    other = Tab(client, bob.post("players/add", name="bob", another=True)["person"])
    assert [(each.label(), each.games()) for each in (bob, other)] == [("Bob", 1), ("Bob (2)", 0)]
