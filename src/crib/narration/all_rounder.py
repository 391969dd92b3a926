"""The all-rounder's choices in plain words. It knows points, and never a chance of winning."""

from crib.core.cards import Card
from crib.core.scoring import score_play
from crib.core.view import View
from crib.narration.counting import peg_reason
from crib.players.allrounder.play import WeighedPlay
from crib.players.allrounder.toss import WeighedToss
from crib.players.base import Reasons


def why_toss(view: View, toss: WeighedToss) -> str:
    whose = "your" if view.dealer == view.seat else "your partner's" if view.owns_crib else "their"
    return (
        f"{_basis(view)}: the hand that you keep averages {toss.hand:.1f},"
        f" and {whose} crib {toss.crib:.1f}."
    )


def why_play(view: View, play: WeighedPlay) -> str:
    if len(view.playable) == 1:
        return "It is your only play."
    pegs = peg_reason(score_play(view.pile, play.cards[0])) if play.now else "nothing"
    return f"{_basis(view)}: it pegs {pegs} now, and does best over the next two cards."


def all_rounder_lines(reasons: Reasons) -> list[str]:
    """Why the computer chose as it did, from the reasons stored with the choice."""
    rows = [
        (" and ".join(str(Card(code)) for code in row["cards"]), row["worth"])
        for row in reasons["options"]
    ]
    if len(rows) == 1:
        return [f"{rows[0][0]} was the only card that it could play."]
    over = "its hand and the crib" if reasons["ask"] == "toss" else "its card and the next two"
    gain = "Your points less its own" if reasons["lowball"] else "Its side's net points"
    return [
        "It goes by average points, from what it can see:",
        *(f"  {cards:<12} {worth:+6.2f}" for cards, worth in rows),
        f"{gain}, over {over}.",
    ]


def _basis(view: View) -> str:
    aim = "scoring less than they do" if view.rules.lowball else "average points"
    return f"Hints at this table go by {aim}, not the chance of winning"
