"""Playing at the page's table."""

from contextlib import contextmanager

ASKED = ".felt:not([data-ask=wait])"
PLAYABLE = ".hand [aria-disabled=false]"
CLAIM_NOTHING = "dialog[open] button:text-is('Claim nothing')"
# The page's clock moves only at a press, and by so much that no key is taken for a double.
CLOCK = """{
  const clock = (window.testClock = { now: 0, gap: 5000 });
  performance.now = () => clock.now;
  Object.defineProperty(Event.prototype, "timeStamp", { get: () => clock.now });
  for (const press of ["pointerdown", "keydown"])
    addEventListener(press, () => (clock.now += clock.gap), true);
}"""
OUT_OF_SIGHT = """() => {
  const root = document.documentElement;
  const parts = document.querySelectorAll(".piece, .label, .table button, .corner, .score");
  const outside = [...parts].filter((part) => {
    const box = part.getBoundingClientRect();
    return box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight;
  });
  if (root.scrollWidth > innerWidth || root.scrollHeight > innerHeight) outside.push(root);
  return outside.map((part) => part.className || part.tagName);
}"""


def prompt(page):
    return page.wait_for_selector(ASKED, state="attached").get_attribute("data-ask")


def by_pointing(page, asked):
    touch = page.evaluate("navigator.maxTouchPoints > 0")

    def press(target):
        # Near the corner, since a neighbour may overlap the middle of a card.
        (target.tap if touch else target.click)(position={"x": 12, "y": 20})

    if asked == "toss":
        press(page.locator(PLAYABLE).first)
        press(page.locator(PLAYABLE).last)
    target = {"play": PLAYABLE, "cut": "[data-cut] >> nth=-1"}.get(asked, "#main")
    press(page.locator(target).first)


@contextmanager
def presses_after(page, ms):
    """To the page, each key comes this long after the last, and after what that led to."""
    usual = page.evaluate("testClock.gap")
    page.evaluate("ms => testClock.gap = ms", ms)
    yield
    page.evaluate("ms => testClock.gap = ms", usual)


def by_keys(page, asked):
    keys = {
        "cut": ["ArrowLeft", "Enter"],
        "toss": ["1", "ArrowLeft", "Space", "Enter"],
        "play": ["ArrowRight", "Enter"],
        "hand over": ["s"],
    }
    typing(*keys.get(asked, ["Enter"]))(page, asked)


def typing(*keys):
    def press(page, _):
        for key in keys:
            page.keyboard.press(key)

    return press


def move(page, make=by_keys):
    """Answer the prompt, and wait for the next."""
    felt = page.wait_for_selector(ASKED, state="attached")
    asked, version = felt.evaluate("({dataset}) => [dataset.ask, dataset.version]")
    make(page, asked)
    same = f"[data-ask='{asked}'][data-version='{version}']"
    moved, nothing = page.locator(f"{ASKED}:not({same})"), page.locator(CLAIM_NOTHING)
    if asked == "claim":
        moved.or_(nothing).first.wait_for(state="attached")
        if nothing.count():
            nothing.click()
    moved.wait_for(state="attached")


def play_until(page, wanted, make=by_keys):
    while prompt(page) != wanted:
        assert page.evaluate(OUT_OF_SIGHT) == []
        move(page, make)


def what_is_shown(page):
    prompt(page)
    cards = page.locator(".felt .card:not(.back)").evaluate_all("c => c.map(c => c.ariaLabel)")
    return sorted(cards), page.text_content(".scores"), page.text_content(".side .log")
