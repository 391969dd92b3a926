"""The screens around the table."""

import pytest

from crib.api import reports
from crib.api.play import open_home
from crib.core.errors import CribError
from crib.features import REPORTS, Query
from crib.features.remarks import remark_book
from crib.storage.people import Person
from crib.table.people import last_player
from crib.table.prompts import Ask
from crib.table.session import Session
from crib.table.settings import MATCH, PACE, SCOUTING, SETTINGS, THEME
from crib.tui.menu import MENU
from tests.tui.seat import advance, at, run_async, sit
from tests.windows import until

MARKUP = "[b]x[/i] [@click"


@run_async
async def test_the_first_start_asks_a_name_and_keeps_it_as_text(home):
    with open_home(home) as opened:
        async with sit(Session(opened, Person(None))) as seat:
            await seat.see("What is your name?")
            seat.type(*"x" * 41, "enter")
            await seat.see("can be 40 characters long")
            await seat.press("ctrl+u")
            seat.type(*MARKUP, "enter")
            await seat.see("Whom will you play?")
            await seat.press("down", "enter")
            await seat.see(f"● {MARKUP} 0")
            await seat.see("Novice 0")
            for key in "cs":
                await seat.press(key)
                await seat.until(lambda: MARKUP in seat.text and "Esc Back" in seat.text)
                await seat.press("escape")
        assert last_player(opened.db) == MARKUP


@run_async
async def test_the_menu_and_help_list_every_screen(ann):
    async with sit(ann) as seat:
        await seat.turn()
        await seat.press("m")
        assert all(item.label in seat.text for item in MENU)
        await seat.press("question_mark")
        await seat.see("Take back your last move")
        assert all(item.label in seat.text for item in MENU if item.key.isalpha())
        await seat.press("end")
        await seat.see("quadruple")


@pytest.mark.exhaustive
@run_async
async def test_every_report_opens_from_the_menu(ann, engine):
    until(advance(ann, Ask.CUT, table="short"), Ask.OVER)
    ann.settings[MATCH] = "best of 3"
    game = advance(ann, at(Ask.TOSS, lambda view: view.deal_number == 2))
    async with sit(ann) as seat:
        await seat.turn()
        for name, listing in REPORTS.items():
            if name in ("rules", "nights", "shame", "habits"):  # Other reports lead to them.
                continue
            try:
                words = reports.report(ann, name, Query(game=game.number)).title
            except CribError as error:
                words = error.sentence[:60]
            await seat.press("m")
            await seat.click(listing.purpose)
            await seat.until(lambda: "One moment" not in seat.text and "Menu" not in seat.text)
            await seat.see(words)
            await seat.press("escape")


@run_async
async def test_a_reports_choices_and_buttons(ann):
    advance(ann, at(Ask.TOSS, lambda view: view.deal_number == 2))
    async with sit(ann) as seat:
        await seat.turn()
        await seat.press("f")
        await seat.click("Deal 1   C")
        await seat.see("Deal 1 is over")
        await seat.press("c")
        await seat.see(reports.report(ann, "chance").title)
        await seat.press("escape", "escape", "y")
        await seat.click("Turn scouting off")
        await seat.see("T Turn scouting on")
        assert ann.settings[SCOUTING] == "off"
        await seat.press("m")
        await seat.see("No, go back")
        await seat.press("down", "enter")
        await seat.see("The expert has forgotten")


@run_async
async def test_why_keeps_its_secrets_during_the_first_deal(ann):
    advance(ann, Ask.PLAY)
    async with sit(ann) as seat:
        await seat.turn()
        await seat.press("w")
        await seat.see("Ask once a deal is over")


@run_async
async def test_settings_are_changed_by_key_or_click_and_remembered(ann):
    async with sit(ann) as seat:
        await seat.press("s")
        assert all(label in seat.text for label in (*(s.label for s in SETTINGS), "Player"))
        await seat.click("brisk")
        assert ann.settings[PACE] == "brisk"
        await seat.press("left")
        assert ann.settings[PACE] == "steady"
        await seat.click("light")
        assert not seat.app.current_theme.dark
    assert ann.settings[THEME] == "light"
    async with sit(ann) as seat:
        assert not seat.app.current_theme.dark


@run_async
async def test_another_player_gets_another_game_and_the_first_is_kept(ann):
    anns = advance(ann, Ask.PLAY)
    async with sit(ann) as seat:
        await seat.turn()
        await seat.press("s", "end", "enter")
        await seat.click("Someone new")
        await seat.see("What is the name?")
        await seat.press(*"Bo", "enter", "escape")
        await seat.see("● Bo 0")
        assert (await seat.turn()).ask is Ask.CUT
    assert not anns.look().moved


@run_async
async def test_abandoning_asks_first(ann):
    game = advance(ann, Ask.PLAY)
    async with sit(ann) as seat:
        await seat.turn()
        await seat.press("a", "enter")
        assert not game.look().moved
        await seat.press("a", "down", "enter")
        await seat.see("You abandoned the game.")
        await seat.see("1 abandoned")


@pytest.mark.exhaustive
@run_async
async def test_the_remarks_manager(ann):
    book = remark_book(ann)
    first = book.list()[0]
    async with sit(ann) as seat:
        await seat.press("r", "d")
        assert book.get(first.id).removed
        await seat.press("r", "e", "!", "enter")
        assert (book.get(first.id).text, book.get(first.id).removed) == (f"{first.text}!", False)
        await seat.press("d", "r")
        assert (book.get(first.id).text, book.get(first.id).removed) == (f"{first.text}!", False)
        await seat.press("r")
        await seat.click("Use the original")
        assert book.get(first.id) == first
        await seat.press("a", "enter", "enter")
        await seat.see("cannot be blank")
        seat.type(*MARKUP, "enter")
        await seat.see(f"(yours) {MARKUP}")
        await seat.press("x", "enter")
        assert book.get("own-1")
        await seat.press("x")
        await seat.click("Delete it")
        assert all(remark.built_in for remark in book.list(removed=True))
        await seat.press("f")
        await seat.click("Rare")
        await seat.see("how often: rare")
        await seat.press("h")
        await seat.see("nobody has been skunked")


@run_async
async def test_a_remark_is_text_beside_the_log_and_does_not_stop_play(ann):
    book = remark_book(ann)
    book.set_frequency("often")
    with ann.db.transaction():
        for remark in book.list():
            book.remove(remark.id)
        for occasion in book.occasions():
            book.add(occasion.name, MARKUP)
    advance(ann, lambda game: game.look().frames[-1].remark)
    async with sit(ann) as seat:
        await seat.see(MARKUP)
        assert "Classic says" in seat.text
        await seat.move()
        await seat.press("l")
        assert MARKUP not in seat.text
