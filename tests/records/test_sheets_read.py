"""Sheets as families and clubs keep them: each is read rightly, or is asked about or refused."""

import pytest

from crib.features.records.sheets.reading import Role, SheetChoices
from crib.features.records.sheets.sheet import sheet_or_lines
from crib.notation.files import lines_of
from crib.table.work import finish
from tests.records.sheets import ada_imports, sheet_read, stored

DAY = "2026-07-03"
WIN, LOSS = "Ada beat Bob 121-98", "Ada lost to Bob 113-121"
BARE_WIN, BARE_LOSS = "Ada beat Bob", "Ada lost to Bob"

READ = {
    # A club card's ways to write a loss
    **{
        f"Game,Opponent,Game points,Spread|1,Bob,2,23|2,Bob,{mark},08": [WIN, LOSS]
        for mark in "0-X/"
    },
    "Game,Opponent,Game Points,Spread Points (+),Spread Points (-)|1,Bob,2,23,|2,Bob,x,,8": [
        WIN,
        LOSS,
    ],
    "Name: Di|Game,Opponent,GP,+,-|1,Bob,2,5,|2,Ada,0,,5": [
        "Di beat Bob 121-116",
        "Ada beat Di 121-116",
    ],
    "Opponent,Game points|Bob,3|Bob,0": [f"{BARE_WIN}, skunk", BARE_LOSS],
    # A column for each person
    "Ada,Bob|121,98": [WIN],
    f"Date,Ada,Bob,Margin|{DAY},113,121,8": [LOSS],
    f"Date,Hands,BOB,ada|{DAY},9,98,121|{DAY},11,121,113": [WIN, LOSS],
    "Cy,Bob,Ada|,98,121|121,90,": [WIN, "Cy beat Bob 121-90, skunk"],
    "Cy Score,Bob Score|100,121": ["Cy lost to Bob 100-121"],
    "Ada,Bob,Ada total,Bob total|121,98,121,98|113,121,234,219|234,219,,": [WIN, LOSS],
    "Ada,Bob|61,45|30,61": ["Ada beat Bob 61-45", "Ada lost to Bob 30-61, skunk"],
    # Two columns of names
    f"Date,Player 1,Player 2,Player 1 Score,Player 2 Score|{DAY},Bob,Ada,121,113": [LOSS],
    f"Date,Home,Away,Home score,Away score|{DAY},Ada,Bob,121,98|{DAY},bob,ADA,98,121": [WIN, WIN],
    f"Date,Home,Score,Away,Score|{DAY},Cy,121,Bob,99|{DAY},Bob,99,Cy,121": ["Cy beat Bob 121-99"]
    * 2,
    f"Date,Winner,Loser,Winner Score,Loser Score|{DAY},Ada,Bob,121,98|{DAY},Bob,Ada,121,113": [
        WIN,
        LOSS,
    ],
    "Winner,Loser,Spread|Cy,Di,12|Bob,Ada,8": ["Cy beat Di 121-109", LOSS],
    # Tallies
    f"Date,Winner,Margin|{DAY},Ada,23|{DAY},Bob,8": [WIN, LOSS],
    "Winner|Bob|ada|Me": [BARE_LOSS, BARE_WIN, BARE_WIN],
    f"Date,Won by,Skunk?|{DAY},Ada,|{DAY},Bob,yes": [BARE_WIN, f"{BARE_LOSS}, skunk"],
    f"Date,Opponent,Result|{DAY},Bob,W": [BARE_WIN],
    "Week,Opponent,Result,Score|1,Bob,W,121|2,Bob,L,113": [BARE_WIN, LOSS],
    "Opponent,My score,Their score|Bob,121,|Bob,,|Bob,,121": [BARE_WIN, BARE_LOSS],
    "Opponent,Score,Won|Bob,121-98,x|Bob,121-113,": [WIN, LOSS],
    "Opponent,Won?|Bob,✓|Bob,x": [BARE_WIN, BARE_LOSS],
    "Ada,Bob|-,-|121,|,121": [BARE_WIN, BARE_LOSS],
    "Opponent,Result|Bob,Won by 23|Bob,lost by 8": [WIN, LOSS],
    "Game,Opponent,Game points,Spread|1,Bob,-,-|2,-,-,-": [BARE_LOSS],
    '"3 July 2026","Bob","121-98"': [WIN],
    # Other columns
    "Opponent,Score,Status|Bob,121-98,Completed": [WIN],
    "Opponent,Score,Table,Time|Bob,121-98,4,25": [WIN],
    "Opponent,Score,Game to|Bob,61-45,61|Bob,121-98,121": ["Ada beat Bob 61-45", WIN],
    "Partner,Opponents,Score|Cy,Bob & Di,121-98": ["Ada beat Bob and Di 121-98"],
    "Partner,Opponent,Score|,Bob,121-98|Cy,Bob,121-98": [WIN, "Ada beat Bob and Someone 121-98"],
    "Winners,Losers|Bob & Di,Cy & Ada": ["Ada lost to Bob and Di"],
    "Game,Opponent,Score|#N/A,Bob,121-98": [WIN],
    # Two cards that tell of one game
    f"Date,Player,Opponent,Score|{DAY},Bob,Ada,98-121|{DAY},Ada,Bob,121-98": [WIN],
}


