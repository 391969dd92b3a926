import pytest

from crib.core.match import Length
from crib.table.prompts import Ask
from tests import windows
from tests.walking import walk

# Selenium's WebKit driver uses a part of Selenium that is deprecated.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")


def begin(visitor, opponent=None):
    visitor.arrive()
    visitor.fill("Your name", "Zoë")
    visitor.picture("welcome")
    if opponent:
        visitor.open(f"#/new?opponent={opponent}&name=Zoë")
    visitor.repeat(lambda: visitor.press("Start the game" if opponent else "Play"), visitor.prompt)
    assert "Zoë" in visitor.text(".scores")


def test_a_deal(visitor):
    begin(visitor)
    while "Deal 2" not in visitor.text(".scores"):
        visitor.picture(visitor.move())


@pytest.mark.timeout(900)
def test_a_whole_game(visitor):
    begin(visitor)
    while visitor.move() != "over":
        pass
    visitor.wait(lambda: "121" in visitor.text("dialog[open]"))
    visitor.picture("result")


@pytest.mark.timeout(900)
@pytest.mark.parametrize("whole", [False, True], ids=["a_deal", "whole_game"])
def test_the_site_plays_on_and_reviews_with_its_host_gone(traveller, site, whole):
    begin(traveller, "expert")
    traveller.move()
    site.stop()
    traveller.browser.get("about:blank")
    traveller.arrive()
    traveller.wait(lambda: traveller.all("a[href='#/game/1']"))[0].click()
    while traveller.move() != "over" and (whole or "Deal 2" not in traveller.text(".scores")):
        pass
    traveller.picture("site")
    traveller.open("#/games/1/review")
    traveller.wait(lambda: "Luck and skill" in traveller.text("#pages"))


def test_every_page(visitor, opened):
    def visit(address):
        links = visitor.open(address)
        visitor.picture(address)
        return links

    windows.until(windows.sit(opened, opponent="club", match=Length(3)), Ask.OVER)
    visitor.arrive()
    visitor.text("h1")
    reached = walk(visit)
    assert {"#/games/N/review", "#/practice", "#/report/career", "#/settings"} <= set(reached)


@pytest.mark.parametrize(
    ("owner", "lacking"), [("HTMLDialogElement.prototype", "showModal"), ("window", "scrollTo")]
)
def test_a_browser_that_lacks_something_is_noticed(visitor, browser, owner, lacking):
    visitor.arrive()
    visitor.text("h1")
    browser.execute_script(f"{owner}.{lacking} = undefined")
    with pytest.raises(AssertionError, match=lacking):
        visitor.open("#/remarks")
        visitor.repeat(lambda: visitor.press("Restore all"), lambda: visitor.all("dialog[open]"))
