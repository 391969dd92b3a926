"""Counting your own points, and calling muggins."""

from crib.core.events import Checked
from crib.core.scoring import Kind
from crib.live.game import Prompt
from crib.live.settings import COUNTING, OPPONENT
from crib.tui.cards import with_pips
from tests.tui.seat import advance, run_async, sit


def due(prompt, test):
    return lambda game: game.prompt is prompt and test(game.view.reckoning)


def a_good_hand(reckoning):
    return reckoning.starter and len(reckoning.items) > 1


async def checked(seat, game):
    def news():
        entries = seat.scene.entries[len(game.log.entries) :]
        return next((e.event for e in entries if isinstance(e.event, Checked)), None)

    return await seat.until(news)


@run_async
async def test_a_typed_total_is_claimed_and_nothing_gives_it_away(session):
    session.settings[COUNTING] = "muggins"
    game = advance(session, due(Prompt.CLAIM, a_good_hand))
    worth = game.view.reckoning.worth
    async with sit(session) as seat:
        await seat.see("Enter claims nothing")
        assert not any(f"{worth} points" in row[:50] for row in seat.rows)
        await seat.press("4", "4")
        await seat.see("from 0 to 29")
        await seat.press("backspace", *str(worth), "enter")
        assert (await checked(seat, game)).claimed == worth
        await seat.see("That is right.")


@run_async
async def test_combinations_are_picked_by_key_or_click_and_the_rest_is_shown(session):
    session.settings[COUNTING] = "gentle"
    game = advance(session, due(Prompt.CLAIM, a_good_hand))
    first = game.view.reckoning.items[0]
    async with sit(session) as seat:
        turn = await seat.turn()
        await seat.press("tab", *(str(turn.laid_out.index(c) + 1) for c in first.cards), "enter")
        await seat.see(f"That makes {first.points}.")
        for card in first.cards:
            face = with_pips(str(card))
            y, row = next((y, r) for y, r in enumerate(seat.rows) if "┆" in r and face in r[:50])
            await seat.pilot.click(offset=(row.index(face), y))
        await seat.click("Count these")
        await seat.see("counted that already")
        await seat.press("enter")
        assert (await checked(seat, game)).claimed == first.points
        await seat.see("The last claim")
        assert any(line.startswith("Not picked") for line in seat.scene.slip)


@run_async
async def test_a_score_in_the_play_is_clicked(session):
    session.settings[COUNTING] = "muggins"
    fifteen = due(
        Prompt.CLAIM, lambda r: not r.starter and [i.kind for i in r.items] == [Kind.FIFTEEN]
    )
    game = advance(session, lambda g: fifteen(g) or g.prompt is Prompt.OVER)
    async with sit(session) as seat:
        await seat.click("Run ]")
        await seat.see("It costs nothing")
        await seat.click("Fifteen]")
        await seat.click("Claim 2")
        assert (await checked(seat, game)).claimed == 2


@run_async
async def test_muggins_is_called_on_the_novice(session):
    session.settings[OPPONENT], session.settings[COUNTING] = "novice", "muggins"
    game = advance(session, due(Prompt.CALL, lambda reckoning: reckoning.missed))
    missed = game.view.reckoning.missed
    async with sit(session) as seat:
        await seat.see("Muggins? Type")
        await seat.press(*str(missed), "enter")
        assert (await checked(seat, game)).called == missed
        await seat.until(lambda: seat.scene.scores[0] == game.view.scores[0] + missed)
