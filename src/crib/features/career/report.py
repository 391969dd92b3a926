"""A player's career, in words and charts."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial

from crib.features import Query
from crib.features.career.career import DEGREES, Career, Means, TrackRecord, load_career
from crib.features.career.matches import LOST, THIRD_WON, UNFINISHED, WON, Matches
from crib.features.career.nights import season_name, season_of
from crib.features.habits import words as habit_words
from crib.features.matches.words import final_score, match_title
from crib.features.review import finding
from crib.features.review.error_rates import Errors
from crib.notation.cards import show_cards
from crib.storage.results import Result
from crib.table.session import Session
from crib.table.settings import TABLE
from crib.table.work import Work
from crib.text.report import (
    Bar,
    Block,
    Button,
    Chart,
    Facts,
    Fold,
    Heading,
    Highlight,
    Highlights,
    Link,
    Links,
    Paragraph,
    Report,
)
from crib.text.ticks import round_ticks
from crib.text.words import capital, counted, short_date

AFTER_A_GAME = ("Games", "Streak", "Mean margin", "Counting")
MOST_OPPONENTS = 30
"""A career in words lists no more than these."""
GAMES_A_PRESS = 5
"""Few enough that nobody waits long."""
_OUTCOMES = {WON: "won", LOST: "lost", THIRD_WON: "won by a third player", UNFINISHED: "unfinished"}


def report(session: Session, query: Query) -> Report:
    table = TABLE.choice(query.choice) if query.choice else None
    career = load_career(session.db, session.person, table=table, most_opponents=MOST_OPPONENTS)
    found = career_report(career)
    if career.games:
        figures = [games_won(career), average_margin(career)]
        found = replace(found, blocks=[Highlights(figures), *found.blocks])
    if waiting := finding.count_waiting(session, table):
        lacking = Paragraph(f"The error rate does not yet cover {counted(waiting, 'game')}.")
        button = Button("analyse", f"Analyse {counted(min(waiting, GAMES_A_PRESS), 'game')}")
        found = replace(found, blocks=[*found.blocks, lacking], buttons=[button])
    tables = {"": "All tables"} | {name: capital(name) for name in TABLE.choices}
    return replace(found, choices=tables, chosen=table or "")


def after_game(session: Session, table: str, *, brief: bool) -> Report:
    """Return the player's whole career or, if `brief`, a few facts of it at that table."""
    load = partial(load_career, session.db, session.person, matches=False)
    if not brief:
        return career_report(load(most_opponents=MOST_OPPONENTS))
    career = load(table=table, most_opponents=0)
    few = [(label, words) for label, words in record_facts(career) if label in AFTER_A_GAME]
    return replace(career_report(career), blocks=[Facts(few)])


def analyse_some(session: Session) -> Work[str]:
    """Analyse a few of the waiting games, and return a notice. A damaged one is passed over."""
    waiting, analysed = finding.games_waiting(session), 0
    while waiting and analysed < GAMES_A_PRESS:
        damaged = yield from finding.analyse(session, [waiting.pop()])
        if not damaged:
            analysed += 1
    return f"Analysed {counted(analysed, 'game')}; {len(waiting) or 'none'} to go."


ACTIONS = {"analyse": analyse_some}


def career_report(career: Career) -> Report:
    """Return a career as a report.

    It is mostly sentences, which a screen reader can follow where a grid would lose it.
    """
    whose = f" for {career.player}" if career.player else ""
    opponents = [career.opponent] if career.opponent else career.company
    if len(opponents) == 1:
        whose += f" against {opponents[0]}"
    if career.table:
        whose += f" at the {career.table} table"
    blocks: list[Block] = [Paragraph("No finished games yet. The board is ready when you are.")]
    if career.opponents:
        blocks = [Facts(list(record_facts(career))), *_club_card(career), *_form(career.recent)]
        if career.matches:
            blocks += _matches(career.matches)
        if not career.opponent and list(career.opponents) != list(career.company[:1]):
            blocks += [Heading("Opponents"), _opponents(career.opponents)]
        if career.other_opponents:
            others = counted(career.other_opponents, "other opponent")
            blocks.append(Paragraph(f"People has your record against {others}.", "aside"))
        blocks += _errors(career.errors, career.games)
    return Report(f"Career{whose}", blocks, career.as_json())


def record_facts(record: TrackRecord) -> Iterator[tuple[str, str]]:
    yield "Games", _tally(record)
    among = {"played with help": record.assisted, "played on repeated cards": record.replayed}
    among["noted without a score"] = record.without_score
    if told := [f"{n:,} {'was' if n == 1 else 'were'} {how}" for how, n in among.items() if n]:
        yield "Of those", ", and ".join(told)
    if record.abandoned:
        yield "Not counted", counted(record.abandoned, "abandoned game")
    if record.games:
        yield "Skunks given", _skunks(record.skunks_given)
        yield "Skunks taken", _skunks(record.skunks_taken)
        wins, losses = record.longest_winning_streak, record.longest_losing_streak
        now = counted(record.streak, "win") if record.streak > 0 else _losses(-record.streak)
        yield "Streak", f"{now} (longest: {counted(wins, 'win')}, {_losses(losses)})"
    if record.mean_margin is not None:
        yield "Mean margin", f"{record.mean_margin:+z.1f} points a game"
    if means := _means(record.dealer, "crib"):
        yield "As dealer", means
    if means := _means(record.pone, "their crib"):
        yield "As pone", means
    if (counting := record.counting).claims:
        slips = f"points missed {counting.missed}, over-claimed {counting.excess}"
        yield "Counting", f"{counting.right} of {counting.claims} claims right; {slips}"
    if hand := record.best_hand:
        cards = f"{show_cards(hand.cards)} with {hand.starter}, " if hand.cards else ""
        where = " in the crib" if hand.crib else ""
        yield "Best hand", f"{hand.points}{where}, {cards}{day(hand.when)}"


