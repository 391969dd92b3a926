from crib.live.game import Prompt
from crib.live.settings import TUTOR
from tests.tui.seat import advance, at, run_async, sit


@run_async
async def test_the_tutor_offers_another_try_or_the_move_anyway(session, engine):
    session.settings[TUTOR] = "on"
    worst = engine.tosses(advance(session, at(Prompt.TOSS)).view)[-1].cards
    async with sit(session) as seat:
        for answer in ("Try again", "Make that move anyway"):
            await seat.turn()
            assert not seat.game.view.tossed
            await seat.press(*map(seat.key_of, worst), "enter")
            await seat.click(answer)
        await seat.until(lambda: seat.game.view.tossed)
        assert seat.game.assisted


@run_async
async def test_the_analyser_asks_before_it_ranks_the_hand_in_play(session, engine):
    hand = "".join(card.code for card in advance(session, at(Prompt.TOSS)).view.hand)
    async with sit(session) as seat:
        await seat.turn()
        await seat.press("t")
        seat.type(*"55jq29", "enter")
        await seat.see("Best starters")
        assert not seat.game.assisted
        seat.type(*hand, "enter")
        await seat.click("Rank it")
        await seat.until(lambda: seat.game.assisted)
