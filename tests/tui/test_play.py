"""Games at the table, by keys and by mouse."""

from crib.api import play
from crib.api.leaving import closing_lines
from crib.core.events import Showed
from crib.storage.moves import events_of
from crib.table.prompts import Ask
from crib.table.settings import CUTS, PACE, PACES
from crib.text.counting import cadence
from crib.tui.felt import Felt
from tests.tui.seat import advance, at, face, run_async, sit
from tests.windows import view_of


@run_async
async def test_a_whole_game_by_keys_ends_with_the_career_and_another_game(ann):
    async with sit(ann) as seat:
        while await seat.move() is not Ask.OVER:
            pass
        first = seat.table
        assert max(first.game.scores) == 121
        assert not first.stored.assisted
        await seat.see("1 played")
        assert closing_lines(ann, first.number)[0] in seat.text
        await seat.press("enter")
        await seat.see("Cut for the deal")
        assert seat.table.number == first.number + 1


@run_async
async def test_the_last_of_some_games_waits_for_its_result_to_be_seen(ann):
    advance(ann, lambda game: max(view_of(game).scores) >= 112)
    async with sit(ann, games=1) as seat:
        while (await seat.turn()).ask is not Ask.OVER:
            await seat.move()
        assert "121 to" in "".join(seat.felt)
        assert seat.app.return_value is None
        seat.type("enter")
        await seat.until(lambda: seat.app.return_value)


@run_async
async def test_a_deal_by_mouse(ann):
    async def click_card(card):
        area = seat.app.query_one(Felt).region
        y, row = [(y, row) for y, row in enumerate(seat.felt) if face(card) in row][-1]
        await seat.pilot.click(offset=(area.x + row.index(face(card)), area.y + y))

    async with sit(ann, (120, 40)) as seat:
        while not (turn := await seat.turn(), seat.frame.deal_over)[1]:
            if turn.ask is Ask.CUT:
                await seat.click("││││")
            elif turn.ask is Ask.TOSS:
                tossed = seat.frame.hand[2:4]
                for card in tossed:
                    await click_card(card)
                await seat.click("Enter Toss")
            elif turn.ask is Ask.PLAY:
                await click_card(turn.prompt.playable[0])
            else:
                await seat.click("Starter ")
            await seat.until(lambda: seat.scene.draft is not turn)
        assert seat.view.tossed == tossed


@run_async
async def test_the_pack_is_cut_where_the_player_chooses(ann, monkeypatch):
    cuts = []
    async with sit(ann) as seat:
        await seat.see("card 26 of 52")
        answer = play.answer
        monkeypatch.setattr(play, "answer", lambda w, a: cuts.append(a.cut) or answer(w, a))
        await seat.press("left", "left", "right", "enter")
        await seat.until(lambda: cuts)
    assert cuts == [25]


@run_async
async def test_automatic_cuts_are_not_asked_for(ann):
    ann.settings[CUTS] = "automatic"
    async with sit(ann) as seat:
        asked = {await seat.move() for _ in range(18)}
    assert asked == {Ask.TOSS, Ask.PLAY, Ask.GO_ON}


@run_async
async def test_cards_keep_their_places_and_the_essentials_stay_in_sight(ann):
    game = advance(ann, Ask.TOSS)
    hand = sorted(view_of(game).hand)
    async with sit(ann) as seat:
        await seat.turn()
        places = [seat.felt[-5].index(face(card)) for card in hand]
        assert places == sorted(places)
        while (turn := await seat.turn()).ask is not Ask.GO_ON:
            view = seat.view
            for card in view.hand:
                assert seat.felt[-5].index(face(card)) == places[hand.index(card)]
            if turn.ask is Ask.PLAY:
                assert f"Count {view.total}" in "".join(seat.felt)
                assert face(view.starter) in "".join(row[:9] for row in seat.felt)
                await seat.see(f"Ann {view.scores[0]}   ■ Classic {view.scores[1]}")
                assert f"{seat.scene.narrator.whose(view.dealer)} crib" in seat.rows[0]
            await seat.move()


@run_async
async def test_the_computers_cards_are_hidden_until_the_deal_is_over(ann):
    advance(ann, Ask.TOSS)
    screens = []
    async with sit(ann) as seat:
        while not (await seat.turn(), seat.frame.deal_over)[1]:
            screens.append(seat.text + "".join(seat.felt))
            await seat.move()
        deal = seat.table.game
        assert not any(face(card) in screens[0] for card in deal.dealt[1])
        assert not any(face(card) in text for card in deal.tosses[1] for text in screens)
        assert all(face(card) in "".join(seat.felt) for card in deal.dealt[0] + deal.dealt[1])
        await seat.press("w")
        await seat.see("Classic kept")


