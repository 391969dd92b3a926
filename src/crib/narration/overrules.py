"""What the classic opponent has learned, in plain words."""

from collections.abc import Sequence
from textwrap import wrap

from crib.narration.reasons import WIDTH
from crib.players.classic.learning import PEG
from crib.players.classic.overrules import Overrule


def overrule_lines(found: Sequence[Overrule], *, cards: int, situations: int) -> list[str]:
    if not situations:
        return ["The card history is empty. It grows as you play classic, and with crib train."]
    lines = [f"The card history holds {cards:,} cards, filed under {situations:,} situations."]
    if not found:
        return [*lines, "So far it overrules the eighteen rules in none of them."]
    lines += ["Where it most overrules the eighteen rules:", ""]
    for number, (situation, seen, rules, history) in enumerate(found, 1):
        advice = f"{'Favour' if history > 0 else 'Avoid'} {situation.words()}."
        lines += wrap(advice, WIDTH, initial_indent=f"{number:>3}. ", subsequent_indent=" " * 5)
        times = "once" if seen == 1 else f"{seen:,} times"
        lines.append(f"     Rules {rules:+.1f}, history {history:+.1f}; seen {times}.")
    note = f"Ratings are against the other cards on offer. About {PEG} make one peg."
    return [*lines, "", note]
