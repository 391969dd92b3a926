"""A host knows its guests by id, whatever they are called."""

import shutil

from crib.features.friends import upkeep


def meet(first, second, name=None, own_name=None):
    """Play a game by link, which the second guest resigns."""
    made = first.post("tables", name=own_name)
    second.post("tables/join", invite=made["invite"], name=name)
    second.post("tables/resign", game=made["game"])
    return made["game"]


def opponents(guest):
    return [game["opponent"] for game in reversed(guest.get("games")["games"])]


def test_two_guests_of_one_name_have_two_records(host):
    ann, bob, other_bob = (host.visitor() for _ in range(3))
    meet(ann, bob, "Bob", own_name="Ann")
    meet(ann, other_bob, "Bob")
    meet(ann, bob)
    assert opponents(ann) == ["Bob", "Bob (2)", "Bob"]


def test_another_name_on_an_invitation_renames_the_guest_for_everyone(host):
    ann, bob = host.visitor(), host.visitor()
    meet(ann, bob, "Bob", own_name="Ann")
    assert opponents(ann) == ["Bob"]
    meet(ann, bob, "Grandpa")
    assert opponents(ann) == ["Grandpa", "Grandpa"]
    (grandpa,) = bob.get("players")["players"]
    assert (grandpa["label"], grandpa["about"][:7]) == ("Grandpa", "2 games")


def test_a_name_that_a_guest_gave_a_friend_stays(host):
    ann, bob = host.visitor(), host.visitor()
    meet(ann, bob, "Bob", own_name="Ann")
    ann.post("players/rename", old="Bob", new="Uncle Bob")
    meet(ann, bob)
    assert opponents(ann) == ["Uncle Bob", "Uncle Bob"]


def test_a_guest_who_merges_two_of_their_players_keeps_their_record(host):
    ann, bob = host.visitor(), host.visitor()
    meet(ann, bob, "Bob", own_name="Ann")
    bob.post("players/add", name="Robert")
    bob.post("players/merge", old="Bob", new="Robert", agreed=True)
    meet(ann, bob)
    assert opponents(ann) == ["Robert", "Robert"]


def test_a_guest_who_merged_with_a_friend_still_gets_their_game(host):
    ann, bob = host.visitor(), host.visitor()
    first = meet(ann, bob, "Bob", own_name="Ann")
    ann.post("players/add", name="Cy")
    ann.post("players/merge", old="Bob", new="Cy", agreed=True)
    second = meet(ann, bob)
    assert [game["game"] for game in ann.get("games")["games"]] == [second, first]


def test_the_id_of_another_guests_player_is_nobody(host):
    ann, bob = host.table("Ann", "Bob")
    hers = {"Crib-Person": ann.view()["person"]}
    assert bob.ask("GET", f"/api/table?game={ann.game}", hers).status_code == 410
    assert host.visitor().ask("GET", "/api/settings", hers).status_code == 410


def test_after_a_backup_is_copied_over_the_host_a_new_guest_inherits_nothing(host, tmp_path):
    ann, nora, pat = (host.visitor() for _ in range(3))
    ann.post("settings/player", name="Ann")
    upkeep.back_up(host.hall, tmp_path / "backup")
    noras = [nora.post("table/sit", name="Nora", company=[name])["game"] for name in "ABC"]
    host.stop()
    shutil.copytree(tmp_path / "backup", host.folder, dirs_exist_ok=True)
    host.restart()
    game = pat.post("table/sit", name="Pat")["game"]
    assert pat.get("settings")["players"] == ["Pat"]
    assert game > max(noras)