@pytest.mark.parametrize("sheet", READ)
def test_a_plain_sheet_is_read_with_no_question(here, sheet):
    ada_imports(here, sheet.replace("|", "\n"))
    assert [words for _, words in stored(here)] == READ[sheet]


def read(sheet, **choices):
    lines = lines_of(sheet.replace("|", "\n"), "it")
    return finish(sheet_or_lines(lines, "Ada", [], SheetChoices(**choices)))


@pytest.mark.parametrize(
    ("sheet", "option", "games"),
    [
        (
            "Opponent,Winning score,Losing score|Bob,121,113",
            "--column 'Losing score=score' --column 'Winning score=their-score'",
            [LOSS],
        ),
        ("Name,Game points,Plus,Minus|Bob,2,23,", "--column Name=opponent", [WIN]),
        ("Opponent,Result,Notes|Bob,W,skunk", "--column Notes=skunk", [f"{BARE_WIN}, skunk"]),
        ("Player,Score|Bob,121-98", "--column Player=opponent", [WIN]),
        ("Date,Partner,Score|2026-07-03,Bob,121-98", "--column Partner=opponent", [WIN]),
        ("Foe,Score,Date|Bob,121-98,2026-07-03", "--column Foe=opponent", [WIN]),
        ("Opponent,Spread,How|Bob,23,W|Bob,8,L", "--column How=result", [WIN, LOSS]),
        ("Opponent,Score,Champ|Bob,121-113,Bob", "--column Champ=winner", [LOSS]),
        ("Opponent,Score,Happy|Bob,121-113,no", "--column Happy=result", [LOSS]),
        ("Opponent,Score,Logged|Bob,121-98,2026-07-03", "--column Logged=date", [WIN]),
        ("Opponent,Red,Blue|Bob,121,113", "--column Blue=score --column Red=their-score", [LOSS]),
        (
            "Mum,Dad|121,100",
            "--column Mum=named-score --column Dad=named-score",
            ["Mum beat Dad 121-100"],
        ),
        ("Home,Away,Result|Bob,Ada,W", "--column Result=result", [BARE_LOSS]),
        ("Ada,Bob,Best hand|121,98,16", "--column 'Best hand=best-hand'", [WIN]),
    ],
)
def test_a_doubtful_sheet_is_asked_about_and_the_answer_settles_it(here, sheet, option, games):
    (question,) = read(sheet).questions
    (answer,) = (each for each in question.answers if each.option == option)
    ada_imports(here, sheet.replace("|", "\n"), answer.choices)
    assert [words for _, words in stored(here)] == games


@pytest.mark.parametrize(
    ("sheet", "fault"),
    [
        ("Deal,Ada,Bob|1,8,12|2,14,6", "line 1: no column says how each game ended. Crib needs"),
        ("Hand,Ada,Bob|1,40,31|2,85,70|3,121,98", "Crib needs one row for each game"),
        (f"Date,Ada,Bob|{DAY},1,|{DAY},,1", "Crib needs one row for each game"),
        (f"Date,Winner|{DAY},Ada|{DAY},Bob|{DAY},Cy", "does not say whom Ada, Bob and Cy played"),
        (f"Date,Winner|{DAY},Ada|{DAY},Bob|{DAY},Draw", 'line 4: "Draw" is not a name'),
        ("15 March 2026, Bob skunked me 121-85", "line 1: write each game as"),
        ("15 March 2026, Bob thrashed Ada 121-85", "line 1: write each game as"),
        (f"Date,Opponent,Score|{DAY},Bob,121-98|#N/A,Bob,121-99", 'line 3: "#N/A" is no day'),
        ("Date,Opponent,Score|22 Dec 2962,Bob,121-98", "2962, which has not come yet"),
        ("Opponent,GP,Spread|Bob,2,8|Bob,,7", "line 3: give both scores"),
        ("Opponent,Result,Score|Bob,W,98-121", "the scores make this a loss by 23"),
        ("Opponent,Score,Skunk|Bob,121-98,yes", "a win by 23 is no skunk"),
        ("Opponent,Score|Bob,121-98|Bob,61-45", "line 3: nobody has reached 121"),
        ("Opponent,Score|Ada,121-98", "Ada is on both sides"),
    ],
)
def test_a_sheet_that_cannot_be_read_is_refused_with_its_cause(here, sheet, fault):
    assert fault in str(sheet_read(here, sheet.replace("|", "\n")).faults[0])


