"""The list of a player's habits, each habit's own page, and the moments that show it."""

import re
from collections.abc import Iterator

from crib.core.actions import Play, Toss
from crib.core.errors import CribError
from crib.core.view import Phase, View
from crib.features import PRACTICE, Query
from crib.features.advice.appraisal import appraise
from crib.features.advice.expecting import expected_in
from crib.features.advice.grades import option_of
from crib.features.advice.reasons import reason_for
from crib.features.habits import words
from crib.features.habits.catalogue import HABITS, Habit, habit_named
from crib.features.habits.ledger import HabitList, PlayersHabit, load_habits
from crib.features.habits.stored import studied_games
from crib.storage.moves import load_moves
from crib.storage.scope import scope_of
from crib.table.session import Session
from crib.text.report import (
    Bar,
    Block,
    Chart,
    Hands,
    Heading,
    Link,
    Links,
    Paragraph,
    Report,
)
from crib.text.seats import the_score, whose_crib
from crib.text.ticks import round_ticks
from crib.text.words import counted, in_order

_CHANCE = (
    "A chance is a turn at which you could have made that move, and another was clearly better."
)


def report(session: Session, query: Query) -> Report:
    """Return the list, or one habit by its name, or an example by its game and move."""
    if moment := re.fullmatch(r"([0-9]{1,9})-([0-9]{1,9})", query.choice):
        return _example(session, int(moment[1]), int(moment[2]))
    found = players_habits(session)
    if not query.choice:
        data = {"games": found.games, "habits": [words.as_json(each) for each in found.habits]}
        return Report("Your habits", list(listing(found)), data)
    habit = habit_named(query.choice)
    if theirs := next((each for each in found.habits if each.habit == habit), None):
        return Report("Your habit", list(_about(theirs)), words.as_json(theirs))
    clear = Paragraph("The coach does not see this habit in your latest games.")
    blocks: list[Block] = [
        Heading(habit.title),
        clear,
        Paragraph(habit.advice),
        Links([_drill(habit)]),
    ]
    return Report("A habit", blocks)


def players_habits(session: Session) -> HabitList:
    return load_habits(session.db, scope_of(session.db, session.person))


def listing(found: HabitList) -> Iterator[Block]:
    """Yield the list, with a link to each habit."""
    yield Paragraph(words.summary(found))
    links = [
        Link(f"{each.habit.title}. {words.in_brief(each)}", "habits", each.habit.name)
        for each in found.habits
    ]
    if links:
        yield Links(links)


def _about(found: PlayersHabit) -> Iterator[Block]:
    yield Heading(found.habit.title)
    yield Paragraph(words.in_brief(found))
    yield Paragraph(found.habit.advice)
    examples = [
        Link(
            f"See a time in game {game} when it cost you {points:.1f} points",
            "habits",
            f"{game}-{move}",
        )
        for game, move, points in found.examples
    ]
    yield Links([_drill(found.habit), *examples])
    yield Heading("How often")
    yield Paragraph(words.evidence(found))
    if len(found.periods) > 1:
        period = counted(found.periods[0].games, "game")
        bars = [
            Bar(f"{cost:.1f}", cost, f"{cost:.1f} points a game, over {period}")
            for cost in (each.points_a_game for each in found.periods)
        ]
        caption = f"Points lost a game. Each bar is {period}, and the newest is last."
        yield Chart(caption, bars, round_ticks((bar.value for bar in bars), "", least_step=0.1))
    yield Paragraph(_CHANCE, "aside")


def _drill(habit: Habit) -> Link:
    return Link("Practise this with new hands", PRACTICE, habit.name)


def _example(session: Session, number: int, move: int) -> Report:
    """Return one of the player's own lapses. No other move opens, so no hidden card can show."""
    lapses = [
        each
        for game in studied_games(session.db, scope_of(session.db, session.person))
        if game.number == number
        for each in game.occasions
        if each.move == move and each.lapsed and each.exact and each.habit in HABITS
    ]
    gone = CribError("that example is not among your latest games")
    if not lapses:
        raise gone
    stored = session.game(number)
    moves = load_moves(session.db, stored)
    action = moves[move].action if 0 < move < len(moves) else None
    if not isinstance(action, (Toss, Play)):
        raise gone
    view = moves[move - 1].game.view(action.seat)
    cards = action.cards if isinstance(action, Toss) else (action.card,)
    appraisal = appraise(view, expecting=expected_in(session.db, stored))
    best, chosen = appraisal.options[0], option_of(appraisal.options, cards)
    did, do = ("tossed", "toss") if view.phase is Phase.TOSS else ("played", "play")
    blocks: list[Block] = [
        Paragraph(f"{the_score(view)}. It is {whose_crib(view)}."),
        _cards(view),
        Paragraph(f"You {did} {in_order(cards)}.", "lead"),
    ]
    if best is not chosen:
        reason = reason_for(appraisal, best, chosen).words
        blocks.append(Paragraph(f"It was better to {do} {in_order(best.cards)}. {reason}"))
    return Report(f"Game {number}, deal {view.deal_number}", blocks)


def _cards(view: View) -> Hands:
    rows = [("You held", tuple(sorted(view.hand)))]
    if view.pile:
        rows.insert(0, (f"The count was {view.total}", view.pile))
    if view.starter:
        rows.insert(0, ("Starter", (view.starter,)))
    return Hands(rows)
