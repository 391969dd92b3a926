"""One rivalry as a report: the two side by side, the lead, the best hands and the first crib."""

from collections.abc import Iterator
from dataclasses import fields
from typing import Any

from crib.features.career import glance
from crib.features.career.career import hand_as_json
from crib.features.career.report import day
from crib.features.career.rivalry import Rivalry, RivalSide
from crib.features.career.rivalry_first_crib import FirstCrib, interval_words, verdict
from crib.features.career.rivalry_lead import LeadAfter, LeadHistory
from crib.features.career.rivalry_words import WHERE, as_partners, comparisons, lead_trend
from crib.storage.rivalries import Meeting
from crib.storage.ticks import moment_of
from crib.text.report import (
    Block,
    Facts,
    Fold,
    Grid,
    Hands,
    Heading,
    Highlight,
    Highlights,
    Paragraph,
    Report,
    WinOrLoss,
)
from crib.text.words import capital, counted, listed

_FIGURES = (1, 2)


def rivalry_report(rivalry: Rivalry) -> Report:
    name = capital(rivalry.rival.label)
    blocks: list[Block]
    if rivalry.lead:
        wins = [(rivalry.ours.wins, "You won"), (rivalry.theirs.wins, f"{name} won")]
        blocks = [
            Highlights([Highlight(f"{count:,}", label) for count, label in wins]),
            Heading("Side by side"),
            Grid(["", "You", name], [list(row) for row in comparisons(rivalry)], _FIGURES),
            *(Paragraph(words, "aside") for words in _notes(rivalry)),
            Fold("What these figures count"),
            *map(Paragraph, _key(rivalry)),
            *_lead(rivalry, rivalry.lead, name),
            *glance.form_of([WinOrLoss(bool(game.won), _told(game)) for game in rivalry.recent]),
            *_best_hands(rivalry, name),
            *_first_crib(rivalry.first_crib, rivalry.decided, name),
        ]
    else:
        where = f" {WHERE[rivalry.venue]}" if rivalry.venue else ""
        nothing = f"You have not finished a game against {name}{where} yet."
        blocks = [Paragraph(words) for words in list(_other_games(rivalry)) or [nothing]]
    return Report(f"You and {name}", blocks, _as_json(rivalry))


def _notes(rivalry: Rivalry) -> Iterator[str]:
    """Yield what the figures leave out."""
    if rivalry.venue:
        yield f"Only games {WHERE[rivalry.venue]} are counted here."
    if bare := rivalry.without_score:
        have, count = ("has", "it counts") if bare == 1 else ("have", "they count")
        yield (
            f"{counted(bare, 'game')} {have} no score, so {count} in wins, game points and"
            " streaks, but not in margins."
        )
    yield from _other_games(rivalry)


def _key(rivalry: Rivalry) -> Iterator[str]:
    played = [f"{counted(n, 'game')} {WHERE[venue]}" for venue, n in rivalry.venues.items() if n]
    yield f"In all, you have played {listed(played)}."
    yield "A win is 2 game points, and a skunk is 3. A double skunk is among the skunks too."
    yield "A streak is a run of wins."
    if rivalry.ours.spread is not None:
        yield "The biggest win is in points. The spread is all your points less all of theirs."
    if rivalry.ours.mean_hand is not None:
        yield "The averages are of the hands that Crib dealt or was told of."


def _other_games(rivalry: Rivalry) -> Iterator[str]:
    if together := as_partners(rivalry.wins_together, rivalry.losses_together):
        yield f"{together}."
    if rivalry.third_won:
        games = counted(rivalry.third_won, "game")
        yield f"A third player won {games}, which neither of you counts as a loss."


