"""Cards against chance, and decks' fingerprints, in plain ASCII."""

from collections.abc import Iterable
from itertools import groupby
from math import ceil, floor
from textwrap import wrap

from crib.career.chance import Measure, Side
from crib.career.fairness import FEWEST_TRIALS, Fairness, Figure, Verdict
from crib.core.cards import Cards
from crib.core.events import Dealt, StarterCut
from crib.core.seal import Seal
from crib.narration.events import Narrator
from crib.notation.cards import show_cards
from crib.notation.text import printable

WIDTH = 76

ABOUT_FINGERPRINTS = (
    "Each deck is shuffled and sealed before it is dealt. Its fingerprint would change if one card"
    " moved. Note it now, and when the deal is over you can check that the deck was not touched."
)
ABOUT_THE_RANGE = "Fair cards land in the usual range 19 times in 20."

TITLES = {
    Measure.FIVES: "Fives dealt",
    Measure.JACKS: "Jacks dealt",
    Measure.WORTH: "Points in the best four of the six cards dealt",
    Measure.STARTER_HAND: "Points that the starter added to the hand",
    Measure.STARTER_CRIB: "Points that the starter added to the crib",
    Measure.HEELS: "Jacks cut as dealer (his heels)",
    Measure.FIRST_DEAL: "Cuts won for the first deal",
}
_ROW = 13


def fitted(lines: Iterable[str]) -> list[str]:
    """Sentences wrapped for 80 columns. Indented lines are laid out already."""
    rows: list[str] = []
    for line in map(printable, lines):
        rows += [line] if line[:1] in ("", " ") else wrap(line, WIDTH)
    return rows


def fairness_lines(fairness: Fairness) -> list[str]:
    whose = f" for {fairness.player}" if fairness.player else ""
    whose += f" against {fairness.opponent}" if fairness.opponent else ""
    if not fairness.deals:
        return [f"Crib has finished no deals{whose} yet, so there is nothing to set beside chance."]
    deals = f"{fairness.deals:,} deal{'s' * (fairness.deals != 1)}"
    lines = [f"The cards{whose}, over {deals}", conclusion(fairness), ""]
    for measure, figures in groupby(fairness.figures, lambda figure: figure.measure):
        lines += [TITLES[measure], *map(_figure_line, figures)]
    if fairness.verdict is not Verdict.TOO_FEW:
        lines += ["", ABOUT_THE_RANGE]
    return lines


def conclusion(fairness: Fairness) -> str:
    if fairness.verdict is Verdict.TOO_FEW:
        return f"It is too soon to judge: that takes {FEWEST_TRIALS} deals, or about three games."
    if suspect := fairness.having(Verdict.SUSPECT):
        what = "; ".join(dict.fromkeys(TITLES[figure.measure].lower() for figure in suspect))
        return (
            f"These cards do not look like chance: see {what}. Fair dealing strays so far in about"
            " 1 career in 100, even allowing for the number of figures."
        )
    judged = len(fairness.having(Verdict.ORDINARY, Verdict.UNUSUAL))
    if unusual := len(fairness.having(Verdict.UNUSUAL)):
        return (
            f"These cards look like chance. Of {judged} figures, {unusual}"
            f" {'is' if unusual == 1 else 'are'} outside the usual range, but none by more than"
            " luck explains when so many are looked at."
        )
    return f"These cards look like chance: all {judged} figures judged are in the usual range."


def _figure_line(figure: Figure) -> str:
    who = "You:" if figure.side is Side.PLAYER else "Computer:"
    return f"  {who:<10}{figure_words(figure)}"


def figure_words(figure: Figure) -> str:
    observed, expected = figure.sample.observed, figure.sample.expected
    mean = f"{expected:,.{int(expected < 100)}f}"
    line = f"{observed:,.0f}; chance gives {mean}"
    if figure.interval is None:
        return f"{line}. Too few to judge."
    low, high = figure.interval
    way = "high" if observed > expected else "low"
    note = {Verdict.UNUSUAL: f" A bit {way}.", Verdict.SUSPECT: f" Too {way}."}
    return f"{line}, usually {ceil(low):,} to {floor(high):,}.{note.get(figure.verdict, '')}"


def sealed_lines(deal: int, fingerprint: str, *, dealt: bool) -> list[str]:
    when = "in play" if dealt else "not yet dealt"
    return [f"Deal {deal}, {when}. Its deck is sealed, with this fingerprint:", f"  {fingerprint}"]


def opened_lines(
    narrator: Narrator, seal: Seal, dealt: Dealt, cut: StarterCut | None, *, fixed: bool
) -> list[str]:
    def places(cards: Cards) -> str:
        return ", ".join(str(seal.deck.index(card) + 1) for card in cards)

    deck = seal.deck
    lines = [f"Deal {dealt.number} is over. Its fingerprint was:", f"  {seal.fingerprint}"]
    lines.append("The deck, from the top:")
    for at in range(0, len(deck), _ROW):
        cards = "".join(f"{card!s:>4}" for card in deck[at : at + _ROW])
        lines.append(f"  {at + 1:>2} to {at + _ROW}:{cards}")
    for seat, hand in sorted(enumerate(dealt.hands), key=lambda pair: deck.index(pair[1][0])):
        lines.append(f"{narrator.name(seat)} got cards {places(hand)}: {show_cards(hand)}.")
    if cut and fixed:
        lines.append(f"The starter was fixed as card {places((cut.starter,))}: {cut.starter}.")
    elif cut:
        lines.append(
            f"{narrator.name(cut.seat)} cut card {places((cut.starter,))} as the starter:"
            f" {cut.starter}."
        )
    codes = seal.line.removeprefix(seal.salt)
    half = len(codes) // 2
    return [
        *lines,
        "",
        f"The salt, which was secret until now: {seal.salt}",
        "The line to hash is the salt, then the deck (T is ten), with no spaces.",
        "This command joins it up and prints the fingerprint:",
        f'  echo "{seal.salt}',
        f"  {codes[:half]}",
        f"  {codes[half:]}",
        "  \" | tr -d ' \\r\\n' | sha256sum",
    ]
