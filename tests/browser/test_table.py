import pytest
from playwright.sync_api import expect

from crib.live.session import Session
from crib.live.settings import PACE, TUTOR

ASKED = ".felt:not([data-prompt=wait])"
PLAYABLE = ".hand [aria-disabled=false]"
OUT_OF_SIGHT = """() => {
  const root = document.documentElement;
  const parts = document.querySelectorAll(".piece, .label, .actions > *, .bar button, .score");
  const outside = [...parts].filter((part) => {
    const box = part.getBoundingClientRect();
    return box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight;
  });
  if (root.scrollWidth > innerWidth || root.scrollHeight > innerHeight) outside.push(root);
  return outside.map((part) => part.className || part.tagName);
}"""


@pytest.fixture(autouse=True)
def instant(home):
    with Session(home) as session:
        session.settings[PACE] = "instant"


def prompt(page):
    return page.wait_for_selector(ASKED, state="attached").get_attribute("data-prompt")


def by_pointing(page, asked):
    touch = page.evaluate("navigator.maxTouchPoints > 0")

    def press(target):
        # Near the corner, since a neighbour may overlap the middle of a card.
        (target.tap if touch else target.click)(position={"x": 12, "y": 20})

    if touch and asked == "go on":
        # Any sooner on the same button, and the page takes it for a double tap.
        page.wait_for_timeout(550)
    if asked == "toss":
        press(page.locator(PLAYABLE).first)
        press(page.locator(PLAYABLE).last)
    target = {"play": PLAYABLE, "cut": "[data-cut] >> nth=-1"}.get(asked, "#main")
    press(page.locator(target).first)


def by_keys(page, asked):
    keys = {
        "cut": ["ArrowLeft", "Enter"],
        "toss": ["1", "ArrowLeft", "Space", "Enter"],
        "play": ["ArrowRight", "Enter"],
    }
    for key in keys.get(asked, ["Enter"]):
        page.keyboard.press(key)


def move(page, make=by_keys):
    asked = prompt(page)
    lines = page.locator(".side .log p").count()
    make(page, asked)
    page.wait_for_selector(f".side .log p:nth-child({lines + 1})", state="attached")


def play_until(page, wanted):
    while prompt(page) != wanted:
        move(page)


def what_is_shown(page):
    prompt(page)
    cards = page.locator(".felt .card:not(.back)").evaluate_all("c => c.map(c => c.ariaLabel)")
    return sorted(cards), page.text_content(".scores"), page.text_content(".side .log")


@pytest.mark.parametrize("make", [by_pointing, by_keys])
def test_a_whole_game_fits_the_window(page, make):
    while prompt(page) != "over":
        assert page.evaluate(OUT_OF_SIGHT) == []
        move(page, make)
    result = page.get_by_role("dialog")
    expect(result).to_contain_text("121 to")
    expect(result).to_contain_text("1 played")
    expect(page.locator("#spoken")).to_contain_text("121 to")
    result.get_by_role("button", name="Play again").press("Enter")
    expect(page.locator(".score b")).to_have_text(["0", "0"])


@pytest.mark.parametrize(("size", "scheme"), [("phone", "light"), ("desktop", "dark")])
def test_a_beginner_is_taught_one_accessible_deal(serve, open_page, axe, size, scheme):
    page = open_page(serve("--seed", 1).url, size, color_scheme=scheme)
    page.get_by_label("Your name").fill("<b>Ann</b>")
    page.get_by_label("teach me").check()
    axe(page)
    page.get_by_role("button", name="Sit down").click()
    expect(page.locator(".score bdi")).to_have_text(["<b>Ann</b>", "Novice"])
    checked = set()
    while (asked := prompt(page)) and "Deal 2" not in page.text_content(".scores"):
        expect(page.locator(".lesson")).to_be_visible()
        assert page.evaluate(OUT_OF_SIGHT) == []
        if asked not in checked:
            axe(page)
        checked.add(asked)
        move(page)
    expect(page.locator(".lesson")).to_be_hidden()
    for key in "wlm?":
        page.keyboard.press(key)
        page.wait_for_selector("dialog")
        axe(page)
        page.keyboard.press("Escape")
        page.wait_for_selector("dialog", state="detached")


def test_a_reload_a_visit_and_a_second_tab_all_show_the_same_table(server, open_page):
    page = open_page(server.url)
    play_until(page, "play")
    move(page)
    shown = what_is_shown(page)
    page.reload()
    assert what_is_shown(page) == shown
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("link", name="Rules").click()
    page.get_by_role("link", name="Back to the table").click()
    assert what_is_shown(page) == shown
    other = open_page(server.url)
    assert what_is_shown(other) == shown
    page.goto("about:blank")
    move(other)
    prompt(other)
    page.go_back()
    assert what_is_shown(page) == what_is_shown(other)


def test_a_move_in_the_terminal_appears_by_itself(server, open_page, home):
    page = open_page(server.url)
    play_until(page, "toss")
    with Session(home) as terminal:
        game = terminal.open_game()
        game.choose(game.view.hand[:2])
    expect(page.locator(".notices")).to_contain_text("another window")
    expect(page.locator(".hand button")).to_have_count(4)


def test_a_double_click_goes_on_once(server, open_page):
    page = open_page(server.url)
    play_until(page, "go on")
    page.dblclick("#main", delay=150)
    expect(page.locator(".side .log p", has_text="hand:")).to_have_count(2)
    page.reload()
    assert "crib:" not in what_is_shown(page)[-1]


def test_play_goes_on_after_the_server_is_killed(server, open_page, console_errors):
    page = open_page(server.url)
    play_until(page, "play")
    shown = what_is_shown(page)
    server.kill()
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    server.start()
    expect(page.locator("#offline")).to_be_empty()
    assert what_is_shown(page) == shown
    play_until(page, "go on")
    assert all("net::ERR_" in error for error in console_errors)
    console_errors.clear()


def test_the_show_is_counted_with_its_cards_lit(server, open_page):
    page = open_page(server.url)
    play_until(page, "go on")
    page.get_by_role("button", name="Sound").click()
    page.get_by_role("button", name="Pace").click()
    with page.expect_response("**/pace"):
        page.get_by_label("Slow").check()
    page.get_by_role("button", name="Done").click()
    page.click("#main")
    expect(page.locator(".said")).to_have_text("Fifteen two,")
    lit = page.locator(".lit .card").evaluate_all("c => c.map(c => c.ariaLabel.split(' ')[0])")
    values = {"ace": 1, "jack": 10, "queen": 10, "king": 10}
    assert sum(values.get(rank) or int(rank) for rank in lit) == 15


@pytest.mark.usefixtures("engine")
def test_the_tutor_and_a_hint_come_before_a_toss(server, open_page, home):
    with Session(home) as session:
        session.settings[TUTOR] = "on"
    page = open_page(server.url, "phone")
    play_until(page, "toss")
    for key in ("3", "5", "Enter"):
        page.keyboard.press(key)
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".facts")).to_contain_text("assisted")
    page.get_by_role("button", name="Hint").click()
    expect(page.locator(".advice")).to_contain_text("Hint: toss")
    page.keyboard.press("Enter")
    expect(page.locator(".hand button")).to_have_count(4)


def test_abandoning_asks_first(server, open_page):
    page = open_page(server.url)
    play_until(page, "toss")
    for answer, cards in (("Keep playing", 6), ("Abandon the game", 0)):
        page.keyboard.press("m")
        page.get_by_role("button", name="Abandon game").click()
        page.get_by_role("button", name=answer).click()
        expect(page.locator(".hand button")).to_have_count(cards)
    assert prompt(page) == "cut"
