"""A resignation is stated wherever its game is shown."""

import pytest

from tests.friends.visitors import play_out


@pytest.fixture
def resigned(host):
    """Ann, and where the pegs stood when Bob resigned during the play of the second deal."""
    people = ann, bob = host.table("Ann", "Bob")
    table = host.hall.tables.get(ann.game)
    play_out(
        people, until=lambda: table.game.deal_number == 2 and len(table.game.pegging.plays) > 4
    )
    scores = list(table.game.scores)
    bob.post("tables/resign", game=bob.game)
    return ann, scores


def line_elsewhere(host, file):
    """Return the list's line for the one game of a file, in the career of a new guest."""
    other = host.visitor()
    other.post("settings/player", name="Ann")
    assert other.ask("POST", "/api/import", content=file).status_code == 200
    return other.get("games")["games"][0]["line"]


def test_it_is_stated_beside_the_pegs_as_they_stood(resigned):
    ann, scores = resigned
    frame, result = ann.view()["frames"][-1], ann.get("table/result", game=ann.game)
    assert (frame["result"], frame["scores"]) == ("Bob resigned. You win.", scores)
    assert [side["points"] for side in result["scores"]] == scores
    assert ann.get("play")["news"][0]["words"] == "Bob resigned, so you won that game."
    page = ann.get("games/page", game=ann.game)
    assert page["headline"] == "Bob resigned. You won"
    assert [side["score"] for side in page["sides"]] == scores
    assert "Bob resigned" in ann.get("games.csv")


def test_it_goes_with_a_record_and_a_backup(host, resigned):
    ann, (hers, his) = resigned
    record = ann.get("export", game=ann.game)
    assert f"# Seat 2 resigned at {hers}-{his}\n" in record
    for file in (record, ann.ask("GET", "/api/backup").content):
        assert "Bob resigned" in line_elsewhere(host, file)


@pytest.mark.parametrize("seat", ["1", "7"], ids=["the winner", "no such seat"])
def test_a_comment_that_makes_no_sense_is_only_a_comment(host, seat):
    ann, bob = host.table("Ann", "Bob")
    bob.post("tables/resign", game=bob.game)
    record = ann.get("export", game=ann.game).replace("2 resigned", f"{seat} resigned")
    assert "resigned" not in line_elsewhere(host, record)
