"""Wherever the page is given a backup, adding it is the main choice."""

import pytest
from playwright.sync_api import expect

from crib.features.backups.making import make_backup
from tests.browser.pages import asked, button
from tests.serving import host
from tests.web.history import add_games


@pytest.fixture
def backup(tmp_path):
    """Of a phone on which an Ann has played two games."""
    add_games(tmp_path / "phone", 7, 8)
    (path := tmp_path / "phone.crib").write_bytes(make_backup(tmp_path / "phone").content)
    return path


@pytest.fixture
def url(home, serve):
    add_games(home, 1)
    return serve().url


def labels(page):
    return [each["label"] for each in asked(page, "/api/players")["players"]]


def test_import_adds_a_backup_and_offers_undo(url, open_page, backup, sound):
    page = open_page(f"{url}/#/games/import", "phone")
    page.get_by_label("From a file").set_input_files(backup)
    expect(page.get_by_role("dialog")).to_contain_text("This adds 2 games of Ann’s")
    expect(button(page, "Add it")).to_be_focused()
    sound(page)
    button(page, "Add it").click()
    expect(page.locator(".list-row bdi")).to_have_count(3)
    button(page, "Undo").click()
    button(page, "Undo it").click()
    expect(page.locator(".list-row bdi")).to_have_count(1)


def test_namesakes_can_be_kept_apart_and_the_change_is_listed(url, open_page, backup, sound):
    page = open_page(f"{url}/#/data", "phone")
    page.locator("input[type=file]").first.set_input_files(backup)
    page.get_by_label("Ann in the backup is the same person as Ann here").uncheck()
    button(page, "Add it").click()
    expect(button(page, "Undo: Added a backup with 2 new games.")).to_be_visible()
    assert labels(page) == ["Ann", "Ann (2)"]
    sound(page)


def test_replacing_is_the_lesser_choice_and_leaves_a_safety_copy(
    url, open_page, backup, console_errors
):
    page = open_page(f"{url}/#/data", "phone")
    page.locator("input[type=file]").first.set_input_files(backup)
    button(page, "Replace everything instead").click()
    button(page, "Restore it").click()
    expect(page.get_by_text("Restored 2 games of Ann’s.")).to_be_visible()
    expect(button(page, "Go back to this")).to_be_visible()
    page.goto(f"{url}/#/games")
    expect(page.get_by_role("heading", name="Who is playing?")).to_be_visible()
    assert all("410" in error for error in console_errors)
    console_errors.clear()


def test_a_newcomer_to_a_host_brings_their_career(home, open_page, backup, console_errors):
    with host(home) as server:
        page = open_page(f"{server.url}/#/data", "phone")
        button(page, "Say who you are").click()
        page.get_by_label("Your name").fill("Ann")
        button(page, "Add player").click()
        page.locator("input[type=file]").set_input_files(backup)
        expect(button(page, "Add it")).to_be_visible()
        expect(button(page, "Replace everything instead")).to_have_count(0)
        button(page, "Add it").click()
        expect(page.get_by_text("Added 2 games of Ann’s")).to_be_visible()
        assert labels(page) == ["Ann"]
        page.context.close()
