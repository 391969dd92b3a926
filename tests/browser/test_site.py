"""The site that `make site` builds, on a static host and then with none."""

import json
import re
import shutil
import threading
from functools import partial

import pytest
from playwright.sync_api import expect
from starlette.testclient import TestClient

from crib.api.play import open_home
from crib.core.rules import TABLES
from crib.features import REPORTS
from crib.pocket.building.site import seal
from crib.web.app import create_app
from tests.browser.conftest import QUIET_FLAGS, SIZES, chromium_path
from tests.browser.pages import ENGINE_MS, asked, button, link, posted, row
from tests.browser.playing import CLOCK, by_pointing, move, play_until, prompt, what_is_shown
from tests.static_host import SITE, StaticHost
from tests.support import run_crib
from tests.web.history import add_games
from tests.web.playing import next_answer

pytestmark = pytest.mark.timeout(400)

HAS_GLIMPSE = (
    "async () => Boolean((await (await import('./js/pocket/store.js')).readGlimpse()).glimpse)"
)


@pytest.fixture
def host(tmp_path):
    with StaticHost(shutil.copytree(SITE, tmp_path / "site")) as made:
        yield made


def started(page):
    page.context.set_default_timeout(ENGINE_MS)
    page.wait_for_selector("main > progress", state="detached")
    return page


def new_tab(page, url):
    tab = page.context.new_page()
    tab.goto(url)
    return tab


def carry_on(page):
    """Take up the one unfinished game, from Play."""
    page.locator("a[href^='#/game/']").click()
    return page


def begin(page, opponent="club"):
    page.context.set_default_timeout(ENGINE_MS)
    page.evaluate(f"location.hash = '#/new?opponent={opponent}&name=Ann'")
    button(page, "Start the game").click()
    prompt(page)
    posted(page, "/api/settings/choose", {"name": "pace", "value": "instant"})
    return page


def until_true(page, script):
    """Playwright's own waiting takes a promise for true."""
    while not page.evaluate(script):
        page.wait_for_timeout(50)


def restore(page, file):
    page.evaluate("location.hash = '#/data'")
    page.locator("input[type=file]").last.set_input_files(file)
    button(page.get_by_role("dialog"), "Restore it").click()
    page.get_by_text(re.compile("^Restored")).wait_for()


def test_the_welcome_is_in_use_while_the_rest_arrives(host, open_page, axe):
    rest = threading.Event()
    host.before = lambda name: name.endswith("book.xz") and rest.wait(120)
    page = open_page(host.url, "phone")
    page.get_by_label("Your name").fill("Ann")
    button(page, "Play").click()
    expect(page.locator(".starting")).to_contain_text(
        re.compile("arriving: 8.%"), timeout=ENGINE_MS
    )
    axe(page)
    rest.set()
    started(page)
    assert prompt(page) == "cut"
    expect(page.locator(".talk")).to_contain_text("has not promised to keep them")
    cdp = page.context.new_cdp_session(page)
    faults = cdp.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}


def test_a_game_against_the_expert_and_its_review_need_no_network(host, open_page, sound):
    first = started(open_page(host.url, "phone"))
    host.stop()
    first.context.set_offline(True)
    elsewhere = []
    first.context.on("request", lambda r: r.url.startswith(host.url) or elsewhere.append(r.url))
    page = begin(new_tab(first, host.url), "expert")
    first.close()
    play_until(page, "over", by_pointing)
    expect(page.get_by_role("dialog")).to_contain_text("121", timeout=ENGINE_MS)
    pages = {
        "games/1/review": "Review of game 1",
        "report/career": "Career for Ann",
        "practice": "Practice",
        "remarks": "Remarks",
        "friends": "needs a host",
        "data": "It works with no network",
    }
    for name, words in pages.items():
        page.goto(f"{host.url}#/{name}")
        expect(page.locator(".page")).to_contain_text(words, timeout=ENGINE_MS)
        expect(page.locator(".notice.bad")).to_have_count(0)
        sound(page)
    button(page, "Licences").click()
    for words in ("Mozilla Public License", "PYTHON SOFTWARE FOUNDATION", "dacite", "dateutil"):
        expect(page.get_by_role("dialog")).to_contain_text(words)
    page.goto(f"{host.url}#/settings")
    expect(page.locator(".page")).to_contain_text("Light or dark")
    expect(page.locator(".page")).not_to_contain_text("terminal")
    page.goto(f"{host.url}#/friends")
    page.get_by_role("link", name="Play at this screen").click()
    expect(page.get_by_label("Their name")).to_be_visible()
    page.goto(f"{host.url}#/report/scorecard")
    expect(page.get_by_role("heading", level=1)).to_have_text("Scorecard")
    expect(page.locator(".notice.bad")).to_have_count(0)
    assert not elsewhere


