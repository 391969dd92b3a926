"""Ideas about the shape of the play: how high the count is left, and which cards stay together.

Each makes several small gains at once, so it is sized by all the pegs that it bears on.
"""

from collections.abc import Iterator

from crib.core.cards import TEN, Cards, ranks_of
from crib.core.scoring import MAX_COUNT
from crib.engine.courses import Way
from crib.features.advice.ideas import Idea, Points
from crib.features.advice.two_plays import LATER, By, TwoPlays
from crib.text.words import in_order

LOW_CARD = 4
END_OF_THE_COUNT = (Way.GO, Way.THIRTY_ONE)


def shape_ideas(plays: TwoPlays) -> Iterator[Idea]:
    yield from leave_little_room(plays)
    yield from keep_a_run(plays)
    yield from keep_low_cards(plays)


def leave_little_room(plays: TwoPlays) -> Iterator[Idea]:
    """Yield a high count, which fewer replies fit and which is likelier to take the go."""
    best, other = plays.best.card, plays.other.card
    count, instead = plays.count_after(best), plays.count_after(other)
    if count <= instead or not MAX_COUNT - TEN < count < MAX_COUNT:
        return
    the_end = plays.gain(*LATER, ways=END_OF_THE_COUNT)
    safety = plays.gain(By.THE_REPLY)
    if the_end < safety / 3:
        return  # It is the reply alone that matters, and that has ideas of its own.
    if instead + TEN > MAX_COUNT:
        because = f"{best} makes {count}, so fewer cards can follow than after {other}"
    else:
        because = f"{best} makes {count}, which shuts out ten-cards"
    low = [card for card in plays.held_after(best) if count + card.value <= MAX_COUNT]
    if other in low:
        because += f", and keeps {in_order(sorted(low))} to play last"
    yield Idea("high-count", the_end + safety, Points.BOTH, "Play for the go", because)


def keep_a_run(plays: TwoPlays) -> Iterator[Idea]:
    """Yield three cards in a row, where the other move would break them."""
    best, kept = plays.best.card, plays.held_after(plays.best.card)
    if not _is_a_run(kept) or _is_a_run(plays.held_after(plays.other.card)):
        return
    runs = plays.gain(By.MY_LATER_CARDS, ways=[Way.RUN])
    if runs > 0:
        because = f"play {best} now, and hold {in_order(sorted(kept))} for runs later in the play"
        yield Idea("keep-run", runs, Points.OURS, "Keep your run together", because)


def keep_low_cards(plays: TwoPlays) -> Iterator[Idea]:
    """Yield low cards, which can still be laid, and score, when the count is nearly full."""
    best, other = plays.best.card, plays.other.card
    if not other.value <= LOW_CARD < best.value or plays.count_after(best) + TEN > MAX_COUNT:
        return
    low = sorted(card for card in plays.held_after(best) if card.value <= LOW_CARD)
    the_end = plays.gain(*LATER, ways=END_OF_THE_COUNT)
    size = the_end + plays.gain(By.MY_LATER_CARDS, ways=[Way.PAIR])
    if the_end > 0:
        because = f"play {best} now, and keep {in_order(low)} to score at the end of the count"
        yield Idea("low-cards", size, Points.BOTH, "Save your low cards", because)


def _is_a_run(cards: Cards) -> bool:
    ranks = ranks_of(cards)
    return len(ranks) == 3 and ranks == (ranks[0], ranks[0] + 1, ranks[0] + 2)
