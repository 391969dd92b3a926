"""Running a club night, through the routes that its page uses."""

import pytest

DAY = "2026-09-15"


class Director:
    def __init__(self, client, names="Ann, Bob, Cy, Di, Ed, Flo"):
        self.client = client
        self.club = client.post("/api/clubs/start", json={"name": "Pegs"}).json()["id"]
        self.do("newcomers", names=names, guests=False)
        self.do("seat")

    def post(self, path, **body):
        return self.client.post(f"/api/{path}", json={"club": self.club, "day": DAY, **body})

    def do(self, action, **body):
        answer = self.post(f"night/{action}", **body)
        assert answer.status_code == 200, answer.text
        self.night = answer.json()

    def look(self):
        self.night = self.client.get(f"/api/night?club={self.club}&day={DAY}").json()

    def table(self, number=1, place=1):
        return self.night["games"][number - 1]["tables"][place - 1]

    def line(self, seat, points, spread, number=1, place=1):
        table = self.table(number, place)
        person = table["seats"][seat]["id"]
        answer = self.post(
            "night/line", table=table["game"], person=person, points=points, spread=spread
        )
        self.look()
        return answer

    def seating(self):
        return [
            [[seat["name"] for seat in table["seats"]] for table in game["tables"]]
            for game in self.night["games"]
        ]

    def scores(self):
        query = "SELECT score, their_score FROM summaries ORDER BY game, seat"
        return self.client.home.db.query(query)


@pytest.fixture
def director(client):
    return Director(client)


def test_two_cards_that_agree_make_one_game_in_both_careers(director):
    director.line(0, "3", "35")
    assert director.scores() == [(121, 86), (86, 121)]
    director.line(1, "0", "35")
    director.line(1, "0", "-35")
    assert director.scores() == [(121, 86), (86, 121)]
    totals = {card["total"] for card in director.night["cards"]}
    assert totals == {"3/1 +35", "0/0 -35", "0/0 +0"}


def test_cards_that_disagree_count_only_once_one_is_chosen(director):
    director.line(0, "2", "12")
    director.line(1, "0", "21")
    table = director.table()
    assert [seat["says"] for seat in table["seats"]] == ["a win by 12", "a loss by 21"]
    assert director.scores() == []
    director.do("choose", table=table["game"], person=table["seats"][1]["id"])
    assert director.scores() == [(121, 100), (100, 121)]


@pytest.mark.parametrize(
    ("points", "spread", "cause"),
    [
        ("2", "40", "is 3 game points, not 2"),
        ("1", "5", "and not 1"),
        ("2", "-5", "a loss by its spread"),
        ("2", "0", "cannot be tied"),
        ("2", "", "needs its spread"),
    ],
)
def test_a_bad_line_is_refused_and_the_old_one_stands(director, points, spread, cause):
    director.line(0, "2", "7")
    assert cause in director.line(0, points, spread).json()["error"]
    assert director.scores() == [(121, 114), (114, 121)]


def test_a_result_can_be_changed_and_cleared(director):
    table = director.table()
    first, second = (seat["id"] for seat in table["seats"])
    director.do("result", table=table["game"], winner=first, figure="9")
    director.do("result", table=table["game"], winner=second, figure="90", is_score=True)
    assert director.scores() == [(90, 121), (121, 90)]
    director.do("clear", table=table["game"])
    assert director.scores() == []


def test_members_and_their_games_add_no_players_to_the_device(director):
    for place in (1, 2, 3):
        director.line(0, "2", "5", place=place)
    players = director.client.get("/api/players").json()["players"]
    assert [player["label"] for player in players] == ["Ann"]


def test_a_late_arrival_changes_only_the_games_to_come(director):
    director.line(0, "2", "5", number=3)
    before = director.seating()
    director.do("newcomers", names="Gus", playing=1)
    after = director.seating()
    assert after[:3] == before[:3]
    assert sum("Gus" in table for game in after[3:] for table in game) >= 6


def test_a_repeat_is_mentioned_only_if_somebody_new_is_still_to_be_met(client):
    director = Director(client, "Ann, Bob, Cy, Di")
    assert not any(game["repeats"] for game in director.night["games"])
    director.do("newcomers", names="Ed, Flo", playing=3)
    old = [table for table in director.seating()[3] if not {"Ed", "Flo"} & set(table)]
    assert old
    assert director.night["games"][3]["repeats"] == [f"{a} and {b} meet again." for a, b in old]


def test_an_early_leaver_keeps_the_game_in_play(director):
    before, ann = director.seating(), director.night["people"][0]["id"]
    director.do("here", person=ann, here=False, playing=4)
    after = director.seating()
    assert after[:4] == before[:4]
    assert not any("Ann" in table for game in after[4:] for table in game)


def test_a_second_tab_does_not_draw_the_seats_again(director):
    before = director.seating()
    director.do("seat")
    assert director.seating() == before


def test_each_keeps_their_line_when_the_seating_is_put_right(director):
    director.line(0, "2", "5", place=1)
    director.line(0, "0", "5", place=2)
    one, other = (director.table(1, place)["seats"][0] for place in (1, 2))
    director.do("pair", number=1, person=one["id"], other=other["id"])
    assert director.seating()[0][0] == [one["name"], other["name"]]
    assert director.scores() == [(121, 116), (116, 121)]


def test_a_deleted_club_leaves_its_games_and_can_be_brought_back(director):
    director.line(0, "2", "5")
    body = {"club": director.club, "agreed": True}
    change = director.client.post("/api/club/delete", json=body).json()["change"]
    assert director.client.get("/api/clubs").json()["clubs"] == []
    assert director.scores() == [(121, 116), (116, 121)]
    before = director.night
    director.client.post("/api/changes/undo", json={"change": change, "agreed": True})
    director.look()
    assert director.night == before


def test_a_pasted_list_is_matched_with_people_who_are_here(client):
    club = client.post("/api/clubs/start", json={"name": "Pegs"}).json()["id"]
    names = "1. ann\n\n2. Smith, Bob\n"
    page = client.post("/api/club/people", json={"club": club, "names": names}).json()
    assert [person["name"] for person in page["people"]] == ["Ann", "Smith, Bob"]
    assert page["news"] == "2 people are on the list. Crib already knew Ann."


def test_a_game_that_is_deleted_under_past_games_leaves_the_cards(director):
    tables = director.night["games"][0]["tables"]
    table = next(each for each in tables if "Ann" in [seat["name"] for seat in each["seats"]])
    director.line(0, "2", "5", place=table["place"])
    director.client.post("/api/games/delete", json={"game": 1, "agreed": True})
    director.look()
    assert {card["total"] for card in director.night["cards"]} == {"0/0 +0"}