def test_the_same_seed_and_moves_give_the_same_games_as_on_a_computer(host, open_page, home):
    page = started(open_page(f"{host.url}?seed=11"))
    wishes = [{"opponent": name} for name in ("expert", "expert", "classic", "classic")]
    wishes += [{"opponent": "novice", "table": "short", "counting": "muggins"}]
    wishes += [{"opponent": "random", "counting": "auto"}, {"company": ["Bob"], "opponent": "club"}]
    wishes += [{"table": name, "opponent": "expert"} for name in list(TABLES)[2:]]
    with open_home(home, seed=11) as opened:
        computer = TestClient(create_app(opened), "http://127.0.0.1")

        def on_both(path, body=None):
            if body is None:
                here, there = asked(page, path), computer.get(path).json()
            else:
                here, there = posted(page, path, body), computer.post(path, json=body).json()
            there.pop("person", None)  # Each has given Ann an id of its own.
            assert {key: here[key] for key in here.keys() - {"person"}} == rounded(there), path
            return here

        on_both("/api/settings/player", {"name": "Ann"})
        ann = asked(page, "/api/who")["person"]["id"]
        page.evaluate("async id => (await import('./js/person.js')).become(id)", ann)
        on_both("/api/remarks/frequency", {"frequency": "off"})
        for wish in wishes:
            view = on_both("/api/table/sit", wish)
            while view["prompt"]["ask"] != "over":
                view = on_both("/api/table/answer", next_answer(view))
        for address in ("review?game=2", "report?name=why&game=2", "report?name=why&game=4"):
            on_both(f"/api/{address}")
        on_both("/api/analyser", {"text": "5h 7h jd qd qs kd", "dealer": True})
    for name in REPORTS.keys() - {"scorecard"}:
        assert asked(page, f"/api/report?name={name}&game=1")["blocks"]


def rounded(data):
    """Python's version decides the last digit of a sum, and JavaScript rounds a long seed."""
    close = partial(pytest.approx, rel=1e-9)
    return json.loads(
        json.dumps(data), parse_float=lambda text: close(float(text)), parse_int=float
    )


def test_a_closed_tab_loses_nothing_and_play_and_its_table_come_before_python(host, open_page):
    page = begin(open_page(host.url))
    play_until(page, "play")
    move(page)
    shown = what_is_shown(page)
    page.close()
    page = carry_on(started(new_tab(page, host.url)))
    assert what_is_shown(page) == shown
    until_true(page, HAS_GLIMPSE)
    page.add_init_script("window.Worker = class { terminate() {} }")
    page.goto(host.url)
    assert what_is_shown(carry_on(page)) == shown
    expect(page.locator("main > progress")).to_be_visible()


def test_a_tab_that_is_closed_in_mid_move_keeps_every_move_that_it_showed(host, open_page):
    page = begin(open_page(host.url), "classic")
    for moves, ms in ((3, 0), (5, 3), (9, 10)):
        view = asked(page, "/api/table")
        for _ in range(moves):
            view = posted(page, "/api/table/answer", next_answer(view))
        script = "async body => void (await import('./js/api.js')).post('/api/table/answer', body)"
        page.evaluate(script, next_answer(view))
        page.wait_for_timeout(ms)
        page.close()
        page = started(new_tab(page, host.url))
        assert asked(page, "/api/table")["version"] >= view["version"]
    assert asked(page, "/api/review")["game"] == 1


