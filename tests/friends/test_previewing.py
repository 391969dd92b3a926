"""A host's guest previews an import, within the limits of an import."""

SHEET = b"{}\nDate,Opponent,Score\n2026-07-03,Bob,121-98\n"


def test_a_guest_previews_a_sheet_of_up_to_a_megabyte(host):
    ann = host.visitor()
    ann.post("settings/player", name="Ann")
    page = ann.ask("POST", "/api/import/preview", content=SHEET).json()
    assert page["preview"]["games"] == ["On 3 July 2026, Ann beat Bob 121 to 98."]
    assert [person["label"] for person in page["people"]] == ["Ann"]
    for path in ("/api/import/preview", "/api/import/save"):
        assert ann.ask("POST", path, content=SHEET + b" " * 1_000_000).status_code == 413


def test_a_guest_imports_into_a_club_of_their_own_which_a_backup_takes_elsewhere(host):
    ann, bob = host.visitor(), host.visitor()
    ann.post("settings/player", name="Ann")
    bob.post("settings/player", name="Bob")
    club = ann.post("clubs/start", name="Pegs")["id"]
    sheet = f'{{"club": "{club}"}}\nWinner,Loser,Spread\nCy,Di,10\n'.encode()
    assert len(ann.ask("POST", "/api/import/save", content=sheet).json()["added"]) == 1
    assert "not here" in bob.ask("POST", "/api/import/save", content=sheet).text
    backup = ann.ask("GET", "/api/backup").content
    added = bob.ask("POST", "/api/import/add", content=b"[]\n" + backup).json()
    assert "a club called Pegs" in added["lines"][0]