@run_async
async def test_a_toss_is_taken_whole_and_can_be_unmarked(ann):
    hand = sorted(view_of(advance(ann, Ask.TOSS)).hand)
    async with sit(ann) as seat:
        await seat.turn()
        await seat.press("1", "enter", "9", "x", "2", "3")
        await seat.see("takes only 2")
        assert not seat.view.tossed
        await seat.press("1", "left", "space", "enter")
        await seat.until(lambda: seat.view.tossed)
        assert sorted(seat.view.tossed) == [hand[1], hand[5]]


@run_async
async def test_a_card_that_does_not_fit_is_refused(ann):
    game = advance(ann, at(Ask.PLAY, lambda view: len(view.playable) < len(view.hand)))
    card = next(card for card in view_of(game).hand if card not in view_of(game).playable)
    async with sit(ann) as seat:
        await seat.turn()
        await seat.press(seat.key_of(card))
        await seat.see("That card does not fit")
        assert seat.table.stored.version == game.version


def record_frames(seat, monkeypatch):
    """Each frame as it is drawn, with the felt."""
    frames, draw = [], seat.app.table.draw

    def record(scene=None):
        draw(scene)
        # The computer may still be moving when the app closes and the felt is taken down.
        if scene and not scene.draft and seat.app.query(Felt):
            frames.append((scene.frame, "\n".join(seat.felt)))

    monkeypatch.setattr(seat.app.table, "draw", record)
    return frames


@run_async
async def test_a_go_and_the_last_card_are_seen_before_the_count_ends(ann, monkeypatch):
    advance(ann, Ask.PLAY)
    async with sit(ann) as seat:
        frames = record_frames(seat, monkeypatch)
        while not any(frame.gone for frame, _ in frames):
            await seat.move()
        while not any(frame.count_ended for frame, _ in frames):
            await seat.move()
    for frame, felt in frames:
        if frame.pile and not frame.count_ended and not frame.show:
            assert face(frame.pile[-1][1]) in felt
            assert f"Count {frame.total}" in felt
            assert bool(frame.gone) == ("You say go" in felt or " Go " in felt)


@run_async
async def test_the_show_lights_each_combination_and_then_pegs(ann, monkeypatch):
    game = advance(ann, Ask.GO_ON)
    async with sit(ann) as seat:
        await seat.turn()
        before, frames = seat.frame.scores, record_frames(seat, monkeypatch)
        await seat.move()
        await seat.turn()
        show = next(e for e in events_of(game.table.moves)[::-1] if isinstance(e, Showed))
        counted = [(frame.lit, frame.scores) for frame, _ in frames if frame.lit]
        assert len(counted) > 1
        assert counted == [(beat.cards, before) for beat in cadence(show.items)]
        assert sum(seat.frame.scores) == sum(before) + show.points


@run_async
async def test_a_key_hurries_the_count_which_then_waits(ann, monkeypatch):
    monkeypatch.setitem(PACES, "slow", 600)
    ann.settings[PACE] = "slow"
    game = advance(ann, Ask.GO_ON)
    async with sit(ann) as seat:
        await seat.move()
        await seat.until(lambda: seat.scene.counting_aloud)
        await seat.press("enter")
        await seat.turn()
        assert seat.table.stored.version == game.version + 1


@run_async
async def test_resuming_in_the_show_lays_out_that_hand_and_counts_nothing_twice(ann):
    game = advance(ann, at(Ask.GO_ON, lambda view: view.deal_number == 3))
    show = events_of(game.table.moves)[-1]
    assert isinstance(show, Showed)
    async with sit(ann) as seat:
        await seat.turn()
        assert (seat.frame.scores, seat.frame.back_pegs) == (
            view_of(game).scores,
            view_of(game).back_pegs,
        )
        assert seat.table.stored.version == game.version
        labels, _, faces = seat.felt[3:6]
        starter, hand = faces.split("┆")
        assert labels.split()[0] == "Starter"
        assert face(show.starter) in starter
        assert all(face(card) in hand for card in show.cards)
        await seat.press("l")
        await seat.see("Deal 3.")
        await seat.press("home")
        await seat.see("Deal 1.")


@run_async
async def test_a_hint_asks_before_it_marks_the_game(ann, engine):
    advance(ann, Ask.TOSS)
    async with sit(ann) as seat:
        turn = await seat.turn()
        await seat.press("h")
        await seat.see("marks this game as assisted")
        await seat.press("enter")
        assert not seat.table.stored.assisted
        await seat.press("H")
        await seat.click("Show the hint")
        await seat.see("counts as assisted")
        assert seat.table.stored.assisted
        assert turn.marked == play.hint(seat.app.table.window).answer.cards
        await seat.press("h")
        await seat.see("Asking makes no move.")
        await seat.press("down", "enter")
        await seat.see("points")
        assert "Asking makes no move." not in seat.text
        await seat.press("escape")
        assert await seat.turn() is turn
