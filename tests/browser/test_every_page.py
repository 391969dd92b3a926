"""Every page and every report is within three taps, is accessible, and fits the screen."""

from urllib.parse import parse_qs, urlsplit

import pytest

from crib.core.match import Length
from crib.features import REPORTS
from crib.table.prompts import Ask
from tests.browser.fitting import OFF_THE_EDGE, off_the_edge_with_large_text
from tests.browser.pages import ENGINE_MS, GO, asked, play_until
from tests.walking import LINKS, MOST_TAPS, kind_of, walk

REACHED_OTHERWISE = {"invite", "join", "me/", "who", "score/", "clubs/", "night/", "season/"}
"""By a friend's link, by a private link, when Crib must ask who is playing, from a form, and
once there is a club. `test_club_night.py` and `test_scorekeeper.py` check the last four."""
DRAWN_AS_PAGES = {"me": "#/me", "people": "#/people", "challenge": "#/games/N/share"}
PAGES = "async () => Object.keys((await import('./js/addresses.js')).PAGES)"


@pytest.mark.timeout(600)
@pytest.mark.parametrize(("size", "scheme"), [("phone", "light"), ("desktop", "dark")])
def test_everything_is_within_three_taps_and_sound(home, server, open_page, axe, size, scheme):
    play_until(home, Ask.OVER, opponent="club", match=Length(3))
    page = open_page(server.url, size, color_scheme=scheme, reduced_motion="reduce")
    page.locator("h1").wait_for()
    asked(page, "/api/review?game=1")
    shown, faults, here = {}, [], ["#/"]

    def hear(request):
        if (address := urlsplit(request.url)).path == "/api/report":
            shown.setdefault(parse_qs(address.query)["name"][0], kind_of(here[0]))

    def visit(address):
        here[0] = address
        page.evaluate(GO, address)
        page.locator(".page h1").wait_for(timeout=ENGINE_MS)
        found = page.evaluate(OFF_THE_EDGE) + page.locator(".notice.bad").all_inner_texts()
        if size == "phone":
            found += off_the_edge_with_large_text(page)
        try:
            axe(page)
        except AssertionError as error:
            found.append(str(error))
        faults.extend(f"{address}: {fault}" for fault in found)
        return page.evaluate(LINKS)

    page.on("request", hear)
    taps = walk(visit)
    assert not faults, "\n".join(faults)
    assert {kind: count for kind, count in taps.items() if count > MOST_TAPS} == {}
    reports = shown | DRAWN_AS_PAGES
    assert [name for name in REPORTS if reports.get(name) not in taps] == []
    pages = set(page.evaluate(PAGES)) - REACHED_OTHERWISE
    assert [name for name in pages if not any(kind.startswith(f"#/{name}") for kind in taps)] == []
