"""`crib import` with a backup, and the routes that do the same."""

import io
import json
import zipfile

import pytest

from crib.api.routes import ROUTES
from crib.core.errors import CribError

RESULT = "Date: 2026-03-{:02}\nPlayer: Ann\nOpponent: Bob\nScore: 121-89"


@pytest.fixture
def backup(device, tmp_path, crib):
    """A phone's backup, for a data folder that has another Ann and another Bob."""
    (tmp_path / "sheet.txt").write_text(RESULT.format(1))
    crib("import", tmp_path / "sheet.txt")
    phone = device()
    phone.load(RESULT.format(2))
    (file := tmp_path / "any name").write_bytes(phone.backup())
    return file


def opponents(crib):
    return [game["opponent"] for game in json.loads(crib("games", "--json").out)["games"]]


@pytest.mark.parametrize(
    ("answers", "wanted"),
    [(b"no\n", ["Bob"]), (b"y\ny\ny\n", ["Bob", "Bob"]), (b"y\ny\nno\n", ["Bob", "Bob (2)"])],
)
def test_it_says_what_will_arrive_and_asks(crib, backup, monkeypatch, answers, wanted):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(answers)))
    assert "This adds 1 game of Ann’s." in crib("import", backup).out
    assert opponents(crib) == wanted


def test_a_script_can_keep_a_namesake_apart(crib, backup):
    assert "nobody called Cy" in crib("import", backup, "--yes", "--apart", "Cy").err
    done = json.loads(crib("import", backup, "--yes", "--json", "--apart", "Bob").out)
    assert (done["changed"], done["added"], opponents(crib)) == (True, [2], ["Bob", "Bob (2)"])
    assert "nothing new" in crib("import", backup).out


def test_undo_takes_back_each_import_in_turn_of_whatever_kind(crib, backup):
    crib("import", backup, "--yes")
    for left in (["Bob"], []):
        crib("import", "--undo", "--yes")
        assert opponents(crib) == left
    assert "no import to undo" in crib("import", "--undo", "--yes").err


def test_a_backup_cut_short_and_a_spreadsheet_each_get_their_own_sentence(crib, backup):
    backup.write_bytes(backup.read_bytes()[:500])
    assert "damaged or cut short" in crib("import", backup, "--yes").err
    with zipfile.ZipFile(backup, "w") as spreadsheet:
        spreadsheet.writestr("xl/workbook.xml", "\0\0\0")
    assert "save it as text or CSV" in crib("import", backup).err
    assert opponents(crib) == ["Bob"]


def test_the_page_checks_and_then_adds_with_a_namesake_refused(device, backup):
    here, content = device(), backup.read_bytes()
    here.load(RESULT.format(1))

    def post(path, body):
        return ROUTES["POST", path].call(here.session(), body)

    offer = post("/api/import/check", content)
    assert offer["question"]["title"] == "Add this backup?"
    with pytest.raises(CribError, match="JSON list"):
        post("/api/import/add", content)
    line = json.dumps([each["id"] for each in offer["namesakes"] if each["name"] == "Bob"])
    assert post("/api/import/add", f"{line}\n".encode() + content)["added"] == [2]
    assert here.names() == {"players": ["Ann"], "visitors": ["Bob", "Bob (2)"]}
    assert post("/api/import", content)["known"] == 1
