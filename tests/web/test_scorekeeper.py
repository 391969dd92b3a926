"""Keeping score for a game with real cards."""

from itertools import count

import pytest

IDS = count()


def tap(kind, seat=0, points=0):
    return {"id": f"t{next(IDS)}", "kind": kind, "seat": seat, "points": points}


def pegs(seat, total):
    """Taps that add up to a total."""
    return [tap("peg", seat, min(20, total - done)) for done in range(0, total, 20)]


def start(client, people=("Ann", "Bob"), table="standard", dealer=0):
    body = {"table": table, "people": people, "dealer": dealer}
    return client.post("/api/scorekeeper/start", json=body).json()


def send(client, board, *taps):
    answer = client.post("/api/scorekeeper/taps", json={"id": board["id"], "taps": taps})
    assert answer.status_code == 200, answer.text
    return answer.json()


def win(client, board, their_score=100):
    return send(client, board, *pegs(1, their_score), *pegs(0, board["target"]))


def scores(board):
    return [side["score"] for side in board["sides"]]


def games(client):
    return client.get("/api/games").json()["games"]


def summaries(client, columns):
    return client.home.db.query(f"SELECT {columns} FROM summaries ORDER BY game, seat")


def test_a_tap_that_is_sent_twice_pegs_once(client):
    board, first = start(client), tap("peg", 1, 8)
    send(client, board, first)
    board = send(client, board, first, tap("peg", 1, 2))
    assert board["sides"][1] == {"name": "Bob", "score": 10, "back_peg": 8, "recent": [8, 2]}


def test_undo_goes_back_a_step_at_a_time(client):
    board = send(client, start(client), tap("peg", 0, 5), tap("crib", 1), tap("peg", 1, 12))
    assert (board["dealer"], board["undo"]) == (1, "Undo 12 for Bob")
    board = send(client, board, tap("undo"), tap("undo"))
    assert (scores(board), board["dealer"]) == ([5, 0], 0)
    assert send(client, board, tap("undo"), tap("undo"))["undo"] == ""


def test_a_game_waits_on_play_after_a_restart_until_it_is_given_up(client, open_client):
    board = send(client, start(client), tap("peg", 1, 7))
    later = open_client()
    (kept,) = later.get("/api/play").json()["kept"]
    assert (kept["row"]["title"], kept["row"]["scores"]) == ("Ann against Bob", [0, 7])
    later.post("/api/scorekeeper/give-up", json={"id": board["id"]})
    assert later.get("/api/play").json()["kept"] == games(later) == []


@pytest.mark.parametrize(
    ("table", "people", "points", "headline", "results"),
    [
        ("short", ["Ann", "Bob"], [70, 30], "Ann wins with a skunk!", [(1, 61), (0, 30)]),
        ("three", ["Bob", "Ann", "Cy"], [40, 99, 121], "Cy wins!", [(0, 40), (0, 99), (1, 121)]),
        (
            "partners",
            ["Bob", "Cy", "Di", "Ed"],
            [91, 121],
            "Cy and Ed win!",
            [(0, 91), (1, 121), (0, 91), (1, 121)],
        ),
    ],
)
def test_a_won_game_joins_every_career(client, table, people, points, headline, results):
    sides = sorted(range(len(points)), key=points.__getitem__)
    taps = [each for side in sides for each in pegs(side, points[side])]
    board = send(client, start(client, people, table), *taps)
    assert board["ending"]["headline"] == headline
    send(client, board, *taps)  # As a second tab would.
    assert summaries(client, "won, score") == results
    assert [seat["name"] for seat in games(client)[0]["seats"]] == people
    assert client.get("/api/play").json()["kept"] == []


def test_the_first_dealer_and_best_hands_are_kept(client):
    taps = tap("crib", 1), tap("hand", 0, 16), tap("crib", 0), tap("hand", 0, 8)
    board = win(client, send(client, start(client), *taps))
    send(client, board, tap("best", 1, 24))
    assert summaries(client, "dealt_first, venue") == [(0, "board"), (1, "board")]
    assert "Best hand:   Ann 16, Bob 24" in client.get("/api/export").text


def test_undoing_the_winning_peg_leaves_no_game(client):
    board = send(client, win(client, start(client)), tap("peg", 1, 2), tap("undo"))
    assert (scores(board), board["ending"], games(client)) == ([120, 100], None, [])
    assert client.get("/api/players").json()["visitors"] == []
    assert send(client, board, tap("peg", 1, 21))["ending"]["headline"] == "Bob wins!"
    assert summaries(client, "score") == [(120,), (121,)]


def test_the_same_score_again_is_another_game_and_the_loser_deals(client):
    first = win(client, start(client))
    again, twice = (client.post("/api/scorekeeper/again", json={"id": first["id"]}) for _ in "12")
    assert again.json() == twice.json()
    assert again.json()["dealer"] == 1
    assert win(client, again.json())["ending"]["record"] == ["Ann leads Bob by 2 games to none."]


def test_the_same_score_is_another_game_when_the_visitor_has_become_a_player(client, open_client):
    win(client, start(client, ["Ann", "Abe"]))
    abes = open_client(player="Abe", opponent="club")
    win(abes, start(abes, ["Ann", "Abe"]))
    assert len(games(client)) == 2


def test_last_times_company_is_offered_first(client):
    win(client, start(client, ["Zed", "Ann"], "short"), their_score=50)
    offered = client.get("/api/scorekeeper").json()
    assert [person["label"] for person in offered["people"]] == ["Zed", "Ann"]
    assert offered["company"] == [person["id"] for person in offered["people"]]
    assert offered["table"] == "short"


