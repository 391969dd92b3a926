"""`crib host` for its operator: the list of guests, a guest's link, and restoring a backup."""

import json
import re
import shutil

import pytest

from crib.features.friends import restoring, upkeep
from tests.release.outside import STORED


@pytest.fixture
def backup(host, tmp_path):
    """A backup of Ann and Bob's table. Nora joins after it, and then the host stops."""
    host.people = host.table("Ann", "Bob")
    upkeep.back_up(host.hall, tmp_path / "backup")
    host.noras = host.visitor().post("table/sit", name="Nora")["game"]
    host.stop()
    return tmp_path / "backup"


def names(crib):
    return [
        each["names"][0] for each in json.loads(crib("host", "--guests", "--json").out)["guests"]
    ]


def test_two_guests_of_one_name_are_told_apart(host, crib):
    host.table("Ann", "Bob")
    host.table("Cy", "Bob")
    _, first, _, second = crib("host", "--guests").out.splitlines()
    assert re.search(r"last here [\d-]+ \d\d:\d\d, at 1 table, plays Ann \(guest 1\)$", first)
    assert second.endswith("plays Cy (guest 3)")


def test_a_visit_is_noted_in_the_register(host):
    ann, _ = host.table("Ann", "Bob")
    host.hall.db.query("DELETE FROM guest_visits")
    ann.view()
    host.restart()
    assert host.hall.db.query("SELECT guest FROM guest_visits") == [(1,)]


def test_the_operator_makes_a_link_while_the_host_runs(host, crib):
    (_, bob), phone = host.table("Ann", "Bob"), host.visitor()
    printed = crib("host", "--link-guest", 2, "--url", "https://example.org/club")
    address, _, key = printed.out.strip().partition("#/me/")
    assert (address, printed.err.split()[:2]) == ("https://example.org/club/", ["2", "Bob,"])
    phone.post("guest/enter", key=key)
    assert phone.get("table", game=bob.game)["seat"] == 1
    assert "no guest 3" in crib("host", "--link-guest", 3).err


def test_after_a_restore_old_guests_are_back_and_a_new_one_inherits_nothing(host, backup, crib):
    assert "2 guests" in crib("host", "--restore", backup).out
    host.restart()
    pat = host.visitor()
    assert pat.post("table/sit", name="Pat")["game"] > host.noras
    assert pat.get("settings")["players"] == ["Pat"]
    assert not host.hall.folder_of(3).exists()
    assert host.people[1].view()["seat"] == 1


def test_what_a_restore_replaces_can_be_restored(backup, crib):
    kept = crib("host", "--restore", backup).out.partition("is kept in ")[2].strip()
    assert names(crib) == ["Ann", "Bob"]
    crib("host", "--restore", kept)
    assert names(crib) == ["Ann", "Bob", "Nora"]


def test_a_backup_of_the_release_is_restored_to_a_new_folder(crib):
    assert "4 guests" in crib("host", "--restore", STORED / "hosted").out
    assert names(crib) == ["Ann", "Bob", "Ann", "Cy"]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda copy: (copy / "playhistory.db").write_text("x"), "the register is damaged"),
        (lambda copy: (copy / "guests/2/playhistory.db").write_text(""), "of guest 2 is damaged"),
        (lambda copy: shutil.rmtree(copy / "guests/2"), "lacks the games of guest 2"),
        (shutil.rmtree, "not a host's backup"),
    ],
)
def test_a_bad_backup_changes_nothing(backup, crib, home, spoil, cause):
    spoil(backup / "host")
    assert cause in crib("host", "--restore", backup).err
    assert names(crib) == ["Ann", "Bob", "Nora"]
    assert [path.name for path in home.glob("host*") if path.is_dir()] == ["host"]


def test_a_restore_is_refused_while_any_program_has_the_register_open(host, backup, crib):
    host.restart()
    assert "a host is running" in crib("host", "--restore", backup).err.lower()


def test_a_restore_that_was_killed_half_way_is_finished_by_the_next_start(backup, crib, home):
    shutil.copytree(backup / "host", home / restoring.CHECKED)
    (home / "host").rename(home / "host-before")
    with restoring.host_lock(home):
        assert names(crib) == ["Ann", "Bob"]


def test_the_operators_commands_finish_a_killed_restore_before_they_act(backup, crib, home):
    shutil.copytree(backup / "host", home / restoring.CHECKED)
    crib("host", "--remove-guest", 2, "--yes")
    with restoring.host_lock(home):
        assert names(crib) == ["Ann"]


def link_key(guest):
    return guest.post("guest/link")["link"].partition("#/me/")[2]


def restore(host, crib, backup):
    host.stop()
    printed = crib("host", "--restore", backup).out
    host.restart()
    return printed


@pytest.mark.parametrize("direction", ["back", "forward"])
def test_a_restore_keeps_out_whoever_was_signed_out(host, crib, home, tmp_path, direction):
    (ann, _), thief, phone = host.table("Ann", "Bob"), host.visitor(), host.visitor()
    thief.post("guest/enter", key=(old := link_key(ann)))
    upkeep.back_up(host.hall, tmp_path / "back")
    ann.post("guest/sign-out-others", agreed=True)
    phone.post("guest/enter", key=(new := link_key(ann)))
    upkeep.back_up(host.hall, tmp_path / "forward")
    if direction == "forward":  # On a new machine, the older backup was restored first.
        host.stop()
        shutil.rmtree(home / "host")
        assert "its cookies and private links all work" in restore(host, crib, tmp_path / "back")
    restore(host, crib, tmp_path / direction)
    thief.get("table", 404, game=ann.game)
    thief.post("guest/enter", 404, key=old)
    assert phone.get("table", game=ann.game)["seat"] == ann.view()["seat"] == 0
    host.visitor().post("guest/enter", key=new)


def test_a_guest_who_was_removed_stays_signed_out_after_a_restore(host, backup, crib):
    crib("host", "--remove-guest", 2, "--yes")
    assert "Guest 2 was removed after that backup" in restore(host, crib, backup)
    ann, bob = host.people
    bob.get("table", 404, game=bob.game)
    assert ann.view()["seat"] == 0


def test_a_restore_opens_no_invitation_that_was_withdrawn(host, crib, tmp_path):
    ann = host.visitor()
    withdrawn, waiting = (ann.post("tables", name="Ann") for _ in range(2))
    upkeep.back_up(host.hall, tmp_path / "backup")
    ann.post("tables/withdraw", game=withdrawn["game"])
    restore(host, crib, tmp_path / "backup")
    host.visitor().post("tables/join", 404, invite=withdrawn["invite"], name="Bob")
    host.visitor().post("tables/join", invite=waiting["invite"], name="Cy")


def test_a_restore_gives_no_guest_the_keys_of_another_hosts(host, crib):
    ann, _ = host.table("Ann", "Bob")
    restore(host, crib, STORED / "hosted")
    assert ann.get("tables")["guest"] is False
