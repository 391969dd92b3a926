"""What the table says is said once, in whole sentences, and needs no command line."""

from hashlib import sha256

import pytest

from crib.api.play import open_home
from crib.api.reports import report
from crib.core.events import Pegged
from crib.core.rules import STANDARD
from crib.core.scoring import Item, Kind
from crib.table.narrator import Narrator
from crib.table.prompts import Ask
from crib.table.session import sign_in
from tests.windows import sit, until


@pytest.fixture
def opened(home):
    with open_home(home, seed=3) as found:
        yield found


def test_points_that_were_all_missed_are_not_pegged_as_zero():
    told = Narrator(STANDARD, 0, ("Ada", "Bob")).tell(Pegged(0, (Item(Kind.GO, (), 1),), 1))
    assert told == ("You peg nothing. There was the go for 1.",)


def test_a_shared_screen_names_the_player_and_tells_a_claim_once(opened):
    window = sit(opened, company=("Bob",), counting="muggins")
    prompt = until(window, lambda update: "turn" in update.prompt.instruction).prompt
    assert prompt.instruction == f"{prompt.name}, your turn: play a card."
    update = until(window, lambda u: u.prompt.ask is Ask.CALL and u.frames[-1].show)
    assert " ".join((*update.frames[-1].said, update.prompt.instruction)).count("claim") == 1


@pytest.mark.parametrize(("table", "line"), [("standard", 90), ("short", 30)])
def test_the_first_deals_last_lesson_explains_a_skunk(opened, table, line):
    window = sit(opened, opponent="classic", table=table)
    update = until(window, lambda update: update.frames and update.frames[-1].deal_over)
    assert f"{line} or less is skunked" in update.prompt.lesson


def test_the_fair_deal_report_gives_a_line_to_hash_and_no_command(opened):
    until(sit(opened, opponent="classic"), lambda u: u.frames and u.frames[-1].deal_over)
    found = report(sign_in(opened, "Ada"), "fair")
    texts = [getattr(block, "text", "") for block in found.blocks]
    assert not any("command" in text for text in texts)
    at = next(at for at, text in enumerate(texts) if "calculator" in text)
    assert sha256("".join(texts[at + 1 : at + 4]).encode()).hexdigest() in texts
