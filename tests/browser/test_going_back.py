"""Undoing a change, and a backup that is restored while a game is on the table."""

from playwright.sync_api import expect

from crib.features.backups.making import make_backup
from crib.features.backups.restoring import restore
from crib.table.prompts import Ask
from tests.browser.playing import prompt
from tests.support import run_crib
from tests.web.history import add_games


def test_a_table_is_closed_when_a_backup_is_restored(sit, terminal, home, console_errors):
    backup = make_backup(terminal.home.folder).content
    page, _ = sit(Ask.TOSS)
    prompt(page)
    restore(home, backup, agreed=True)
    expect(page.get_by_role("dialog")).to_contain_text("A backup was restored")
    page.get_by_role("button", name="Carry on").click()
    expect(page.get_by_role("heading", name="Play", exact=True)).to_be_visible()
    console_errors.clear()


def test_a_tab_whose_person_the_backup_lacks_asks_who_is_playing(
    sit, home, tmp_path, console_errors
):
    add_games(tmp_path / "phone", 1, player="Bea")
    page, _ = sit(Ask.TOSS)
    prompt(page)
    restore(home, make_backup(tmp_path / "phone").content, agreed=True)
    expect(page.get_by_text("A backup was restored, and it does not have")).to_be_visible()
    page.get_by_role("button", name="Bea").click()
    expect(page.get_by_role("heading", name="Play", exact=True)).to_be_visible()
    console_errors.clear()


def test_a_deletion_is_undone_under_your_data(sit):
    page, _ = sit(Ask.TOSS)
    page.goto(f"{page.url.partition('#')[0]}#/games")
    run_crib("games", "--delete", "1", "--yes")
    page.goto(page.url.replace("#/games", "#/data"))
    page.get_by_role("button", name="Undo: Game 1 is deleted.").click()
    page.get_by_role("button", name="Undo it").click()
    expect(page.get_by_text("This is undone: Game 1 is deleted.")).to_be_visible()