def test_two_tabs_share_one_game_and_only_one_of_two_moves_is_made(host, open_page):
    one = begin(open_page(host.url))
    play_until(one, "toss")
    other = carry_on(started(new_tab(one, host.url)))
    view = asked(other, "/api/table")
    hand = view["frames"][-1]["hand"]
    script = """async body => {
      const { post } = await import("./js/api.js");
      window.sent = post("/api/table/answer", body).then(() => 200, (error) => error.status);
    }"""
    for tab, cards in ((one, hand[:2]), (other, hand[-2:])):
        tab.evaluate(script, next_answer(view) | {"cards": cards})
    assert sorted(tab.evaluate("sent") for tab in (one, other)) == [200, 409]
    for tab in (one, other, one, other):
        version = asked(tab, "/api/table")["version"]
        tab.wait_for_selector(f".felt[data-version='{version}']", state="attached")
        move(tab)
    assert asked(one, "/api/table") == asked(other, "/api/table")


def test_an_update_comes_whole_waits_for_the_player_and_keeps_the_game(host, open_page):
    page = begin(open_page(host.url))
    play_until(page, "play")
    shown = what_is_shown(page)
    changed = [host.folder / name for name in ("css/pocket.css", "js/pages/remarks.js")]
    for path in changed:
        path.write_text(path.read_text() + "\n:root { --new: 1 }" * (path.suffix == ".css") + "\n")
    seal(host.folder)
    whole = changed[1].read_text()
    is_new = "getComputedStyle(document.documentElement).getPropertyValue('--new') === '1'"
    look = """async () => {
      const { installing: worker } = await (await navigator.serviceWorker.ready).update();
      while (worker?.state === "installing") await new Promise((go) => (worker.onstatechange = go));
    }"""

    changed[1].write_text(whole[:100])
    page.evaluate(look)
    page.close()
    page = started(new_tab(page, host.url))
    assert not page.evaluate(is_new)
    page.evaluate(look)

    changed[1].write_text(whole)
    host.sent.clear()
    page.evaluate(look)
    expect(page.locator(".update")).to_contain_text("A new Crib is ready")
    assert {name for name, _ in host.sent} <= {"sw.js", "index.html", "js/pages/remarks.js"}
    host.stop()
    page.reload()
    assert what_is_shown(carry_on(started(page))) == shown
    assert not page.evaluate(is_new)
    other = started(new_tab(page, f"{host.url}#/games/import"))
    (typed := other.locator("textarea").last).fill("Half a record")
    link(page, "Back to Play").click()
    with page.expect_event("load"):
        button(page, "Update Crib").click()
    assert what_is_shown(carry_on(page)) == shown
    assert page.evaluate(is_new)
    move(page)
    expect(other.locator(".banner")).to_contain_text("Finish what you are typing")
    expect(typed).to_have_value("Half a record")
    with other.expect_event("load"):
        other.locator(".brand").click()
    assert other.evaluate(is_new)


def test_a_download_that_is_cut_off_says_so_and_can_be_tried_again(host, open_page, console_errors):
    (wasm := host.folder / "pyodide/pyodide.asm.wasm").rename(aside := host.folder / "aside")
    page = open_page(host.url)
    expect(page.get_by_role("alert").last).to_contain_text(
        "did not arrive whole", timeout=ENGINE_MS
    )
    aside.rename(wasm)
    with page.expect_navigation():
        button(page, "Try again").click()
    console_errors.clear()
    assert prompt(begin(page)) == "cut"


def test_a_career_goes_to_the_phone_and_back(host, open_page, home, tmp_path):
    add_games(home, 1, 2)
    run_crib("backup", tmp_path / "out.crib")
    page = started(open_page(host.url, "phone"))
    restore(page, tmp_path / "out.crib")
    sheet = tmp_path / "night.csv"
    sheet.write_text("Date,Opponent,Score\n14 March 2026 7:30 pm EST,José,121-98\n", "cp1252")
    page.goto(f"{host.url}#/games/import")
    page.get_by_label("From a file").set_input_files(sheet)
    button(page, "Save 1 game").click(timeout=ENGINE_MS)
    expect(page.locator(".list-row bdi").first).to_have_text("José", timeout=ENGINE_MS)
    page.reload()
    with page.expect_download() as records:
        page.get_by_role("button", name="Export them all").click()
    page.goto(f"{host.url}#/data")
    with page.expect_download() as backup:
        button(page, "Back up everything").click()
    assert "Restored 3 games of Ann’s" in run_crib("restore", backup.value.path(), "--yes").stdout
    assert run_crib("export", "--all").stdout == records.value.path().read_text("utf-8")


