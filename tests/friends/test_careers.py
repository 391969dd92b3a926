"""A guest takes their career away as a backup, and brings one from their phone."""

import io
from zipfile import ZipFile

import pytest

from crib.api.play import open_home
from crib.features.backups.making import make_backup
from crib.features.friends import share
from crib.storage.games import numbered_game
from crib.storage.people import Person
from crib.table.session import sign_in
from crib.web import limits
from tests.friends.test_who_played_whom import meet, opponents
from tests.web.history import add_games
from tests.web.playing import games_played


def download(guest):
    response = guest.ask("GET", "/api/backup")
    assert response.status_code == 200, response.text
    return response.content


def add(guest, backup, status=200):
    response = guest.ask("POST", "/api/import/add", content=b"[]\n" + backup)
    assert response.status_code == status, response.text
    return response.json()


@pytest.fixture
def phone(tmp_path):
    """The backup of a phone on which Ann has played two games."""
    add_games(tmp_path / "phone", 1, 2)
    return make_backup(tmp_path / "phone").content


def unzipped(backup):
    with ZipFile(io.BytesIO(backup)) as archive:
        return b"".join(archive.read(name) for name in archive.namelist())


@pytest.fixture
def ann(host):
    """She has won one game by link, against Bob."""
    ann, bob = host.table("Ann", "Bob")
    bob.post("tables/resign", game=bob.game)
    return ann


def test_a_download_has_no_trace_of_a_game_in_play(host, ann):
    own = host.hall.home_of(1).db
    playing, deleted = (ann.post("table/sit", company=each)["game"] for each in ([], ["Cy"]))
    by_link = ann.post("tables")["game"]
    hidden = [numbered_game(own, playing), numbered_game(own, deleted)]
    hidden.append(numbered_game(host.hall.db, by_link))
    assert ann.post("games/delete", game=deleted, agreed=True)["change"]
    held = unzipped(download(ann))
    assert [str(game.setup.seed).encode() in held for game in hidden] == [False] * 3
    assert hidden[0].uid.encode() not in held
    assert numbered_game(own, ann.game).uid.encode() in held
    assert ann.get("table", game=playing)["prompt"]["ask"] != "over"


def test_a_download_has_nothing_of_another_guests(host, ann):
    cy = host.visitor()
    cy.post("settings/player", name="Cyril")
    assert b"Cyril" not in unzipped(download(ann))
    host.visitor().get("backup", 401)


def test_a_guest_cannot_replace_their_folder(ann):
    refusal = ann.ask("POST", "/api/restore", content=download(ann))
    assert (refusal.status_code, "not replace" in refusal.text) == (400, True)


def test_a_backup_from_a_phone_joins_the_career_and_can_be_undone(host, ann, phone):
    by_link = ann.post("tables")["game"]
    offer = ann.ask("POST", "/api/import/check", content=phone).json()
    assert [each["name"] for each in offer["namesakes"]] == ["Ann"]
    done = add(ann, phone)
    assert games_played(ann.career()) == 3
    assert min(done["added"]) > by_link
    ann.post("changes/undo", change=done["change"], agreed=True)
    assert games_played(ann.career()) == 1


def test_a_guests_own_download_adds_nothing_and_spares_their_game_in_play(ann):
    playing = ann.post("table/sit")["game"]
    assert add(ann, download(ann))["added"] == []
    assert ann.get("table")["game"] == playing


def test_what_a_guest_adds_reaches_nobody_else(host, ann, phone):
    cy = host.visitor()
    add(cy, phone, 401)
    cy.post("settings/player", name="Cy")
    change = add(ann, phone)["change"]
    assert (cy.get("games")["games"], cy.get("changes")["changes"]) == ([], [])
    assert [each["label"] for each in cy.get("players")["players"]] == ["Cy"]
    cy.post("changes/undo", 400, change=change, agreed=True)


@pytest.mark.parametrize("whose_view", ["his own", "Ann's"])
def test_a_backup_with_another_guests_id_does_not_make_one_that_guest(host, tmp_path, whose_view):
    ann, bob, other = (host.visitor() for _ in range(3))
    meet(ann, bob, "Bob", own_name="Ann")
    ids = {"his own": bob.get("settings")["person"]}
    ids["Ann's"] = ann.get("players")["visitors"][0]["id"]
    with open_home(tmp_path / "phone") as opened:
        sign_in(opened, Person("Bob", ids[whose_view]))
    other.post("settings/player", name="Cy")
    add(other, make_backup(tmp_path / "phone").content)
    assert other.post("settings/player", name="Bob")["person"] == ids[whose_view]
    meet(ann, other)
    meet(bob, other)
    assert opponents(ann) == ["Bob", "Bob (2)"]
    assert len(other.get("games")["games"]) == 2


def test_a_backup_cannot_unpack_to_more_than_the_share(ann, phone, monkeypatch):
    monkeypatch.setattr(share, "SHARE", 100_000)
    assert "unpacks to more than 0.1 MB" in add(ann, phone, 400)["error"]


def test_only_what_is_new_in_a_backup_must_fit(host, ann, phone, tmp_path, monkeypatch):
    add(ann, phone)
    used = share.SHARE - share.room_left(host.hall.home_of(1).db)
    monkeypatch.setattr(share, "SHARE", used + len(unzipped(phone)) // 2)
    add_games(tmp_path / "phone", 3)
    assert len(add(ann, make_backup(tmp_path / "phone").content)["added"]) == 1


def test_a_backup_has_a_limit_on_its_size(ann):
    assert "10 MB" in add(ann, bytes(limits.LARGEST_BACKUP), 413)["error"]
