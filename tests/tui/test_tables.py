"""The other tables, matches and duplicates."""

import pytest

from crib.core.rules import TABLES
from crib.live.game import Prompt
from crib.live.settings import COUNTING, CUTS, MATCH, TABLE, TUTOR
from crib.narration.rules import TABLE_LINES
from crib.tui.cards import with_pips
from tests.tui.seat import advance, at, run_async, sit


def felt(seat):
    return "\n".join("".join(c for c, _ in row) for row in seat.app.table._felt.canvas.rows)


def nearly_over(game):
    return game.prompt is Prompt.GO_ON and max(game.view.scores) >= game.view.rules.target - 12


async def finish(seat):
    while await seat.move() is not Prompt.OVER:
        pass
    await seat.see("Play on")


@pytest.mark.parametrize("table", list(TABLES)[1:])
@run_async
async def test_a_whole_game_by_keys(session, table):
    session.settings[TABLE], session.settings[CUTS] = table, "automatic"
    async with sit(session) as seat:
        while (turn := await seat.turn()).prompt is not Prompt.OVER:
            view, deal = seat.game.view, seat.scene.deal
            assert (seat.scene.scores, tuple(deal.held)) == (view.scores, view.held)
            if turn.prompt is Prompt.GO_ON and deal.face_up:
                hands = map(deal.face_up.kept, range(view.rules.seats))
                assert all(with_pips(str(card)) in felt(seat) for card in sum(hands, ()))
            await seat.move()
        assert max(seat.game.view.scores) == TABLES[table].target
        await finish(seat)
        await seat.see("1 played")
        await seat.see("--challenge")


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ("three", ["● Ann", "■ West", "▲ East", "△"]),
        ("partners", ["● Ann & Partner", "■ West & East", "● Partner", "■ East"]),
        ("lowball", ["The first to 121 loses"]),
        ("short", ["30 skunk", "61"]),
    ],
)
@run_async
async def test_a_table_says_who_plays_and_for_what(session, table, words):
    session.settings[TABLE] = table
    advance(session, at(Prompt.PLAY))
    async with sit(session) as seat:
        for word in words:
            await seat.see(word)


@run_async
async def test_help_has_the_tables_rules_and_the_coach_declines(session):
    session.settings[TABLE], session.settings[TUTOR] = "lowball", "on"
    advance(session, at(Prompt.TOSS))
    async with sit(session, (80, 50)) as seat:
        await seat.move()
        await seat.see("The tutor knows only")
        await seat.press("question_mark")
        await seat.see("Score as little as you can")
        await seat.press("escape", "t")
        await seat.see("The analyser needs the expert's engine")


@run_async
async def test_a_refused_setting_springs_back_and_a_new_table_starts_at_once(session):
    async with sit(session) as seat:
        await seat.turn()
        await seat.press("s")
        await seat.click("lowball")
        await seat.see(TABLE_LINES["lowball"])
        assert any("standard" in row and "● lowball" in row for row in seat.rows)
        await seat.click("muggins")
        await seat.see("Muggins cannot be played at lowball")
        assert "● auto" in seat.text
        assert session.settings[COUNTING] == "auto"
        await seat.press("n")
        await seat.click("Abandon it and start")
        await seat.see("The first to 121 loses")


@run_async
async def test_a_match_has_a_scorecard_and_is_mentioned_on_abandoning(session):
    session.settings[TABLE], session.settings[MATCH] = "short", "best of 3"
    advance(session, nearly_over)
    async with sit(session) as seat:
        await finish(seat)
        await seat.see("Best of 3: Ann against classic")
        await seat.see("Press Enter for game 2 of the match.")
        await seat.press("enter")
        await seat.see("Best of 3, game 2.")
        await seat.press("g")
        await seat.see("Game 2: in play")
        await seat.press("escape", "c", "right", "right")
        await seat.see("Career for Ann against classic at the short table")
        await seat.press("escape", "a")
        await seat.see("gives up the match")


@run_async
async def test_a_duplicate_is_compared_and_a_code_deals_the_same_cards(session):
    session.settings[TABLE] = "five-card"
    original = advance(session, nearly_over)
    dealt = original.log.deals[0].dealt
    async with sit(session) as seat:
        await finish(seat)
        await seat.press("d")
        await seat.see("A duplicate")
        assert (await seat.turn(), seat.scene.deal.hand)[1] == tuple(sorted(dealt[1]))
        await finish(seat)
        await seat.see("Spread over both games")
        await seat.press("n")
        await seat.click("Type a friend's code")
        await seat.see("Type or paste")
        seat.type(*"nonsense", "enter")
        await seat.until(lambda: seat.app.screen.query_one("#refusal").content)
        await seat.press("ctrl+u")
        seat.type(*session.matches.challenge(original.number).lines[-1], "enter")
        await seat.see("A challenge: you have")
        assert (await seat.turn(), seat.scene.deal.hand)[1] == tuple(sorted(dealt[0]))