def day(moment: datetime) -> str:
    return short_date(moment.astimezone())


def _club_card(career: Career) -> Iterator[Block]:
    if career.latest:
        night, that_night, that_season = career.latest
        tallies = {
            short_date(night): that_night,
            f"Season {season_name(season_of(night))}": that_season,
            "All time": career.tally,
        }
        yield Heading("Club card")
        yield Facts([(when, f"{t}, in {counted(t.games, 'game')}") for when, t in tallies.items()])
        yield Paragraph(that_night.key, "aside")


def result_words(game: Result) -> str:
    words = "Won" if game.won else "Lost"
    if game.score is not None:
        words += f", {game.score} to {game.their_score}"
    return f"{words}, a skunk" if game.skunk else words


def _form(recent: Sequence[Result]) -> Iterator[Block]:
    bars = [Bar("W" if game.won else "L", game.margin or 0, result_words(game)) for game in recent]
    if any(game.margin for game in recent):
        caption = f"Won {sum(game.won for game in recent)} of the last {len(bars)}, newest last"
        yield Heading("Recent wins and losses, by points")
        yield Chart(caption, bars, round_ticks(bar.value for bar in bars))


def _matches(matches: Matches) -> Iterator[Block]:
    if not matches.latest:
        return
    counts = matches.outcomes
    told = (f"{counts[o]:,} {_OUTCOMES[o]}" for o in _OUTCOMES if counts[o] or o in (WON, LOST))
    yield Heading("Matches")
    yield Paragraph(f"{', '.join(told)}. The latest, each with its scorecard:")
    links = []
    for match in matches.latest:
        how = f"{capital(_OUTCOMES[match.outcome])}, {final_score(match.score)}"
        what = f"{match_title(match.length)} against {match.game.opponent}, {day(match.when)}"
        links.append(Link(f"{how}. {what}", "scorecard", str(match.game.id)))
    yield Links(links)


def _opponents(records: Mapping[str, TrackRecord]) -> Facts:
    rows = []
    for name, record in records.items():
        margin = "" if record.mean_margin is None else f", margin {record.mean_margin:+z.1f}"
        rows.append((f"Against {name}", _tally(record) + margin))
    return Facts(rows)


def _errors(errors: Errors, finished: int) -> Iterator[Block]:
    if errors.level:
        yield from (Heading("Level"), Paragraph(errors.level.headline))
        yield from (Fold("Details"), Paragraph(errors.level.details))
    if (games := errors.overall.games) or finished:
        yield Heading("Error rate")
    if not games:
        if finished:
            yield Paragraph("No game analysed yet.")
        return
    helped = f" ({errors.assisted} assisted)" if errors.assisted else ""
    # Parts of games are graded too, and are not among the finished.
    over = (
        f"{games} of {counted(finished, 'game')}" if games <= finished else counted(games, "game")
    )
    yield Paragraph(f"Points given up in an average game, in {over}{helped}. Lower is better.")
    toss, play = errors.overall.points_a_game
    yield Facts([("Tosses", f"{toss:.1f} points a game"), ("Play", f"{play:.1f} points a game")])
    if len(trend := errors.trend) > 1:
        tosses, plays = zip(*(period.points_a_game for period in trend), strict=True)
        yield _trend_chart("Tosses", tosses, trend[0].games)
        yield _trend_chart("Play", plays, trend[0].games)
    if habits := errors.habits.habits:
        yield Heading("Your habits")
        yield Paragraph(habit_words.summary(errors.habits))
        for each in habits:
            yield Paragraph(f"{each.habit.title}. {habit_words.in_brief(each)}")


def _trend_chart(label: str, costs: Sequence[float], games_each: int) -> Chart:
    period = counted(games_each, "game")
    bars = [Bar(f"{cost:.1f}", cost, f"{cost:.1f} points a game, over {period}") for cost in costs]
    ticks = round_ticks(costs, least_step=0.1)
    return Chart(f"{label}, by {period.removeprefix('1 ')}, newest last", bars, ticks)


def games_won(record: TrackRecord) -> Highlight:
    return Highlight(
        f"{_percent_won(record)}%", "Games won", f"{record.wins:,} of {record.games:,}"
    )


def average_margin(record: TrackRecord) -> Highlight:
    if record.mean_margin is None:
        return Highlight("–", "Your margin", "no scores were noted")
    return Highlight(f"{record.mean_margin:+z.1f}", "Your margin", "points a game")


def _percent_won(record: TrackRecord) -> int:
    """Return the share of games won. Only a perfect record is 100, and only a winless one 0."""
    percent = round(100 * record.wins / record.games)
    return min(max(percent, 1), 99) if 0 < record.wins < record.games else percent


def _tally(record: TrackRecord) -> str:
    if not record.games:
        return "none finished"
    percent = _percent_won(record)
    third = f", {record.third_won} {_OUTCOMES[THIRD_WON]}" if record.third_won else ""
    return f"{record.games} played, {record.wins} won, {record.losses} lost{third} ({percent}% won)"


def _skunks(counts: Sequence[int]) -> str:
    parts = [f"{count} {degree}" for count, degree in zip(counts, DEGREES, strict=True) if count]
    return ", ".join(parts) or "none"


def _losses(count: int) -> str:
    return "1 loss" if count == 1 else f"{count} losses"


def _means(means: Means, crib: str) -> str:
    parts = (("hand", means.hand), (crib, means.crib), ("pegging", means.pegging))
    known = ", ".join(f"{name} {mean:.1f}" for name, mean in parts if mean is not None)
    return f"mean {known}" if known else ""
