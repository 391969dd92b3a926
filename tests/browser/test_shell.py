"""The frame round every page: the bar, Back, dialogs, and the redrawing of a page."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import button, link

ASK = """async () => {
  const { ask } = await import("./js/dialog.js");
  const open = () => ask("Delete it?", ["It will be gone."], ["Keep it", "Delete it"]);
  addEventListener("pointerup", () => open().then((made) => (window.made = made)), { once: true });
  addEventListener("click", (event) => event.preventDefault(), { once: true, capture: true });
}"""
COUNTER = """async () => {
  const { mount } = await import("./js/kit/mount.js");
  const { field, fold, notice } = await import("./js/kit/kit.js");
  const draw = ({ name }, view) => [
    name && notice(name),
    fold("Details", field({ label: "Name", value: name, change: (name) => view.set({ name }) })),
  ];
  await mount(document.querySelector(".page"), { title: "Kit", load: () => ({ name: "" }), draw });
}"""


def heading(page, name):
    return page.get_by_role("heading", name=name, level=1)


@pytest.fixture
def learn(server, open_page):
    page = open_page(f"{server.url}/#/learn", "phone", viewport={"width": 360, "height": 480})
    expect(heading(page, "Learn")).to_be_visible()
    return page


def test_back_returns_to_the_same_scroll_and_the_arrow_does_too(learn):
    learn.set_viewport_size({"width": 360, "height": 260})
    for go_back in (learn.go_back, link(learn, "Back").click):
        analyser = learn.get_by_role("link", name="Toss analyser")
        learn.evaluate("scrollTo(0, 30)")
        analyser.scroll_into_view_if_needed()
        left = learn.evaluate("scrollY")
        analyser.evaluate("link => link.click()")
        expect(heading(learn, "Toss analyser")).to_be_focused()
        expect(link(learn, "Learn")).to_have_attribute("aria-current", "page")
        go_back()
        expect(heading(learn, "Learn")).to_be_focused()
        assert learn.evaluate("scrollY") == left > 0


def test_the_arrow_leads_up_for_someone_who_came_straight_here(server, open_page):
    page = open_page(f"{server.url}/#/analyser")
    link(page, "Back").click()
    expect(heading(page, "Learn")).to_be_visible()


def test_back_closes_a_dialog_and_stays_even_on_the_first_page(learn):
    for _ in range(2):
        learn.evaluate(ASK)
        learn.touchscreen.tap(180, 20)
        expect(learn.get_by_role("dialog")).to_be_visible()
        learn.evaluate("history.back()")
        expect(learn.get_by_role("dialog")).to_have_count(0)
        learn.wait_for_function("() => made === -1 && history.state.cushioned")
        expect(heading(learn, "Learn")).to_be_visible()
    learn.evaluate("history.back()")
    learn.wait_for_url("about:blank")


def test_a_second_tap_never_answers_a_dialog(learn):
    for x, y in ((270, 445), (90, 445), (270, 400)):
        learn.evaluate(ASK)
        learn.touchscreen.tap(x, y)
        box = button(learn, "Delete it").bounding_box()
        assert not box["y"] - 24 < y < box["y"] + box["height"] + 24
        learn.touchscreen.tap(x, y)
        expect(learn.get_by_role("dialog")).to_be_visible()
        learn.keyboard.press("Escape")


def test_a_redrawn_page_keeps_its_caret_and_its_open_fold(learn):
    learn.evaluate(COUNTER)
    learn.get_by_text("Details").click()
    learn.get_by_label("Name").press_sequentially("An")
    learn.keyboard.press("Home")
    learn.keyboard.type("Jo ")
    expect(learn.get_by_role("status")).to_have_text("Jo An")
    expect(learn.get_by_label("Name")).to_be_focused()


def test_an_unknown_address_says_so(server, open_page):
    page = open_page(f"{server.url}/#/constructor")
    expect(page.get_by_text("There is no such page")).to_be_visible()
