"""A rivalry's page: narrowing it, and its picture."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import button
from tests.career.test_rivalry import note, seats_of
from tests.matches.sittings import seated
from tests.records.tables import store

SHARE_SHEET = """() => {
    navigator.canShare = () => true;
    navigator.share = async ({ files: [file] }) => {
        window.sent = [file.name, file.type, window.event?.type];
    };
}"""


@pytest.fixture
def page(home, serve, open_page):
    with seated(home, "Ann") as ann:
        note(ann, "won", "121-80", "lost")
        store(ann, 1, seats=seats_of(ann, "Bob"))
    return open_page(f"{serve('--player', 'Ann').url.rstrip('/')}/#/people/Bob", "phone")


def test_a_rivalry_stays_narrowed_after_a_reload(page, sound):
    page.get_by_role("radio", name="3 Real board").check()
    expect(page.locator(".rivalry-score")).to_contain_text("3 games at a real board")
    page.reload()
    expect(page.locator("a[href^='#/games/']")).to_have_count(3)
    sound(page)


def test_the_picture_is_sent_straight_from_a_tap_or_saved(page):
    page.evaluate(SHARE_SHEET)
    button(page, "Share as a picture").click()
    button(page, "Send").click()
    assert page.evaluate("window.sent") == ["crib-ann-and-bob.png", "image/png", "click"]
    with page.expect_download() as saved:
        button(page, "Save").click()
    assert saved.value.path().read_bytes().startswith(b"\x89PNG")
