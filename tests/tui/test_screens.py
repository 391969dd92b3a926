"""The screens around the table."""

from crib.live.game import Prompt
from crib.live.session import Session
from crib.live.settings import PACE, SETTINGS, THEME
from crib.tui.menu import MENU
from tests.tui.seat import advance, at, run_async, sit

MARKUP = "[b]x[/i] [@click"


@run_async
async def test_the_first_start_asks_a_name_and_keeps_it_as_text(home):
    with Session(home) as session:
        async with sit(session) as seat:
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
                await seat.until(lambda: MARKUP in "".join(seat.rows[1:]))
                await seat.press("escape")
        assert session.player == MARKUP


@run_async
async def test_the_menu_and_help_list_every_screen(session):
    async with sit(session) as seat:
        await seat.turn()
        for key in ("m", "question_mark"):
            await seat.press(key)
            assert all(item.label in seat.text for item in MENU)
        await seat.press("end")
        await seat.see("quadruple")


@run_async
async def test_why_keeps_its_secrets_during_the_first_deal(session):
    advance(session, at(Prompt.PLAY))
    async with sit(session) as seat:
        await seat.turn()
        await seat.press("w")
        await seat.see("Ask when this deal")


@run_async
async def test_settings_are_changed_by_key_or_click_and_remembered(session):
    async with sit(session) as seat:
        await seat.press("s")
        assert all(label in seat.text for label in (*(s.label for s in SETTINGS), "Player"))
        await seat.click("brisk")
        assert session.settings[PACE] == "brisk"
        await seat.press("left")
        assert session.settings[PACE] == "steady"
        await seat.click("light")
        assert not seat.app.current_theme.dark
    assert session.settings[THEME] == "light"
    async with sit(session) as seat:
        assert not seat.app.current_theme.dark


@run_async
async def test_another_player_gets_another_game_and_the_first_is_kept(session):
    anns = advance(session, at(Prompt.PLAY))
    async with sit(session) as seat:
        await seat.turn()
        await seat.press("s", "end", "enter")
        await seat.click("Someone new")
        await seat.see("What is your name?")
        await seat.press(*"Bo", "enter", "escape")
        await seat.see("● Bo 0")
        assert (await seat.turn()).prompt is Prompt.CUT
    session.choose_player("Ann")
    assert session.open_game().moves == anns.moves


@run_async
async def test_abandoning_asks_first(session):
    game = advance(session, at(Prompt.PLAY))
    async with sit(session) as seat:
        await seat.turn()
        await seat.press("a", "enter")
        assert not game.refresh()
        await seat.press("a", "down", "enter")
        await seat.see("You abandoned the game.")
        assert "1 abandoned" in seat.text


@run_async
async def test_the_remarks_manager(session):
    book = session.remarks
    first = book.list()[0]
    async with sit(session) as seat:
        await seat.press("r", "d")
        assert book.get(first.id).removed
        await seat.press("r", "e", "!", "enter")
        assert (book.get(first.id).text, book.get(first.id).removed) == (f"{first.text}!", False)
        await seat.press("r")
        assert book.get(first.id) == first
        await seat.press("a", "enter", "enter")
        await seat.see("cannot be blank")
        seat.type(*MARKUP, "enter")
        await seat.see(f"(yours) {MARKUP}")
        await seat.press("f")
        await seat.click("Rare")
        await seat.see("how often: rare")
        await seat.press("h")
        await seat.see("nobody has been skunked")


@run_async
async def test_a_remark_is_text_beside_the_log_and_does_not_stop_play(session):
    book = session.remarks
    book.set_frequency("often")
    with session.db.transaction():
        for remark in book.list():
            book.remove(remark.id)
        for occasion in book.occasions():
            book.add(occasion.name, MARKUP)
    advance(session, lambda game: game.log.entries and game.log.entries[-1].remark)
    async with sit(session) as seat:
        await seat.see(MARKUP)
        assert "Classic says" in seat.text
        await seat.move()
        await seat.press("l")
        assert MARKUP not in seat.text