def test_a_move_is_answered_while_a_backup_is_being_added(host, open_page, home, tmp_path):
    add_games(home, *range(1, 41), player="Bea")
    run_crib("backup", tmp_path / "out.crib")
    page = begin(open_page(host.url, "phone"))
    script = """async ([bytes, move]) => {
      const { get, post } = await import("./js/api.js");
      const adding = post("/api/import/add", new Blob(["[]\\n", new Uint8Array(bytes)]));
      while (!(await get("/api/changes")).changes.length);
      await post("/api/table/answer", move);
      const { games } = await get("/api/games");
      return [games[0].game, (await adding).added.at(-1)];
    }"""
    backup, view = list((tmp_path / "out.crib").read_bytes()), asked(page, "/api/table")
    newest_then, newest = page.evaluate(script, [backup, next_answer(view)])
    assert newest_then < newest == 41
    assert asked(page, "/api/table")["version"] > view["version"]


def test_an_export_does_not_wait_for_another_tab_to_analyse_a_career(
    host, open_page, home, tmp_path
):
    add_games(home, *range(1, 81))
    run_crib("backup", tmp_path / "out.crib")
    page = started(open_page(host.url, "phone"))
    restore(page, tmp_path / "out.crib")
    other = begin(new_tab(page, host.url))

    def waiting():
        career = json.dumps(asked(other, "/api/report?name=career"))
        return sum(map(int, re.findall(r"does not yet cover (\d+)", career)))

    while waiting() == 80:
        other.wait_for_timeout(500)
    page.evaluate("async () => (await import('./js/api.js')).file('/api/export')")
    assert waiting() > 40


def test_a_stored_first_screen_is_not_shown_to_another_person(host, open_page):
    ann = begin(open_page(host.url))
    play_until(ann, "toss")
    bob = started(new_tab(ann, f"{host.url}#/players"))
    bob.get_by_label("Someone new").fill("Bob")
    button(bob, "Add player").click()
    expect(row(bob, "Bob")).to_contain_text("Playing")
    link(bob, "Play").click()
    bob.get_by_role("button", name="New game").click()
    prompt(bob)
    ann.goto(f"{host.url}#/games")
    bob.goto(f"{host.url}#/games")
    asked(ann, "/api/table")
    until_true(ann, HAS_GLIMPSE)
    bob.goto(f"{host.url}#/")
    bob.reload()
    assert prompt(carry_on(bob)) == "cut"
    assert bob.url.endswith("#/game/2")


def test_full_storage_refuses_the_move_and_loses_nothing(host, open_page):
    page = begin(open_page(host.url))
    play_until(page, "play")
    shown, cdp = what_is_shown(page), page.context.new_cdp_session(page)
    origin = {"origin": page.evaluate("location.origin")}
    cdp.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 1})
    # Chromium goes by the room that it last found, for half a minute.
    page.wait_for_timeout(31_000)
    by_pointing(page, "play")
    expect(page.get_by_role("dialog")).to_contain_text("storage is full", timeout=ENGINE_MS)
    assert "Ann" in asked(page, "/api/export?game=1")
    cdp.send("Storage.overrideQuotaForOrigin", origin)
    button(page, "Try again").click()
    assert what_is_shown(page) == shown
    move(page)


def test_a_browser_that_stores_nothing_says_so_and_still_plays(host, browser, tmp_path):
    (profile := tmp_path / "profile/Default").mkdir(parents=True)
    blocked = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (profile / "Preferences").write_text(json.dumps(blocked))
    with browser.browser_type.launch_persistent_context(
        profile.parent, executable_path=chromium_path(), args=QUIET_FLAGS
    ) as context:
        context.add_init_script(CLOCK)
        page = context.new_page()
        page.goto(host.url)
        expect(page.locator(".banner")).to_contain_text("store nothing", timeout=ENGINE_MS)
        page.set_viewport_size(SIZES["phone"])
        play_until(begin(page), "play")
        expect(page.locator(".banner")).to_be_in_viewport(ratio=1)
        expect(page.locator(".table")).to_be_in_viewport(ratio=0.99)
        button(page, "Menu").click()
        page.get_by_role("button", name="Abandon").click()
        expect(page.get_by_role("dialog")).to_contain_text("closing it loses the game")
        expect(page.locator("body")).not_to_contain_text("saved")
        page.goto(f"{host.url}#/data")
        expect(page.locator(".page")).to_contain_text("needs the network")
        expect(page.locator("body")).not_to_contain_text("saved")
