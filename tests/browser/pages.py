"""Finding and using the controls of the pages around the table."""

import re

import pytest

from crib.api import play
from tests.windows import sit, until

MARKUP = "<img src=x><b>Al</b>"
ENGINE_MS = 90_000
GO = "async to => (await import('./js/navigation.js')).go(to, { replace: true })"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def row(page, title):
    """A row of a list, whose name goes on after its title."""
    return page.locator(".list-row").filter(has=page.get_by_text(title, exact=True))


def asked(page, path):
    """What the page's own server, or its worker, says."""
    return page.evaluate("async path => (await import('./js/api.js')).get(path)", path)


def posted(page, path, body):
    script = "async ([path, body]) => (await import('./js/api.js')).post(path, body)"
    return page.evaluate(script, [path, body])


def game_on(page):
    """The server's view of the game that the page has gone to."""
    page.wait_for_url(re.compile(r"#/game/\d+$"))
    return asked(page, f"/api/table?game={page.url.rsplit('/')[-1]}")


def play_until(home, goal, **wish):
    with play.open_home(home, seed=3) as opened:
        until(sit(opened, "Ann", **wish), goal)


def tab_to(page, target):
    """Reach a control with the Tab key alone."""
    target.wait_for(timeout=ENGINE_MS)
    for _ in range(100):
        if target.evaluate("node => node === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {target}")


def press(page, target):
    tab_to(page, target)
    page.keyboard.press("Enter")


def type_in(page, field, text):
    tab_to(page, field)
    page.keyboard.insert_text(text)
    page.keyboard.press("Enter")