@pytest.mark.parametrize(
    ("path", "change", "names"),
    [
        ("rename", {"old": "Bob", "new": "Rob"}, ["Ann", "Rob"]),
        ("merge", {"old": "Bob", "new": "Cy", "agreed": True}, ["Ann", "Cy"]),
        ("merge", {"old": "Bob", "new": "Ann", "agreed": True}, ["Ann", "Bob"]),
        ("remove", {"name": "Bob", "agreed": True}, ["Ann", "Bob"]),
    ],
)
def test_a_game_outlasts_a_change_to_its_people(open_client, path, change, names):
    client, *_ = (open_client(player=name, opponent="club") for name in ("Bob", "Cy", "Ann"))
    board = start(client)
    assert client.post(f"/api/players/{path}", json=change).status_code == 200
    assert [side["name"] for side in win(client, board)["sides"]] == names
    assert [seat["name"] for seat in games(client)[0]["seats"]] == names


def test_a_restored_backup_has_the_game_as_it_stood(client):
    board = send(client, start(client), tap("peg", 0, 4))
    backup = client.get("/api/backup").content
    win(client, board)
    assert client.post("/api/restore", content=backup).status_code == 200
    assert (scores(send(client, board)), games(client)) == ([4, 0], [])


@pytest.mark.parametrize(("crib", "points"), [(False, 6), (True, 2)])
def test_a_hand_is_counted_from_its_cards(client, crib, points):
    body = {"text": "2H 4H 7H 8H KS", "crib": crib}
    counted = client.post("/api/scorekeeper/count", json=body).json()
    assert counted["points"] == points
    assert counted["combinations"][0] == {"name": "15", "cards": ["7H", "8H"], "points": 2}


@pytest.mark.parametrize(
    ("how", "cause"),
    [
        ({"people": ["Ann", "ann"]}, "Ann cannot have two seats"),
        ({"people": ["Ann", " "]}, "Give a name for each of the 2 players."),
        ({"dealer": None}, "Say who has the first crib."),
    ],
)
def test_a_game_that_is_set_out_wrongly_is_refused(client, how, cause):
    assert cause in start(client, **how)["error"]


@pytest.mark.parametrize("wrong", [("peg", 0, 30), ("peg", 2, 1), ("hand", 0, 19)])
def test_a_tap_that_makes_no_sense_pegs_nothing(client, wrong):
    board = start(client)
    body = {"id": board["id"], "taps": [tap("peg", 0, 2), tap(*wrong)]}
    assert client.post("/api/scorekeeper/taps", json=body).status_code == 400
    assert scores(send(client, board)) == [0, 0]


def test_a_rival_is_offered_in_place_of_last_times_company(client):
    win(client, start(client, ["Bob", "Cy", "Ann"], "three"))
    _, cy, ann = client.get("/api/scorekeeper").json()["company"]
    offered = client.get("/api/scorekeeper", params={"against": cy}).json()
    assert (offered["table"], offered["company"]) == ("standard", [ann, cy])


def test_best_hands_leave_a_games_number_and_its_correction_alone(client):
    board = win(client, start(client))
    form = client.get("/api/games/form?game=1").json()["filled"]
    correction = {"result": ["121", "95"], "best_hands": ["12", ""], "agreed": True}
    client.post("/api/games/amend", json=form | correction)
    send(client, board, tap("best", 1, 24))
    assert [(game["game"], game["result"]) for game in games(client)] == [(1, "won 121-95")]
    assert "Best hand:   Ann 12, Bob 24" in client.get("/api/export").text
    send(client, board, tap("best", 1, 0))
    assert "Best hand:   Ann 12\n" in client.get("/api/export").text


@pytest.mark.parametrize(
    "correction",
    [{"result": ["121", "95"]}, {"best_hands": ["12", ""]}, {"date": "2025-03-14"}],
)
def test_undoing_the_winning_peg_leaves_a_corrected_game_alone(client, correction):
    board = win(client, start(client))
    form = client.get("/api/games/form?game=1").json()["filled"]
    client.post("/api/games/amend", json=form | correction | {"agreed": True})
    record = client.get("/api/export").text
    answer = client.post("/api/scorekeeper/taps", json={"id": board["id"], "taps": [tap("undo")]})
    assert "has been corrected since it was won" in answer.json()["error"]
    assert client.get("/api/export").text == record
    assert scores(send(client, board)) == [121, 100]


@pytest.mark.parametrize("taps", [[("best", 1, 24)], [("undo",), ("peg", 0, 1)]])
def test_a_win_that_was_changed_only_on_the_board_can_be_undone(client, taps):
    board = win(client, start(client))
    for each in taps:
        send(client, board, tap(*each))
    assert (scores(send(client, board, tap("undo"))), games(client)) == ([120, 100], [])


def test_best_hands_do_not_bring_back_a_deleted_game(client):
    board = win(client, start(client))
    client.post("/api/games/delete", json={"game": 1, "agreed": True})
    send(client, board, tap("best", 0, 24))
    assert games(client) == []


@pytest.mark.parametrize(
    ("taps", "result"),
    [([("best", 0, 24)], "won 121-100"), ([("undo",), ("peg", 1, 21)], "lost 120-121")],
)
def test_a_game_that_changes_after_its_win_is_one_game_on_another_device(client, taps, result):
    board = win(client, start(client))
    earlier = client.get("/api/backup").content
    send(client, board, *(tap(*each) for each in taps))
    later, record = client.get("/api/backup").content, client.get("/api/export").text
    client.post("/api/restore", content=earlier)
    assert client.post("/api/import/add", content=b"[]\n" + later).status_code == 200
    assert [game["result"] for game in games(client)] == [result]
    assert client.get("/api/export").text == record
