"""Games at the table, by keys and by mouse."""

import asyncio

from crib.core.events import CountEnded, Played, SaidGo, Showed
from crib.live.game import Prompt
from crib.live.settings import CUTS, PACE, PACES
from crib.narration.counting import cadence
from crib.tui import app
from crib.tui.cards import with_pips
from crib.tui.felt import Felt
from tests.tui.seat import advance, at, run_async, sit


def felt(seat):
    return ["".join(letter for letter, _ in row) for row in seat.app.query_one(Felt).canvas.rows]


def face(card):
    return with_pips(str(card))


@run_async
async def test_a_whole_game_by_keys_ends_with_the_career_and_another_game(session):
    async with sit(session) as seat:
        while await seat.move() is not Prompt.OVER:
            pass
        first = seat.game
        assert max(first.view.scores) == 121
        assert not first.assisted
        await seat.see("1 played")
        assert first.log.entries[-1].lines[0] in seat.text
        await seat.press("enter")
        await seat.see("Cut for the deal")
        assert seat.game.number == first.number + 1


@run_async
async def test_the_last_of_some_games_waits_for_its_result_to_be_seen(session):
    game = advance(session, lambda game: max(game.view.scores) >= 112)
    async with sit(session, games=1) as seat:
        while (await seat.turn()).prompt is not Prompt.OVER:
            await seat.move()
        game.refresh()
        assert game.log.entries[-1].lines[0] in "".join(felt(seat))
        assert seat.app.return_value is None
        seat.type("enter")
        await seat.until(lambda: seat.app.return_value)


@run_async
async def test_a_deal_by_mouse(session):
    async def click_card(card):
        area = seat.app.query_one(Felt).region
        y, row = [(y, row) for y, row in enumerate(felt(seat)) if face(card) in row][-1]
        await seat.pilot.click(offset=(area.x + row.index(face(card)), area.y + y))

    async with sit(session, (120, 40)) as seat:
        while not (turn := await seat.turn(), seat.game.log.deals)[1]:
            if turn.prompt is Prompt.CUT:
                await seat.click("││││")
            elif turn.prompt is Prompt.TOSS:
                tossed = seat.scene.deal.hand[2:4]
                for card in tossed:
                    await click_card(card)
                await seat.click("Enter Toss")
            elif turn.prompt is Prompt.PLAY:
                await click_card(turn.playable[0])
            else:
                await seat.click("Starter ")
            await seat.until(lambda: seat.scene.turn is not turn)
        assert seat.game.log.deals[0].tosses[seat.game.view.seat] == tossed


@run_async
async def test_the_pack_is_cut_where_the_player_chooses(session, monkeypatch):
    cuts = []
    async with sit(session) as seat:
        await seat.see("card 26 of 52")
        cut = seat.game.cut
        monkeypatch.setattr(seat.game, "cut", lambda at: cuts.append(at) or cut(at))
        await seat.press("left", "left", "right", "enter")
        await seat.until(lambda: cuts)
    assert cuts == [25]


@run_async
async def test_automatic_cuts_are_not_asked_for(session):
    session.settings[CUTS] = "automatic"
    async with sit(session) as seat:
        asked = {await seat.move() for _ in range(18)}
    assert asked == {Prompt.TOSS, Prompt.PLAY, Prompt.GO_ON}


@run_async
async def test_cards_keep_their_places_and_the_essentials_stay_in_sight(session):
    game = advance(session, at(Prompt.TOSS))
    hand = sorted(game.view.hand)
    async with sit(session) as seat:
        await seat.turn()
        places = [felt(seat)[-5].index(face(card)) for card in hand]
        assert places == sorted(places)
        while (turn := await seat.turn()).prompt is not Prompt.GO_ON:
            view = seat.game.view
            for card in view.hand:
                assert felt(seat)[-5].index(face(card)) == places[hand.index(card)]
            if turn.prompt is Prompt.PLAY:
                assert f"Count {view.total}" in "".join(felt(seat))
                assert face(view.starter) in "".join(row[:9] for row in felt(seat))
                await seat.see(f"Ann {view.scores[0]}   ■ Classic {view.scores[1]}")
                assert f"{game.narrator.whose(view.dealer)} crib" in seat.rows[0]
            await seat.move()


@run_async
async def test_the_computers_cards_are_hidden_until_the_deal_is_over(session):
    advance(session, at(Prompt.TOSS))
    screens = []
    async with sit(session) as seat:
        while not (await seat.turn(), seat.game.log.deals)[1]:
            screens.append(seat.text + "".join(felt(seat)))
            await seat.move()
        (deal,) = seat.game.log.deals
        assert not any(face(card) in screens[0] for card in deal.dealt[1])
        assert not any(face(card) in text for card in deal.tosses[1] for text in screens)
        assert all(face(card) in "".join(felt(seat)) for card in deal.dealt[0] + deal.dealt[1])
        await seat.press("w")
        await seat.see(with_pips(seat.game.log.why(1)[0].heading))