def _lead(rivalry: Rivalry, lead: LeadHistory, name: str) -> Iterator[Block]:
    if rivalry.decided < 2:
        return
    now = lead.line[-1].lead
    standing = "You are level."
    if now:
        standing = f"You are {counted(abs(now), 'game')} {'ahead' if now > 0 else 'behind'}."
    facts = []
    for whose, peak in ("Your", lead.highest), (f"{name}'s", lead.lowest):
        if peak.lead:
            size = counted(abs(peak.lead), "game")
            facts.append((f"{whose} biggest lead", f"{size}, {day(peak.when)}"))
    if now and lead.last_level.games:
        facts.append(("Last level", day(lead.last_level.when)))
    facts.append(("Changes of lead", f"{lead.changes:,}" if lead.changes else "none"))
    yield Heading("The lead over time")
    yield lead_trend(lead, f"{standing} Above zero you lead, and below it {name} does.")
    yield Facts(facts)
    if len(rivalry.years) > 1:
        rows = [(str(year), f"{won:,}", f"{lost:,}") for year, won, lost in rivalry.years[::-1]]
        yield Fold("Games won, year by year")
        yield Grid(["Year", "You", name], rows, _FIGURES)


def _told(game: Meeting) -> str:
    gap = "" if game.gap is None else f" by {game.gap}"
    skunk = ", a skunk" if game.skunk else ""
    return f"{'Won' if game.won else 'Lost'}{gap}{skunk}, {day(moment_of(game.ended))}"


def _best_hands(rivalry: Rivalry, name: str) -> Iterator[Block]:
    if not (rivalry.ours.best_hand or rivalry.theirs.best_hand):
        return
    yield Heading("Best hands")
    for who, hand in ("You", rivalry.ours.best_hand), (name, rivalry.theirs.best_hand):
        if hand is None:
            continue
        where = " in the crib" if hand.crib else ""
        words = f"{who} held {hand.points}{where} on {day(hand.when)}"
        if hand.cards and hand.starter is not None:
            yield Hands([(f"{words}. The last card was the starter", (*hand.cards, hand.starter))])
        else:
            yield Paragraph(f"{words}. The cards were not written down.")
    if rivalry.rival.computer:
        yield Paragraph("Crib does not keep a computer's best hand or its averages.", "aside")


def _first_crib(crib: FirstCrib, decided: int, name: str) -> Iterator[Block]:
    yield Heading("Does the first crib matter?")
    if not crib.games:
        yield Paragraph("Crib can tell only from games of two sides that say who dealt first.")
        return
    shares = {
        "Won with it": (crib.ours, crib.theirs),
        "Won without it": (crib.theirs.of_the_other, crib.ours.of_the_other),
    }
    yield Paragraph(verdict(crib))
    rows = [(label, str(ours), str(theirs)) for label, (ours, theirs) in shares.items()]
    yield Grid(["", "You", name], rows, _FIGURES)
    details = [interval_words(*crib.interval)] if crib.interval else []
    if left_out := decided - crib.games:
        details.append(
            f"This leaves out {counted(left_out, 'game')} with three players, or with no note of"
            " who dealt first."
        )
    if details:
        yield Fold("Details")
        yield from map(Paragraph, details)


def _as_json(rivalry: Rivalry) -> dict[str, Any]:
    crib, lead = rivalry.first_crib, rivalry.lead
    return {
        "player": _side_as_json(rivalry.ours) | {"first_crib": crib.ours._asdict()},
        "rival": _side_as_json(rivalry.theirs) | {"first_crib": crib.theirs._asdict()},
        "computer": rivalry.rival.computer,
        "venue": rivalry.venue,
        "venues": dict(rivalry.venues),
        "games": rivalry.decided + rivalry.third_won,
        "third_won": rivalry.third_won,
        "without_score": rivalry.without_score,
        "as_partners": {"wins": rivalry.wins_together, "losses": rivalry.losses_together},
        "first_crib": {"games": crib.games, "gain": crib.gain, "interval": crib.interval},
        "lead": _lead_as_json(lead) if lead else None,
        "years": [year._asdict() for year in rivalry.years],
    }


def _side_as_json(side: RivalSide) -> dict[str, Any]:
    return {part.name: getattr(side, part.name) for part in fields(side)} | {
        "game_points": side.game_points,
        "best_hand": hand_as_json(side.best_hand) if side.best_hand else None,
    }


def _lead_as_json(lead: LeadHistory) -> dict[str, Any]:
    def point(after: LeadAfter) -> dict[str, Any]:
        return after._asdict() | {"when": after.when.isoformat()}

    return {
        "highest": point(lead.highest),
        "lowest": point(lead.lowest),
        "last_level": point(lead.last_level),
        "changes": lead.changes,
        "line": [point(each) for each in lead.line],
    }
