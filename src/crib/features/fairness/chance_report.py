"""Each side's cards beside what chance gives."""

from collections.abc import Iterator
from itertools import groupby
from math import ceil, floor

from crib.features import Query
from crib.features.fairness.weighing import FEWEST_TRIALS, ChanceVerdict, Fairness, Figure, weigh
from crib.storage.careers import chance_totals
from crib.storage.chance import Measure, Recipient, tally
from crib.storage.database import Database
from crib.storage.games import SeatKind, unfinished_games
from crib.storage.moves import events_of, load_moves
from crib.storage.people import Person
from crib.storage.scope import scope_of
from crib.table.session import Session
from crib.text.report import Bar, Block, Chart, Facts, Heading, Paragraph, Report
from crib.text.words import counted

_ABOUT_THE_RANGE = "Fair cards land in the usual range 19 times in 20."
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
    """Weigh every finished deal of a player's, those of their games in play included."""
    totals = chance_totals(db, scope_of(db, person, opponent, table))
    for game in unfinished_games(db, person):
        people = (seat.label for seat in game.rivals if seat.kind is not SeatKind.COMPUTER)
        against = opponent in (None, game.opponent, *people)
        if against and table in (None, game.table):
            totals.update(tally(game, events_of(load_moves(db, game))))
    return weigh(totals, person.name, opponent)


def chance_report(fairness: Fairness) -> Report:
    title = f"The cards for {fairness.player}" if fairness.player else "The cards"
    if fairness.opponent:
        title += f" against {fairness.opponent}"
    if not fairness.deals:
        words = "Crib has finished no deals yet, so there is nothing to set beside chance."
        return Report(title, [Paragraph(words)], fairness.as_json())
    title += f", over {counted(fairness.deals, 'deal')}"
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
    judged = len(fairness.having(ChanceVerdict.ORDINARY, ChanceVerdict.UNUSUAL))
    if unusual := len(fairness.having(ChanceVerdict.UNUSUAL)):
        return (
            f"These cards look like chance. Of {judged} figures, {unusual}"
            f" {'is' if unusual == 1 else 'are'} outside the usual range, but none by more than"
            " luck explains when so many are looked at."
        )
    return f"These cards look like chance: all {judged} figures judged are in the usual range."


def _figure_words(figure: Figure) -> str:
    observed, expected = figure.sample.observed, figure.sample.expected
    decimals = 1 if expected < 100 else 0
    line = f"{observed:,.0f}; chance gives {expected:,.{decimals}f}"
    if figure.interval is None:
        return f"{line}. Too few to judge."
    low, high = figure.interval
    way = "high" if observed > expected else "low"
    note = {ChanceVerdict.UNUSUAL: f" A bit {way}.", ChanceVerdict.SUSPECT: f" Too {way}."}
    return f"{line}, usually {ceil(low):,} to {floor(high):,}.{note.get(figure.verdict, '')}"


def _blocks(fairness: Fairness) -> Iterator[Block]:
    yield Paragraph(_conclusion(fairness), "lead")
    for measure, figures in groupby(fairness.figures, lambda figure: figure.measure):
        yield Heading(_TITLES[measure])
        yield Facts([(_WHO[figure.side], _figure_words(figure)) for figure in figures])
    bars = []
    for figure in fairness.figures:
        if figure.interval:
            expected = figure.sample.expected
            what = f"{_TITLES[figure.measure]}. {_WHO[figure.side]}"
            gap = (figure.sample.observed - expected) / (figure.interval[1] - expected)
            bars.append(Bar(f"{gap:+z.1f}", gap, f"{what}: {_figure_words(figure)}"))
    if bars:
        yield Paragraph(_ABOUT_THE_RANGE, "aside")
        yield Chart("Each figure judged, on a scale where its usual range is -1 to +1", bars)