@run_async
async def test_a_toss_is_taken_whole_and_can_be_unmarked(session):
    hand = sorted(advance(session, at(Prompt.TOSS)).view.hand)
    async with sit(session) as seat:
        await seat.turn()
        await seat.press("1", "enter", "9", "x", "2", "3")
        await seat.see("takes only 2")
        assert not seat.game.view.tossed
        await seat.press("1", "left", "space", "enter")
        await seat.until(lambda: seat.game.view.tossed)
        assert sorted(seat.game.view.tossed) == [hand[1], hand[5]]


@run_async
async def test_a_card_that_does_not_fit_is_refused(session):
    def blocked(game):
        return game.prompt is Prompt.PLAY and game.view.playable != game.view.hand

    game = advance(session, blocked)
    card = next(card for card in game.view.hand if card not in game.view.playable)
    async with sit(session) as seat:
        await seat.turn()
        await seat.press(seat.key_of(card))
        await seat.see(f"{face(card)} does not fit")
        assert seat.game.moves == game.moves


@run_async
async def test_enter_pressed_twice_quickly_is_one_action(session, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(app, "DOUBLE_PRESS_SECONDS", 0.35)
    monkeypatch.setattr(app, "monotonic", lambda: now[0])
    game = advance(session, at(Prompt.GO_ON))
    async with sit(session) as seat:
        await seat.move()
        await seat.turn()
        now[0] = 0.2
        await seat.press("enter")
        assert seat.game.moves == game.moves + 1
        now[0] = 1.0
        await seat.move()
        await seat.until(lambda: seat.game.moves == game.moves + 2)


@run_async
async def test_a_double_click_is_one_action(session):
    game = advance(session, at(Prompt.GO_ON))
    async with sit(session) as seat:
        await seat.click("Enter Go on", times=2)
        await seat.turn()
        assert seat.game.moves == game.moves + 1


def record_frames(seat, monkeypatch, look):
    frames, draw = [], seat.app.table.draw
    monkeypatch.setattr(seat.app.table, "draw", lambda s: draw(s) or frames.append(look(s)))
    return frames


@run_async
async def test_a_go_and_the_last_card_are_seen_before_the_count_ends(session, monkeypatch):
    def look(scene):
        # The computer may still be moving when the app closes and the felt is taken down.
        return (
            (scene.entries[-1].event, "\n".join(felt(seat))) if seat.app.query(Felt) else (None, "")
        )

    advance(session, at(Prompt.PLAY))
    async with sit(session) as seat:
        frames = record_frames(seat, monkeypatch, look)
        while not any(isinstance(event, SaidGo) for event, _ in frames):
            await seat.move()
        while not any(isinstance(event, CountEnded) for event, _ in frames):
            await seat.move()
    for event, table in frames:
        if isinstance(event, Played):
            assert face(event.card) in table
            assert f"Count {event.count}" in table
        elif isinstance(event, SaidGo):
            assert "You say go" in table or " Go " in table


@run_async
async def test_the_show_lights_each_combination_and_then_pegs(session, monkeypatch):
    advance(session, at(Prompt.GO_ON))
    async with sit(session) as seat:
        await seat.turn()
        before = seat.scene.scores
        frames = record_frames(seat, monkeypatch, lambda s: (s.beat, s.lit, s.scores))
        await seat.move()
        await seat.turn()
        show = seat.scene.deal.shows[-1]
        counted = [(lit, scores) for beat, lit, scores in frames if beat and lit]
        assert len(counted) > 1
        assert counted == [(beat.cards, before) for beat in cadence(show.items)]
        assert sum(seat.scene.scores) == sum(before) + show.points


@run_async
async def test_a_key_hurries_the_count_which_then_waits(session, monkeypatch):
    monkeypatch.setitem(PACES, "slow", 600)
    session.settings[PACE] = "slow"
    game = advance(session, at(Prompt.GO_ON))
    async with sit(session) as seat:
        await seat.move()
        await seat.until(lambda: seat.scene.beat)
        await seat.press("enter")
        await seat.turn()
        await asyncio.sleep(0.1)
        assert seat.game.moves == game.moves + 1


@run_async
async def test_resuming_in_the_show_lays_out_that_hand_and_counts_nothing_twice(session):
    game = advance(session, lambda g: g.view.deal_number == 3 and g.prompt is Prompt.GO_ON)
    show = game.log.entries[-1].event
    assert isinstance(show, Showed)
    async with sit(session) as seat:
        await seat.turn()
        assert (seat.scene.scores, seat.scene.back_pegs) == (game.view.scores, game.view.back_pegs)
        assert seat.game.moves == game.moves
        labels, _, faces = felt(seat)[3:6]
        starter, hand = faces.split("┆")
        assert labels.split()[0] == "Starter"
        assert face(show.starter) in starter
        assert all(face(card) in hand for card in show.cards)
        await seat.press("l")
        await seat.see("Deal 3.")
        await seat.press("home")
        await seat.see("Deal 1.")


@run_async
async def test_a_hint_asks_before_it_marks_the_game(session, engine):
    advance(session, at(Prompt.TOSS))
    async with sit(session) as seat:
        turn = await seat.turn()
        await seat.press("h")
        await seat.see("marks this game as assisted")
        await seat.press("enter")
        assert not seat.game.assisted
        await seat.press("H")
        await seat.click("Show the hint")
        await seat.see("counts as assisted")
        assert seat.game.assisted
        assert turn.marked == seat.game.hint().cards
