"""A puzzle takes the table's keys."""

from crib.features.practice.practice import Practice
from crib.notation.position import position_id
from crib.table.prompts import Ask
from crib.tui.practice_app import PracticeApp
from tests.tui.seat import Seat, advance, run_async
from tests.windows import view_of


@run_async
async def test_marking_pointing_typing_and_hints(ann, engine):
    practice = Practice(ann)
    names = position_id(view_of(advance(ann, Ask.TOSS))), "HAND-7C7D8HKS9S"
    app = PracticeApp(ann, practice, iter([practice.find(name) for name in names]))
    async with app.run_test(size=(80, 24)) as pilot:
        seat = Seat(app, pilot)
        await seat.see("Which two")
        await seat.press("1", "left", "space", "3")
        await seat.see("takes only 2")
        await seat.press("backspace")
        assert "1 toss" in seat.text
        assert "6 toss" not in seat.text
        await seat.press("h")
        await seat.see("Hint: toss")
        await seat.press("enter")
        await seat.see("Right: toss")
        await seat.press("enter")
        await seat.see("Type the number")
        await seat.press("enter", "8", "1", "2")
        await seat.see("How many points? 12")
        await seat.press("enter")
        await seat.see("1 of 2 right")
        await seat.press("enter")
        await seat.see("That was the last puzzle")


@run_async
async def test_a_three_handed_puzzle_takes_one_card(ann):
    practice = Practice(ann)
    app = PracticeApp(ann, practice, iter([practice.find("PRW0-B4SA-VMN5-QN")]))
    async with app.run_test(size=(80, 24)) as pilot:
        seat = Seat(app, pilot)
        await seat.see("Which card do you toss")
        await seat.press("1", "enter")
        await seat.see("Right: toss 2")
