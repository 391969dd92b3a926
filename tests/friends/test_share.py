"""Whatever a guest does, their folder stays within their share of the host's disk."""

from contextlib import closing

import pytest

from crib.api.play import open_home
from crib.features.backups.making import make_backup
from crib.features.friends import seating, share
from crib.storage.card_history import CardHistory, Record, TrainingRun
from tests.friends.visitors import play_out

ROOM = 150_000


def sheet(rows, name="Di"):
    return "Opponent,Score\n" + f"{name},121-90\n{name},100-121\n" * (rows // 2)


def send(guest, text):
    return guest.ask("POST", "/api/import", content=text)


def used(host):
    return sum(file.stat().st_size for file in host.hall.folder_of(1).rglob("*"))


@pytest.fixture
def ann(host, monkeypatch):
    """She has only a little room left, and a game in play."""
    ann = host.visitor()
    ann.game = ann.post("table/sit", name="Ann")["game"]
    ann.career()
    monkeypatch.setattr(share, "RESERVE", ROOM)
    monkeypatch.setattr(share, "SHARE", used(host) + 2 * ROOM)
    return ann


def fill(guest):
    """Import sheets until one is refused, and return the changes that were made."""
    changes = []
    for name in ("Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kim", "Lou", "May"):
        if (answer := send(guest, sheet(40, name))).status_code != 200:
            assert "your share" in answer.text
            return changes
        changes.append(answer.json()["change"])
    raise AssertionError("everything fitted")


def test_an_import_that_does_not_fit_is_refused_whole(host, ann):
    refusal = send(ann, sheet(1500))
    assert (refusal.status_code, "your share" in refusal.text) == (429, True)
    assert len(ann.get("games")["games"]) == 1
    assert used(host) <= share.SHARE


def test_undoing_an_import_makes_room_for_another(ann):
    for change in reversed(fill(ann)):
        ann.post("changes/undo", change=change, agreed=True)
    assert send(ann, sheet(40, "Zoe")).status_code == 200


def test_a_full_share_still_lets_a_game_be_finished_and_saved(host, ann):
    fill(ann)
    play_out([ann])
    assert ann.view()["prompt"]["ask"] == "over"
    assert ann.ask("GET", "/api/backup").status_code == 200
    assert used(host) <= share.SHARE


def test_deleting_at_a_full_share_stays_within_it(host, ann):
    fill(ann)
    for game in ann.get("games")["games"][:10]:
        ann.post("games/delete", game=game["game"], agreed=True)
    assert used(host) <= share.SHARE


def test_past_the_share_each_deletion_must_be_made_final_before_the_next(host, ann, monkeypatch):
    imported = send(ann, sheet(4)).json()
    first, second, *_ = imported["added"]
    ann.post("changes/forget", change=imported["change"], agreed=True)
    monkeypatch.setattr(share, "SHARE", 0)
    deleted = ann.post("games/delete", game=first, agreed=True)
    assert "Make it final" in ann.post("games/delete", 429, game=second, agreed=True)["error"]
    ann.post("changes/forget", change=deleted["change"], agreed=True)
    ann.post("games/delete", game=second, agreed=True)


def test_a_game_by_link_joins_a_career_that_is_past_its_share(host, monkeypatch):
    ann, bob = host.table("Ann", "Bob")
    monkeypatch.setattr(share, "SHARE", 0)
    ann.post("tables/resign", game=ann.game)
    assert bob.get("table/result", game=bob.game)
    assert bob.wins() == 1


def test_no_game_begins_at_a_full_share(host, ann, monkeypatch):
    monkeypatch.setattr(share, "SHARE", used(host))
    assert "your share" in ann.post("tables", 429)["error"]
    assert host.visitor().get("play")


def test_a_long_import_takes_no_number_of_another_guests(host):
    ann, bob = host.table("Ann", "Bob")
    hers, his = (send(guest, sheet(50)).json()["added"] for guest in (ann, bob))
    assert max(hers) < min(his) <= max(his) < ann.post("table/sit")["game"]


def test_a_sheet_has_a_limit_on_its_rows(ann, monkeypatch):
    monkeypatch.setattr(share, "MOST_ROWS", 20)
    assert "a sheet can have 20 rows" in send(ann, sheet(40)).text
    assert len(send(ann, sheet(20)).json()["added"]) == 20


@pytest.mark.parametrize(("path", "advice"), [("import", "Divide"), ("import/check", "export")])
def test_a_file_that_is_too_large_is_refused_with_what_to_do(ann, path, advice):
    refusal = ann.ask("POST", f"/api/{path}", {"content-length": "20000000"}, content=b"")
    assert (refusal.status_code, advice in refusal.text) == (413, True)


def test_what_the_computer_has_learned_counts_too(host, ann, tmp_path, monkeypatch):
    monkeypatch.setattr("crib.api.importing._most_unpacked", lambda session: 10 * share.SHARE)
    open_home(tmp_path / "phone").close()
    with closing(CardHistory(tmp_path / "phone")) as history:
        TrainingRun(history).add(dict.fromkeys(range(15_000), Record(1, 0, 0)))
    assert "your share" in send(ann, make_backup(tmp_path / "phone").content).text
    assert used(host) <= share.SHARE
    assert send(ann, sheet(2)).status_code == 200


def test_finished_tables_have_a_limit_too(host, monkeypatch):
    monkeypatch.setattr(seating, "MOST_KEPT_EACH", 1)
    ann, _ = host.table("Ann", "Bob")
    ann.post("tables/resign", game=ann.game)
    assert "games by link in a month" in ann.post("tables", 429)["error"]
