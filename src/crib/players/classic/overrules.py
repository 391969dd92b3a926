"""Where a card history says the opposite of the eighteen rules."""

from typing import NamedTuple

from crib.players.classic.learning import DOUBT, HUNDREDTHS, history_share
from crib.players.classic.situations import COARSE, MIDDLE, Situation
from crib.storage.card_history import Records


class Overrule(NamedTuple):
    """A situation in which the history reverses the rules.

    Ratings are in the points of the rules, against the mean of the cards on offer.
    """

    situation: Situation
    seen: int
    rules: float
    """What the rules made of such a card, on average."""
    history: float
    """What the history adds to that. It is the larger of the two, and of the other sign."""

    @property
    def weight(self) -> float:
        """The reversal, which is as large as the weaker verdict, discounted where it is rare."""
        reversal = min(abs(self.rules), abs(self.rules + self.history))
        return reversal * self.seen / (self.seen + DOUBT)


def overrules(records: Records) -> list[Overrule]:
    """Return where the history reverses the rules, weightiest first.

    Each coarse situation gives one at most, or variants would crowd in.
    """
    keys = {Situation.from_key(key): key for key in records}
    best: dict[Situation, Overrule] = {}
    for situation, key in keys.items():
        record, nest = records[key], _nest(situation)
        rules = record.favoured / HUNDREDTHS / record.seen
        history = history_share([keys[outer] for outer in nest if outer in keys], records)
        if rules * (rules + history) < 0:
            found = Overrule(situation, record.seen, rules, history)
            best[nest[0]] = max(best.get(nest[0], found), found, key=lambda o: o.weight)
    return sorted(best.values(), key=lambda o: o.weight, reverse=True)


def cards_weighed(records: Records) -> int:
    """Return how many cards the history has weighed.

    Each card was filed under exactly one coarse situation.
    """
    return sum(r.seen for key, r in records.items() if Situation.from_key(key).level == COARSE)


def _nest(situation: Situation) -> list[Situation]:
    """Return the situations that hold this one, coarse first, down to itself."""
    coarse = Situation(COARSE, situation.points, situation.gap, situation.high, situation.twin)
    middle = situation._replace(level=MIDDLE, last=0, rest=0)
    return [coarse, middle, situation][: situation.level + 1]
