from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from tests.friends.visitors import play_out
from tests.web.playing import (
    games_played,
    held,
    verbatim,
)


def test_a_friend_joins_by_the_link_and_is_dealt_in(host):
    ann, bob, cy = (host.visitor() for _ in range(3))
    ann.post("table/sit", name="Ann", opponent="club")
    made = ann.post("tables")
    assert made["link"].endswith(f"/#/join/{made['invite']}")
    waiting = ann.get("table", game=made["game"])
    assert (waiting["prompt"]["ask"], held(waiting)) == ("wait", [])
    assert "Ann invites you" in bob.post("tables/peek", invite=made["invite"])["offer"]["lines"][0]
    assert not bob.cookies
    table = bob.post("tables/join", invite=made["invite"], name="bob")
    assert (table["game"], table["prompt"]["ask"], len(held(table))) == (made["game"], "toss", 6)
    assert [seat["name"] for seat in table["seats"]] == ["Ann", "Bob"]
    assert held(bob.post("tables/join", invite=made["invite"], name="Bob")) == held(table)
    cy.post("tables/join", 409, invite=made["invite"], name="Cy")
    cy.post("tables/join", 404, invite=made["invite"][:-1], name="Cy")
    assert "open their invitation" in cy.get("table", 404, game=made["game"])["error"]
    assert not cy.cookies


def test_both_toss_at_once_and_a_move_is_made_only_once(host):
    ann, bob = host.table("Ann", "Bob")
    hers, his = ann.view(), bob.view()
    assert ann.answer(hers)["prompt"]["instruction"] == "Waiting for Bob to toss."
    ann.answer(hers, 409)
    bob.answer(his)
    pone, dealer = sorted((ann, bob), key=lambda person: person.view()["prompt"]["ask"])
    lead, waiting = pone.view(), dealer.view()
    card = waiting["frames"][-1]["hand"][-1:]
    dealer.post("table/answer", 400, game=dealer.game, version=waiting["version"], cards=card)
    pone.answer(lead)
    pone.answer(lead, 409)


def test_each_reads_the_show_at_their_own_pace(host):
    people = ann, bob = host.table("Ann", "Bob")
    while ann.view()["prompt"]["ask"] != "go on":
        next(each for each in people if each.view()["prompt"]["ask"] != "wait").answer()
    titles = []
    while (view := ann.view())["prompt"]["ask"] == "go on":
        titles.append(view["frames"][-1]["show"]["title"])
        ann.answer(view)
        ann.answer(view, 409)
    assert [title.split()[-1] for title in titles] == ["hand", "hand", "crib"]
    assert ann.answer(view)["frames"][-1]["deal"] == 2
    host.restart()
    assert (bob.view()["prompt"]["ask"], bob.view()["frames"][-1]["deal"]) == ("go on", 1)
    assert [each.get("tables")["tables"][0]["yours"] for each in people] == [False, True]


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("names", "offer"),
    [
        ("AB", {"table": "short", "counting": "muggins"}),
        ("AB", {"table": "five-card", "counting": "gentle"}),
        ("AB", {"table": "lowball"}),
        ("AB", {"table": "three", "opponent": "novice"}),
        ("AB", {"together": True, "opponent": "club"}),
        ("ABCD", {}),
    ],
)
def test_a_game_at_any_table_ends_in_each_career(host, names, offer):
    people = host.table(*names, **offer)
    play_out(people)
    for person, name in zip(people, names, strict=True):
        assert person.view()["prompt"]["ask"] == "over"
        career = person.career()
        assert (career["title"].split()[2], games_played(career)) == (name, 1)
        (listed,) = person.get("games")["games"]
        assert (listed["game"], listed["assisted"]) == (person.game, False)
    record = people[-1].get("export", game=people[-1].game)
    assert people[-1].ask("POST", "/api/import", content=record).json()["known"] == 1


def test_help_is_off_until_the_end_and_then_every_card_is_shown(host, engine):
    people = ann, _ = host.table("Ann", "Bob", table="short")
    view = ann.view()
    seen = {"game": ann.game, "version": view["version"]}
    assert "hints are off" in ann.post("table/hint", 400, **seen)["error"].lower()
    assert "hints are off" in ann.post("table/why-not", 400, **seen)["error"].lower()
    ann.post("table/take-back", 400, **seen)
    ann.post("analyser", 400, text=" ".join(view["frames"][-1]["hand"]))
    ann.post("analyser", text="5 5 5 5 J J")
    assert "when it is over" in ann.get("review", 400, game=ann.game)["error"]
    sealed = ann.get("report", name="fair", game=ann.game)["blocks"]
    fingerprint = next(block["text"] for block in sealed if block.get("tone") == "verbatim")
    play_out(people)
    for person in people:
        assert (
            verbatim(person.get("report", name="fair", game=ann.game, choice=1))[0] == fingerprint
        )
        assert person.get("review", game=ann.game)["steps"][-1]["spread"]["holders"][1]["held"]


