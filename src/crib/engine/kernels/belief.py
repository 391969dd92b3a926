"""The hands that the opponent could hold, and how likely each is."""

from crib.core.cards import JACK
from crib.engine.hands import FIRST, RANKS
from crib.engine.jit import kernel, wide
from crib.engine.kernels.policy import fitting, size_up, weigh_choices
from crib.engine.layout import Record
from crib.engine.tables import Array

JACKS = JACK - 1


@kernel(inline=True)
def ways(facts: Record, hand: int, unseen: Array) -> float:
    """How many sets of unseen cards have these ranks."""
    sets, alike = 1.0, 0
    for at in range(facts.held[hand]):
        rank = facts.ranks[hand, at]
        alike = alike + 1 if at > 0 and rank == facts.ranks[hand, at - 1] else 0
        sets *= max(unseen[rank] - alike, 0) / (alike + 1)
    return sets


@kernel(inline=True)
def joined(facts: Record, hand: int, other: int) -> int:
    for at in range(facts.held[other]):
        hand = wide(facts.more[hand, facts.ranks[other, at]])
    return hand


@kernel(inline=True)
def jacks_in(facts: Record, hand: int) -> int:
    jacks = 0
    for at in range(facts.held[hand]):
        jacks += facts.ranks[hand, at] == JACKS
    return jacks


@kernel()
def guess_hands(
    facts: Record, desk: Record, their_role: int, unseen: Array, played: int, passed: int
) -> int:
    """List what goes with the cards played, by how often it is dealt and kept. Returns how many.

    `passed` is the most room that there was when the opponent could not play.
    """
    held = 4 - wide(facts.held[played])
    count = wide(0)
    for hand in range(FIRST[held], FIRST[held + 1]):
        sets = ways(facts, hand, unseen)
        if sets > 0 and (held == 0 or facts.value[facts.ranks[hand, 0]] > passed):
            guess = desk.guesses[count]
            guess.hand, guess.show = hand, 0
            guess.weight = sets * desk.liking[their_role, joined(facts, hand, played)]
            count += 1
    normalise(desk, count)
    return count


@kernel()
def normalise(desk: Record, count: int) -> None:
    total = 0.0
    for at in range(count):
        total += desk.guesses[at].weight
    for at in range(count):
        desk.guesses[at].weight /= total


@kernel()
def turn_face_down(desk: Record) -> None:
    for rank in range(RANKS):
        desk.face_down[rank] = 4


@kernel()
def infer(
    all_facts: Array,
    desks: Array,
    their_role: int,
    unseen: Array,
    starter: int,
    plays: Array,
    played: int,
    passed: int,
) -> int:
    """Guess the hands, and weigh each by the chance that it would have been played this way.

    A row of `plays` is: whether it was theirs, its rank, the pile, my cards, their need, and its
    place in the book.
    """
    facts, desk = all_facts[0], desks[0]
    desk.their_role = their_role
    count = guess_hands(facts, desk, their_role, unseen, played, passed)
    turn_face_down(desk)
    desk.face_down[starter] -= 1
    to_come = played
    for row in range(len(plays)):
        rank, pile, place = plays[row, 1], plays[row, 2], plays[row, 5]
        if plays[row, 0]:
            size_up(facts, desk, pile, plays[row, 3], plays[row, 4])
            for at in range(count):
                hand = joined(facts, wide(desk.guesses[at].hand), to_come)
                desk.guesses[at].weight *= _chance_of(facts, desk, place, hand, pile, rank)
            to_come = wide(facts.less[to_come, rank])
        desk.face_down[rank] -= 1
    normalise(desk, count)
    return count


@kernel(inline=True)
def _chance_of(facts: Record, desk: Record, place: int, hand: int, pile: int, rank: int) -> float:
    """Of the very card that was seen. From a pair, its twin would have come as often."""
    held = wide(facts.held[hand])
    fit = fitting(facts, hand, held, pile)
    weigh_choices(facts, desk, place, hand, held, fit)
    chance, alike = 0.0, 0
    for at in range(fit):
        if facts.ranks[hand, at] == rank:
            chance += desk.odds[at]
            alike += 1
    return chance / max(alike, 1)