@pytest.mark.parametrize(
    ("heading", "written", "day"),
    [
        ("Timestamp", "7/23/2026 12:15:02", "2026-07-23"),
        ("Timestamp", "2026/07/03 1:15:02 PM AST", DAY),
        ("created_at", "2026-07-03T12:15:02.123Z", DAY),
        ("Timestamp,Date", "7/23/2026 12:15:02,3 July 2026", DAY),
        ("Day,Date", "Friday,3 July 2026", DAY),
        ("Date", "14/3/75", "1975-03-14"),
    ],
)
def test_a_game_has_its_own_date(heading, written, day):
    (game,) = read(f"{heading},Opponent,Score|{written},Bob,121-98").games
    assert str(game.headers.started.astimezone().date()) == day


def test_dates_that_do_not_show_their_order_are_asked_about():
    sheet = "Date,Opponent,Score|1/12/2025,Bob,121-98|8/12/2025,Bob,121-99"
    (question,) = read(sheet).questions
    months = {
        answer.option: [
            game.headers.started.astimezone().month
            for game in read(sheet, day_first=answer.choices.day_first).games
        ]
        for answer in question.answers
    }
    assert months == {"--dates day-first": [12, 12], "--dates month-first": [1, 8]}
    (fault,) = read(f"{sheet}|14/12/2025,Bob,121-97", day_first=False).faults
    assert str(fault) == 'line 4: "14/12/2025" cannot have its month first'


@pytest.mark.parametrize(
    ("sheet", "dealer", "hands"),
    [
        (f"Date,Score,Best hand|{DAY},121-98,16", None, {0: 16}),
        ("Bob,Ada,First crib,Bob's best hand,Ada best hand|98,121,Bob,12,16", 1, {0: 16, 1: 12}),
        ("Home,Away,Score,Dealer,Home best hand|Bob,Ada,98-121,A,12", 0, {1: 12}),
        ("Winner,Loser,Best hand|Bob,Ada,24 (Bob)", None, {1: 24}),
        ("Opponent,Result,Dealt first,Their best hand|Bob,W,no,20", 1, {1: 20}),
    ],
)
def test_the_first_dealer_and_the_best_hands_are_kept(sheet, dealer, hands):
    (game,) = read(sheet).games
    assert (game.headers.player, game.first_dealer, game.best_hands) == ("Ada", dealer, hands)


def test_each_row_and_column_that_is_left_out_is_named():
    sheet = read(
        "Game,Opponent,Spread,Pub|# so far|1,Bob,5,Swan|2,Bye,3,|3,Cy,,|4,Di,-2,Swan|Total,,6,"
    )
    assert [game.number for game in sheet.games] == [1, 4]
    assert [row.line for row in sheet.left_out] == [2, 4, 5, 7]
    assert sheet.notes == ["These columns were left out: Pub."]


def test_a_column_can_be_chosen_by_its_number_and_takes_the_role_from_another():
    (game,) = read("Opponent,Who,Score|Bob,Cy,121-98", roles={"2": Role.OPPONENT}).games
    assert (game.headers.player, game.headers.opponent) == ("Ada", "Cy")


def test_our_own_sheet_of_results_with_no_score(load, crib, tmp_path):
    load(f"Date,Opponent,Result\n{DAY},Bob,W (skunk)\n{DAY},Bob,L", "--player", "Ada")
    sheet, other = crib("games", "--csv").out, ("--home", tmp_path / "other")
    assert load(sheet, *other).out.startswith("Imported 2 games")
    assert crib("games", "--csv", *other).out == sheet