def test_a_match_goes_on_and_a_rematch_is_offered(host):
    people = ann, bob = host.table("Ann", "Bob", table="short", match="best of 3")
    for game in (1, 2):
        assert f"game {game}" in ann.view()["about"]["label"]
        bob.post("tables/resign", game=bob.game)
        assert ann.view()["link"]["again"] == ("Next game", "Offer a rematch")[game - 1]
        assert ann.post("table/sit")["about"]["in_match"] is False
        last, following = bob.game, ann.post("tables/again", game=ann.game)["game"]
        ann.game = bob.game = following
    state = bob.get("report", name="scorecard", choice=last)["blocks"][1]["text"]
    assert "Ann" in state and "the match" in state
    assert "Ann would like a rematch" in bob.get("table", game=last)["link"]["news"]
    assert [each.view()["link"]["begun"] for each in people] == [False, False]
    assert bob.post("tables/again", game=last)["game"] == following
    assert ann.view()["prompt"]["ask"] == "toss"


def test_resigning_loses_by_the_margin_as_it_stood(host):
    people = ann, bob = host.table("Ann", "Bob")
    play_out(people, until=lambda: ann.view()["version"] > 40)
    mine, theirs = host.hall.tables.get(ann.game).game.scores
    ann.post("tables/resign", game=ann.game)
    assert "Ann resigned" in bob.view()["link"]["news"]
    (lost,), (won,) = (each.get("games")["games"] for each in people)
    assert (lost["won"], won["won"], lost["score"]) == (False, True, min(121 + mine - theirs, 120))
    assert bob.get("review", game=bob.game)["steps"]
    record = bob.get("export", game=bob.game)
    elsewhere = host.visitor()
    elsewhere.post("settings/player", name="Bob")
    imported = elsewhere.ask("POST", "/api/import", content=record)
    assert imported.status_code == 200, (imported.text, record)


def test_play_has_games_by_link_among_a_guests_own(host):
    ann, _ = host.table("Ann", "Bob")
    ann.post("tables")
    ann.post("table/sit", opponent="club")
    rows = [(row["title"], row["yours"], len(row["scores"])) for row in ann.get("play")["games"]]
    assert rows == [("Bob", True, 2), ("Club", True, 2), ("Ann and 1 empty seat", False, 0)]


def test_the_list_has_the_games_that_await_you_first(host):
    ann, _ = host.table("Ann", "Bob")
    later = ann.post("tables")
    assert [(t["game"], t["yours"]) for t in ann.get("tables")["tables"]] == [
        (ann.game, True),
        (later["game"], False),
    ]
    ann.post("tables/withdraw", 400, game=ann.game)
    ann.post("tables/withdraw", game=later["game"])
    host.visitor().post("tables/join", 404, invite=later["invite"], name="Cy")
    assert len(ann.get("tables")["tables"]) == 1


def test_a_game_is_filed_once_even_if_the_host_dies_as_it_does_so(host):
    ann, bob = host.table("Ann", "Bob")
    bob.post("tables/resign", game=bob.game)
    assert ann.wins() == 1
    with host.hall.db.transaction():
        host.hall.db.query("UPDATE chairs SET filed = 0")
    host.restart()
    assert ann.wins() == 1


@pytest.mark.parametrize(
    ("offer", "cause"),
    [
        ({"people": 5}, "two to four"),
        ({"people": 3, "table": "short"}, "2 seats"),
        ({"table": "lowball", "counting": "muggins"}, "lowball"),
        ({"name": " "}, "blank"),
    ],
)
def test_a_table_that_cannot_be_set_makes_no_guest(host, offer, cause):
    ann = host.visitor()
    assert cause in ann.post("tables", 400, **{"name": "Ann"} | offer)["error"]
    assert host.hall.db.query("SELECT * FROM guests") == []


def test_a_table_that_is_held_up_holds_up_no_other(host):
    (ann, _), (cy, _) = host.table("Ann", "Bob"), host.table("Cy", "Di")
    table = host.hall.tables.get(ann.game)
    with ThreadPoolExecutor() as pool, table.lock:
        stuck = pool.submit(ann.view)
        wait([stuck], timeout=0.2)
        assert pool.submit(cy.view).result(timeout=10)["game"] == cy.game
    assert stuck.result()["game"] == ann.game
