"""The rules of the game in words."""

from crib.core.rules import Counting, Rules, rules_for
from crib.features import Query
from crib.storage.games import unfinished_games
from crib.table.session import Session
from crib.table.settings import TABLE
from crib.text.counting import number_name
from crib.text.report import Block, Heading, Paragraph, Report
from crib.text.words import capital

Sections = tuple[tuple[str, tuple[str, ...]], ...]
"""Headings, each with its paragraphs."""


def report(session: Session, query: Query) -> Report:
    """Return the rules at the table named, or else of the game at hand, or else of the next."""
    named = TABLE.choice(query.choice) if query.choice else None
    games = (
        [session.game(query.game)] if query.game else unfinished_games(session.db, session.person)
    )
    usual = session.settings.terms(named)[0]
    at = games[0].setup if games and named in (None, games[0].table) else usual
    blocks: list[Block] = []
    sections = []
    for heading, paragraphs in rules_text(rules_for(at.table, at.counting)):
        blocks += [Heading(heading), *map(Paragraph, paragraphs)]
        sections.append({"heading": heading, "paragraphs": list(paragraphs)})
    data = {"table": at.table, "tables": list(TABLE.choices), "sections": sections}
    tables = {name: capital(name) for name in TABLE.choices}
    return Report(f"The rules at the {at.table} table", blocks, data, tables, at.table)


def rules_text(rules: Rules) -> Sections:
    """Return the whole of the rules at one table."""
    sections = (
        ("The aim", _aim(rules)),
        ("The deal", _deal(rules)),
        ("The play", _play(rules)),
        ("The show", _show(rules)),
        ("Skunks", _skunks(rules)),
        ("Counting your own points", _counting(rules)),
    )
    return tuple([(heading, paragraphs) for heading, paragraphs in sections if paragraphs])


def _aim(rules: Rules) -> tuple[str, ...]:
    aim = f"Be first to {rules.target}."
    if rules.lowball:
        aim = f"Score as little as you can: the first to {rules.target} loses."
    partners = ("Partners sit opposite each other and share one score.",)
    return (
        f"{aim} The game stops the moment that a peg gets there, so the order of counting matters.",
        *(partners if rules.seats > rules.sides else ()),
        "Aces are low and count 1. Jacks, queens and kings count 10.",
    )


def _deal(rules: Rules) -> tuple[str, ...]:
    if rules.seats == 2:
        turns = "After that you take turns. The player who is not dealing is the pone."
        crib, sharers = "a third hand", "all three hands"
    else:
        turns = "After that the deal passes to the left. The player on the dealer's left is pone."
        crib, sharers = "an extra hand", "all the hands"
    if rules.head_start:
        turns += f" The first pone pegs {rules.head_start} at once, to make up for the crib."
    toss = (
        f"You get {number_name(rules.dealt)} cards and toss {number_name(rules.tossed)} of them"
        f" into the crib, {crib} that scores for the dealer."
    )
    if rules.crib_from_pack:
        toss += f" The crib also gets {number_name(rules.crib_from_pack)} from the pack."
    return (
        f"Cut for the first deal: the low card deals. {turns}",
        toss,
        f"Pone then cuts the starter, a card that {sharers} will share. If it is a jack,"
        " the dealer pegs 2 for his heels.",
    )


def _play(rules: Rules) -> tuple[str, ...]:
    others = "the other player lays" if rules.seats == 2 else "the others lay"
    if rules.one_count:
        then = "That ends the play: there is one count only, and any cards left are not played."
    elif rules.seats == 2:
        then = "Then the count starts again, led by whoever did not lay the last card."
    else:
        then = "Then the count starts again, led from the left of whoever laid the last card."
    return (
        "Pone leads. Take turns to lay down a card, adding it to the count, which may not pass 31.",
        f"If no card of yours fits, you say go and {others} what they can. {then}",
        "Bringing the count to 15 or 31: 2. Laying the last card of a count short of 31: 1.",
        "Matching the rank just played: 2 for a pair, 6 for three alike, 12 for four.",
        "Making the last three or more cards a run, in any order: 1 a card.",
    )


def _show(rules: Rules) -> tuple[str, ...]:
    then = "the dealer's" if rules.seats == 2 else "the others round to the dealer's"
    return (
        f"Pone's hand is counted, then {then}, then the crib, each with the starter.",
        "Every set of cards that adds up to 15: 2. Every pair: 2.",
        "Every run of three or more: 1 a card.",
        f"{number_name(rules.kept).capitalize()} cards of one suit in the hand: {rules.kept},"
        f" or {rules.kept + 1} with the starter. A crib needs all five.",
        "The jack of the starter's suit, his nobs: 1.",
    )


def _skunks(rules: Rules) -> tuple[str, ...]:
    match rules.skunk_lines:
        case (single, double, triple, quadruple):
            return (
                f"A loser on {single} or less is skunked. On {double} or less it is a double skunk,"
                f" on {triple} or less a triple, and on {quadruple} a quadruple.",
            )
        case (single, *_):
            return (f"A loser on {single} or less is skunked.",)
    return ("There are none at this table.",)


def _counting(rules: Rules) -> tuple[str, ...]:
    claim = (
        "Claim your points after each card that you play, with the 1 for a go or last card, and"
        " for each hand and crib. Give the total, or pick out each combination. His heels is"
        " pegged for you."
    )
    match rules.counting:
        case Counting.GENTLE:
            return claim, "You are told of any slip, and peg the true count all the same."
        case Counting.MUGGINS:
            who = "your opponent" if rules.seats == 2 else "the opponent on your left"
            return (
                claim,
                f"Claim too few, and you peg only those: {who} may call muggins and take the rest."
                f" Claim too many, and you peg the true count while {who} pegs the excess.",
                "You may call muggins in your turn, by naming the points missed. Name more than"
                " were missed and you get only those. You are asked only if the opponent can"
                " miscount.",
            )
    return ()
