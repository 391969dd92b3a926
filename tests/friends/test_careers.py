"""A guest takes their career away as a backup, and brings one from their phone."""

import io
from zipfile import ZipFile

import pytest

from crib.storage.games import numbered_game


def download(guest):
    response = guest.ask("GET", "/api/backup")
    assert response.status_code == 200, response.text
    return response.content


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
