"""The other tables, matches and duplicates."""

import pytest

from crib.api import reports
from crib.core.rules import TABLES
from crib.features import Query
from crib.table.prompts import Ask
from crib.table.settings import COUNTING, CUTS, MATCH, TABLE
from tests.tui.seat import advance, at, face, run_async, sit

nearly_over = at(Ask.GO_ON, lambda view: max(view.scores) >= view.rules.target - 12)


@pytest.mark.exhaustive
@pytest.mark.parametrize("table", list(TABLES)[1:])
@run_async
async def test_a_whole_game_by_keys(ann, table):
    ann.settings[TABLE], ann.settings[CUTS] = table, "automatic"
    async with sit(ann) as seat:
        while (turn := await seat.turn()).ask is not Ask.OVER:
            assert seat.frame.scores == seat.view.scores
            if turn.ask is Ask.GO_ON and seat.frame.deal_over:
                game = seat.table.game
                kept = set(sum(game.dealt, ())) - set(sum(game.tosses, ()))
                assert all(face(card) in "".join(seat.felt) for card in kept)
            await seat.move()
        assert max(seat.view.scores) == TABLES[table].target
        await seat.finish()
        await seat.see("1 played")
        await seat.see("challenge code")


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
async def test_a_table_says_who_plays_and_for_what(ann, table, words):
    ann.settings[TABLE] = table
    advance(ann, Ask.PLAY)
    async with sit(ann) as seat:
        for word in words:
            await seat.see(word)


@run_async
async def test_help_and_the_analyser_are_for_the_table_in_play(ann):
    ann.settings[TABLE] = "lowball"
    advance(ann, Ask.TOSS)
    async with sit(ann, (80, 50)) as seat:
        await seat.turn()
        await seat.press("question_mark")
        await seat.see("Help: the keys")
        await seat.see("Score as little as you can")
        await seat.press("escape", "t")
        await seat.press(*"55JQ29", "enter")
        await seat.see("in the lowball game")


@run_async
async def test_a_refused_setting_springs_back_and_a_new_table_starts_at_once(ann):
    advance(ann, Ask.TOSS)
    async with sit(ann) as seat:
        await seat.turn()
        await seat.press("s")
        await seat.click("lowball")
        await seat.see(TABLE.lines["lowball"])
        assert any("standard" in row and "● lowball" in row for row in seat.rows)
        await seat.click("muggins")
        await seat.see("Muggins cannot be played at lowball")
        assert "● auto" in seat.text
        assert ann.settings[COUNTING] == "auto"
        await seat.press("n")
        await seat.see("The first to 121 loses")


@run_async
async def test_a_match_has_a_scorecard_and_is_mentioned_on_abandoning(ann):
    ann.settings[TABLE], ann.settings[MATCH] = "short", "best of 3"
    advance(ann, nearly_over)
    async with sit(ann) as seat:
        await seat.finish()
        await seat.see("Best of 3: Ann against classic")
        await seat.see("Press Enter for game 2 of the match")
        await seat.press("enter")
        await seat.see("Best of 3, game 2.")
        await seat.press("g")
        await seat.see("Game 2  in play")
        await seat.press("escape", "c")
        await seat.click("Standard")
        await seat.click("Short")
        await seat.see("Career for Ann against classic at the short table")
        await seat.press("escape", "a")
        await seat.see("gives up the match")


@pytest.mark.exhaustive
@run_async
async def test_a_duplicate_is_compared_and_a_code_deals_the_same_cards(ann):
    ann.settings[TABLE] = "five-card"
    original = advance(ann, nearly_over)
    dealt = next(move.game.dealt for move in original.table.moves if move.game.deal_number)
    async with sit(ann) as seat:
        await seat.finish()
        await seat.press("d")
        await seat.see("A duplicate")
        assert (await seat.turn(), seat.frame.hand)[1] == tuple(sorted(dealt[1]))
        await seat.finish()
        await seat.see("Spread over both games")
        await seat.press("n")
        await seat.click("a friend's code")
        await seat.see("Type or paste")
        seat.type(*"nonsense", "enter")
        await seat.until(lambda: seat.app.screen.query_one("#refusal").content)
        blocks = reports.report(ann, "challenge", Query(str(original.number))).blocks
        code = next(block.text for block in blocks if block.tone == "verbatim")
        await seat.press("ctrl+u")
        seat.type(*code, "enter")
        await seat.see("A challenge: you have")
        assert (await seat.turn(), seat.frame.hand)[1] == tuple(sorted(dealt[0]))


@run_async
async def test_a_match_is_left_between_two_games(ann):
    ann.settings[TABLE], ann.settings[MATCH] = "short", "best of 3"
    advance(ann, nearly_over)
    async with sit(ann) as seat:
        await seat.finish()
        await seat.see("Press Enter for game 2 of the match")
        await seat.press("escape")
        await seat.see("Best of 3, Ann against")
        await seat.click("that match")
        await seat.see("Leave the match?")
        await seat.press("down", "enter")
        await seat.see("You have left the match")
        await seat.press("escape")
        await seat.see("The match was left unfinished.")
