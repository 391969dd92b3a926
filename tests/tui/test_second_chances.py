"""Taking a move back, and playing on from a position."""

from crib.api.play import open_home
from crib.features.practice.practice import Practice
from crib.notation.position import position_id
from crib.table.prompts import Ask
from crib.table.session import sign_in
from crib.tui import director
from crib.tui.practice_app import PracticeApp
from tests.tui.seat import Seat, advance, at, face, run_async, sit
from tests.windows import view_of


@run_async
async def test_a_take_back_asks_first_and_a_second_window_follows_it(ann, home, monkeypatch):
    monkeypatch.setattr(director, "POLL_SECONDS", 0.05)
    advance(ann, Ask.TOSS)
    with open_home(home) as other:
        async with sit(ann) as seat:
            await seat.turn()
            assert "Take back" not in seat.rows[-1]
            await seat.move()
            await seat.see("U Take back")
            await seat.press("u", "enter")
            assert seat.view.tossed
            async with sit(sign_in(other, "Ann")) as second:
                await second.see("You toss")
                await second.press("u", "down", "enter")
                for each in (second, seat):
                    await each.see("Choose two cards")
                    assert "assisted" in each.rows[0]
                    assert not any("You toss" in line.text for line in each.app.table.lines)
                    assert all(face(card) in each.felt[-5] for card in each.view.dealt)


@run_async
async def test_playing_on_from_the_scores_leads_back_to_the_unfinished_game(ann):
    left = advance(ann, Ask.PLAY)
    async with sit(ann) as seat:
        await seat.turn()
        await seat.press("n")
        await seat.click("from the scores")
        await seat.click("Mine")
        await seat.see("Type the scores")
        seat.type(*"121-3", "enter")
        await seat.see("The game is over at 121")
        await seat.press("ctrl+u")
        seat.type(*"118-117", "enter")
        await seat.see("● Ann 118   ■ Classic 117")
        await seat.finish()
        await seat.see("Press Enter for your unfinished game")
        await seat.press("enter")
        await seat.see("Press its number")
        assert seat.table.number == left.number
        assert not left.look().moved


@run_async
async def test_playing_on_from_an_id_and_from_a_review(ann, engine):
    game = advance(ann, at(Ask.TOSS, lambda view: view.deal_number == 2))
    first = next(move.game.dealt[0] for move in game.table.moves if move.game.deal_number)
    async with sit(ann) as seat:
        await seat.turn()
        await seat.press("v")
        await seat.see("N Mistake")
        while "P Play on" not in seat.text:
            await seat.press("right")
        await seat.press("p")
        await seat.see("Played on from a position")
        await seat.turn()
        assert (seat.table.number, seat.frame.hand) == (2, tuple(sorted(first)))
        await seat.press("n")
        await seat.click("from a position ID")
        await seat.see("Type or paste")
        seat.type(*position_id(view_of(game)), "enter")
        await seat.until(lambda: seat.table.number == 3 and seat.scene.draft)
        assert seat.frame.hand == tuple(sorted(view_of(game).hand))
    assert not game.look().moved


@run_async
async def test_playing_on_from_a_puzzle_with_no_game_behind_it(ann):
    view, practice = view_of(advance(ann, Ask.PLAY)), Practice(ann)
    app = PracticeApp(ann, practice, iter([practice.find(position_id(view))]))
    async with app.run_test(size=(80, 24)) as pilot:
        seat = Seat(app, pilot)
        await seat.click("Play on from here")
        assert (await seat.turn()).held == tuple(sorted(view.hand))
        assert seat.table.stored.setup.from_position
