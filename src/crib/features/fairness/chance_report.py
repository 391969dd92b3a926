"""Each side's cards beside what chance gives."""

from collections.abc import Iterator
from itertools import groupby
from math import ceil, floor

from crib.features import Query
from crib.features.fairness.weighing import FEWEST_TRIALS, ChanceVerdict, Fairness, Figure, weigh
from crib.storage.careers import chance_totals, has_counted_seed
from crib.storage.chance import Measure, Recipient, tally
from crib.storage.database import Database
from crib.storage.games import unfinished_games
from crib.storage.moves import events_of, load_moves
from crib.storage.people import Person
from crib.storage.scope import scope_of
from crib.storage.stored_game import SeatKind
from crib.table.session import Session
from crib.text.report import (
    Block,
    Facts,
    Fold,
    Gauge,
    Gauges,
    Heading,
    Highlight,
    Highlights,
    Paragraph,
    Report,
)
from crib.text.words import counted

_CAN_IT_CHEAT = "Can the computer cheat?"
_NO_PEEKING = (
    "No. It sees your cards only when you show them, and it cannot choose any card. Every deck is"
    " shuffled and sealed before it is dealt, and each game lets you check that none was touched."
)
_ABOUT_THE_RANGE = (
    "Each count below is set beside what a fair shuffle usually gives. Fair cards land in that"
    " usual range 19 times in 20, so one or two are often a bit high or low."
)
_ABOUT_THE_BEST_FOUR = (
    "That counts the fifteens, pairs and runs in the best four of the six cards dealt. It leaves"
    " out the starter, so it is lower than what a hand usually scores."
)
_TITLES = {
    Measure.FIVES: "Fives dealt",
    Measure.JACKS: "Jacks dealt",
    Measure.WORTH: "Points in the best four of the six cards dealt",
    Measure.STARTER_HAND: "Points that the starter added to the hand",
    Measure.STARTER_CRIB: "Points that the starter added to the crib",
    Measure.HEELS: "Jacks cut as dealer (his heels)",
    Measure.FIRST_DEAL: "Cuts won for the first deal",
}
_WHO = {Recipient.PLAYER: "You", Recipient.COMPUTER: "Computer", Recipient.PERSON: "Other person"}


def report(session: Session, _: Query) -> Report:
    return chance_report(load_fairness(session.db, session.person))


def load_fairness(
    db: Database, person: Person, *, opponent: str | None = None, table: str | None = None
) -> Fairness:
    """Weigh every deal of a player's, those of their games in play included, and each seed once."""
    scope = scope_of(db, person, opponent, table)
    totals, seeds = chance_totals(db, scope), set[int]()
    for game in reversed(unfinished_games(db, person)):
        seed = game.setup.seed
        if seed is None or seed in seeds or has_counted_seed(db, scope, seed):
            continue
        if amounts := tally(game, events_of(load_moves(db, game))):
            seeds.add(seed)
        people = (seat.label for seat in game.rivals if seat.kind is not SeatKind.COMPUTER)
        against = opponent in (None, game.opponent, *people)
        if against and table in (None, game.table):
            totals.update(amounts)
    return weigh(totals, person.name, opponent)


def chance_report(fairness: Fairness) -> Report:
    title = f"The cards for {fairness.player}" if fairness.player else "The cards"
    if fairness.opponent:
        title += f" against {fairness.opponent}"
    if not fairness.deals:
        words = (
            "There are no deals to count yet. Once there are, this shows who got the better cards."
        )
        blocks: list[Block] = [Paragraph(words), Heading(_CAN_IT_CHEAT), Paragraph(_NO_PEEKING)]
        return Report(title, blocks, fairness.as_json())
    return Report(title, list(_blocks(fairness)), fairness.as_json())


def _conclusion(fairness: Fairness) -> str:
    if fairness.verdict is ChanceVerdict.TOO_FEW:
        return f"It is too soon to judge: that takes {FEWEST_TRIALS} deals, or about three games."
    if suspect := fairness.having(ChanceVerdict.SUSPECT):
        what = "; ".join(dict.fromkeys(_TITLES[figure.measure].lower() for figure in suspect))
        return (
            f"These cards do not look like chance: see {what}. Fair dealing strays so far in about"
            " 1 career in 100, even allowing for the number of figures."
        )
    return "The dealing looks fair. Nobody's cards are better than luck explains."


def _gauge(figure: Figure) -> Gauge:
    """Return a figure's verdict. Its total is left out, as the sides may have had unequal deals."""
    who, gap = _WHO[figure.side], figure.sample.observed - figure.sample.expected
    if figure.interval is None:
        return Gauge(who, None, "too few to judge")
    way = "high" if gap > 0 else "low"
    verdicts = {ChanceVerdict.UNUSUAL: f"a bit {way}", ChanceVerdict.SUSPECT: f"too {way}"}
    place = gap / (figure.interval[1] - figure.sample.expected)
    return Gauge(who, place, verdicts.get(figure.verdict, "as usual"))


def _figure_words(figure: Figure) -> str:
    observed, expected = figure.sample.observed, figure.sample.expected
    words = f"{observed:,.0f}; chance gives {expected:,.{1 if expected < 100 else 0}f}"
    if figure.interval is None:
        return words
    low, high = figure.interval
    return f"{words}, usually {ceil(low):,} to {floor(high):,}"


def _blocks(fairness: Fairness) -> Iterator[Block]:
    yield Paragraph(_conclusion(fairness), "lead")
    if dealt := [figure for figure in fairness.figures if figure.measure is Measure.WORTH]:
        means = {_WHO[each.side]: each.sample.observed / each.sample.trials for each in dealt}
        note = "points in the best four cards, on average"
        yield Highlights([Highlight(f"{mean:.1f}", who, note) for who, mean in means.items()])
        yield Paragraph(_ABOUT_THE_BEST_FOUR, "aside")
    if any(figure.side is Recipient.COMPUTER for figure in fairness.figures):
        yield from (Heading(_CAN_IT_CHEAT), Paragraph(_NO_PEEKING))
    yield Paragraph(f"This covers {counted(fairness.deals, 'deal')}. {_ABOUT_THE_RANGE}", "aside")
    for measure, group in groupby(fairness.figures, lambda figure: figure.measure):
        figures = list(group)
        yield from (Heading(_TITLES[measure]), Gauges([_gauge(figure) for figure in figures]))
        yield Fold("Details")
        yield Facts([(_WHO[figure.side], _figure_words(figure)) for figure in figures])
