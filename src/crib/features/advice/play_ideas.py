"""The ideas of the play. Each knows itself by the cards, and takes its size from the search."""

from collections.abc import Iterator
from itertools import combinations

from crib.core.cards import FIVE, RANKS, TEN, Card, Cards, ranks_of, without
from crib.core.scoring import MAX_COUNT, SHORTEST_RUN, Kind, score_play
from crib.engine.courses import Way
from crib.features.advice.ideas import Idea, Points
from crib.features.advice.lines import (
    any_of,
    line_on_a_go,
    line_on_a_reply,
    rank_name,
    score_name,
    way_of,
)
from crib.features.advice.shape_ideas import LOW_CARD, shape_ideas
from crib.features.advice.two_plays import LATER, MAKES, SCORES, By, TwoPlays, of_rank
from crib.text.counting import item_name, peg_reason
from crib.text.seats import who
from crib.text.words import in_order

Ideas = Iterator[Idea]

FIFTEEN = 15


def play_ideas(plays: TwoPlays) -> Ideas:
    """Yield every idea that the cards allow, plainest first."""
    for ideas in _IDEAS:
        yield from ideas(plays)
    safety = plays.gain(By.THE_REPLY)
    for ideas in _GUARDS:  # A card that only swaps one danger for another guards against nothing.
        yield from (idea for idea in ideas(plays) if safety >= idea.size / 4)
    for ideas in _LATER_IDEAS:
        yield from ideas(plays)


# Points now


def take_the_points(plays: TwoPlays) -> Ideas:
    best, other = plays.best, plays.other
    if best.now > other.now:
        makes = f"{best.card} makes {peg_reason(score_play(plays.view.pile, best.card))}"
        if len(score_play(plays.view.pile, best.card)) > 1 or other.now:
            makes = f"{best.card} pegs {best.now}"
        instead = f"and {other.card} pegs {f'only {other.now}' if other.now else 'nothing'}"
        because = f"{makes}, {instead}"
        yield Idea("take-points", best.now - other.now, Points.OURS, "Take the points", because)


def hold_the_next_of_a_pair(plays: TwoPlays) -> Ideas:
    card = plays.best.card
    twin = next((each for each in plays.held_after(card) if each.rank == card.rank), None)
    if not twin or plays.view.rules.seats > 2 or not (points := plays.pegs(card, card, twin)):
        return
    size = plays.gain(By.MY_LATER_CARDS, ways=[Way.PAIR])
    if size <= 0:
        return
    if plays.view.pile and plays.view.pile[-1].rank == card.rank:
        because = f"if they make three alike on {card}, you have the fourth for {points}"
        yield Idea("pair-in-reserve", size, Points.OURS, "Pair it", because)
        return
    because = f"if they pair {card}, you have the third for {points}"
    if plays.view.total:
        yield Idea("pair-in-reserve", size, Points.OURS, "Play from your pair", because)
    elif card.value <= LOW_CARD < plays.other.card.value:
        size += plays.gain(By.THE_REPLY, ways=[Way.FIFTEEN])
        because = f"they cannot make fifteen on {card}, and if they pair it you peg {points}"
        yield Idea("low-pair-lead", size, Points.BOTH, "Lead from your low pair", because)
    else:
        yield Idea("pair-in-reserve", size, Points.OURS, "Lead from your pair", because)


# The reply


def stay_off_5_and_21(plays: TwoPlays) -> Ideas:
    other, count = plays.other.card, plays.count_after(plays.other.card)
    if count in (5, 21):
        way = Way.FIFTEEN if count == 5 else Way.THIRTY_ONE
        advice = f"Keep the count off {count}" if plays.view.total else "Do not lead a five"
        because = f"after {other}, any ten-card makes {MAKES[way]} for {_them(plays)}"
        size = plays.gain(By.THE_REPLY, ways=[way])
        yield Idea("five-or-21", size, Points.THEIRS, advice, because)


def give_no_fifteen(plays: TwoPlays) -> Ideas:
    best, other = plays.best.card, plays.other.card
    size, count = plays.gain(By.THE_REPLY, ways=[Way.FIFTEEN]), plays.count_after(best)
    if count <= LOW_CARD:
        advice = "Keep the count under five" if plays.view.total else "Lead low"
        because = f"{_they(plays)} cannot make fifteen on {best}, but can on {other}"
        yield Idea("no-fifteen", size, Points.THEIRS, advice, because)
    elif size > 0:
        advice = "Take the count past fifteen" if count > FIFTEEN else "Guard against fifteen"
        yield Idea("no-fifteen", size, Points.THEIRS, advice, _threat(plays, Way.FIFTEEN))


def give_no_run(plays: TwoPlays) -> Ideas:
    if (size := plays.gain(By.THE_REPLY, ways=[Way.RUN])) > 0:
        yield Idea("no-run", size, Points.THEIRS, "Do not invite a run", _threat(plays, Way.RUN))


def give_no_thirty_one(plays: TwoPlays) -> Ideas:
    if (size := plays.gain(By.THE_REPLY, ways=[Way.THIRTY_ONE])) > 0:
        because = _threat(plays, Way.THIRTY_ONE)
        yield Idea("no-thirty-one", size, Points.THEIRS, "Guard against thirty-one", because)


def give_no_pair(plays: TwoPlays) -> Ideas:
    view, best, other = plays.view, plays.best.card, plays.other.card
    seen = {*view.dealt, view.starter, *(card for _, card in view.plays)}
    known = [sum(1 for each in seen if each and each.rank == card.rank) for card in (best, other)]
    if (points := plays.pegs(other, other)) and view.pile and view.pile[-1].rank == other.rank:
        alike = score_name(plays, Way.PAIR, other)
        because = f"after {other}, {_they(plays)} may make {alike} for {points}"
    elif plays.count_after(best) + best.value > MAX_COUNT:
        because = f"there is room under thirty-one to pair {other}, but not {best}"
    elif known[0] > known[1]:
        seen_more = f"you have seen more {rank_name(best.rank)}s"
        because = f"{seen_more}, so {best} is less likely to be paired than {other}"
    else:
        because = f"{_they_are(plays)} likelier to pair {other} than {best}"
    size = plays.gain(By.THE_REPLY, ways=[Way.PAIR])
    yield Idea("no-pair", size, Points.THEIRS, "Guard against a pair", because)


def give_fewer_replies(plays: TwoPlays) -> Ideas:
    """Yield the safer card, where no one kind of reply need be most of its safety."""
    first, second, *_ = sorted(SCORES, key=lambda way: -plays.gain(By.THE_REPLY, ways=[way]))
    if plays.gain(By.THE_REPLY, ways=[second]) > plays.gain(By.THE_REPLY, ways=[first]) / 3 > 0:
        scores = (score_name(plays, way, plays.other.card) for way in (first, second))
        chances = f"more chance of {' or '.join(scores)}"
        because = f"{plays.other.card} gives {_them(plays)} {chances} than {plays.best.card} does"
        size = plays.gain(By.THE_REPLY, ways=[first, second])
        yield Idea("safer", size, Points.THEIRS, "Play safe", because)


# My later cards


def have_an_answer(plays: TwoPlays) -> Ideas:
    """Yield each line in which my next card scores, on a likely reply or after a go."""
    best = plays.best.card
    for way in SCORES:
        size = plays.gain(By.MY_LATER_CARDS, ways=[way])
        if size <= 0 or _by_my_next_card(plays, way) < size / 2:
            continue
        lines = line_on_a_reply(plays, way), line_on_a_go(plays, way)
        line = max(filter(None, lines), default=None)
        if not line or line.worth < size / 3:
            continue
        kind, advice = "answer-ready", "Set up a run" if way is Way.RUN else "Have an answer ready"
        if not line.replies:
            advice = "Set up your own card"
        elif line.replies == [FIVE] and way is Way.RUN:
            if plays.pegs(best, of_rank(FIVE)) < SHORTEST_RUN:
                kind, advice = "trap-five", "Trap a five"
        elif way is Way.THIRTY_ONE and min(line.replies) >= TEN and _eleven((best, line.answer)):
            kind, advice = "eleven", "Use your eleven"
        yield Idea(kind, size, Points.OURS, advice, line.words)


def keep_an_eleven(plays: TwoPlays) -> Ideas:
    count = plays.count_after(plays.best.card)
    if count % TEN and count + TEN <= MAX_COUNT:
        return  # Ten-cards would not bring this count to 20, nor would they begin the next.
    kept, broken = (_eleven(plays.held_after(o.card)) for o in (plays.best, plays.other))
    scoring = plays.chief_ranks(By.MY_LATER_CARDS, Way.THIRTY_ONE)
    if kept and not broken and scoring and set(scoring) <= {card.rank for card in kept}:
        because = f"after {plays.best.card}, your {kept[0]} and {kept[1]} can make thirty-one"
        size = plays.gain(By.MY_LATER_CARDS, ways=[Way.THIRTY_ONE])
        yield Idea("eleven", size, Points.OURS, "Keep your eleven", because)


def keep_a_scoring_card(plays: TwoPlays) -> Ideas:
    """Yield the cards that players keep back for a purpose: a pair, a five, low or close cards."""
    best, other = plays.best.card, plays.other.card
    splits_them = not _has_close_cards(plays.held_after(other))
    for way in SCORES if plays.view.rules.seats == 2 else ():
        if not (card := plays.scorer(way)):
            continue
        apart = {abs(c.rank - card.rank): c for c in without(plays.held_after(best), (card,))}
        neighbour = apart.get(1) or apart.get(2)
        if way is Way.PAIR and card.rank == other.rank and 0 in apart:
            advice = "Keep your pair together"
            because = f"after {best}, you may lay your {rank_name(card.rank)}s one after the other"
        elif way is Way.FIFTEEN and card.rank == other.rank == FIVE:
            advice = "Save your five"
            because = f"play {best} now, and {other} can make fifteen when they lead a ten-card"
        elif way is Way.FIFTEEN and card.rank == FIVE and plays.count_after(best) > FIFTEEN:
            advice = "Save your five"
            because = f"{best} is likelier than {other} to leave it a fifteen in the next count"
        elif way is Way.RUN and neighbour and other in (card, neighbour) and splits_them:
            advice = "Keep your close cards together"
            because = f"play {best} now, and hold {in_order(sorted((card, neighbour)))} for a run"
        elif card.rank == other.rank and plays.is_better_kept(way):
            advice = f"Keep {other} back"
            because = f"play {best} now, as {other} has more chance of {MAKES[way]} later on"
        else:
            continue
        size = min(plays.gain(By.MY_LATER_CARDS, ways=[way]), plays.gain(By.MY_LATER_CARDS))
        yield Idea("score-later", size, Points.OURS, advice, because, is_remote=True)


def play_for_the_go(plays: TwoPlays) -> Ideas:
    """Yield the end of the count, the go and thirty-one together, by the cards that win it."""
    best, other = plays.best.card, plays.other.card
    count, instead = plays.count_after(best), plays.count_after(other)
    size = plays.gain(*LATER, ways=[Way.GO, Way.THIRTY_ONE])
    lines = line_on_a_reply(plays, Way.THIRTY_ONE), line_on_a_go(plays, Way.THIRTY_ONE)
    line = max(filter(None, lines), default=None)
    if line and min(line.worth, _by_my_next_card(plays, Way.THIRTY_ONE)) >= size / 3:
        yield Idea("go", size, Points.BOTH, "Play for thirty-one", line.words)
        return
    if plays.gain(*LATER, ways=[Way.GO]) < size / 4 or count == MAX_COUNT:
        return
    if instead == MAX_COUNT:
        because = f"{other} ends the count, but after {best} there is a go still to be won"
    elif other.value < best.value and other.rank not in ranks_of(plays.held_after(other)):
        because = f"play {best} now, and keep the lower {other}, which is likelier to fit later"
    elif plays.gain(*LATER, ways=[Way.GO]) >= size / 2:
        side = "your side is" if plays.view.rules.seats > plays.view.rules.sides else "you are"
        because = f"{side} likelier to get a go or the last card after {best} than after {other}"
    else:
        return
    yield Idea("go", size, Points.BOTH, "Play for the go", because)


# Other players' later cards


def set_up_partner(plays: TwoPlays) -> Ideas:
    if (size := plays.gain(By.PARTNER, ways=SCORES)) > 0:
        makes = MAKES[max(SCORES, key=lambda way: plays.gain(By.PARTNER, ways=[way]))]
        best, other = plays.best.card, plays.other.card
        because = f"your partner has more chance of {makes} after {best} than after {other}"
        yield Idea("partner", size, Points.OURS, "Help your partner", because, is_remote=True)


def avoid_a_trap(plays: TwoPlays) -> Ideas:
    best, other = plays.best.card, plays.other.card
    if plays.view.rules.seats == 2 and (len(plays.view.hand) == 2 or best.rank == FIVE):
        size, advice = plays.gain(By.THEIR_LATER_CARDS, ways=[Way.RUN]), f"Get rid of {best} now"
        because = f"if you keep {best} and play {other}, they may trap it in a run"
        yield Idea("their-later", size, Points.THEIRS, advice, because, is_remote=True)


_IDEAS = (
    take_the_points,
    hold_the_next_of_a_pair,
    stay_off_5_and_21,
)
_GUARDS = (
    give_no_run,
    give_no_fifteen,
    give_no_thirty_one,
    give_no_pair,
)
_LATER_IDEAS = (
    shape_ideas,
    keep_an_eleven,
    have_an_answer,
    give_fewer_replies,
    play_for_the_go,
    keep_a_scoring_card,
    set_up_partner,
    avoid_a_trap,
)


def passed_up(plays: TwoPlays) -> str | None:
    """Return advice to leave what the other card scores, if that is what makes it tempting."""
    best, other = (score_play(plays.view.pile, o.card) for o in (plays.best, plays.other))
    left = [item for item in other if item.kind not in {each.kind for each in best}]
    if plays.view.rules.lowball or not left or plays.best.now >= plays.other.now:
        return None
    name = "run" if left[0].kind is Kind.RUN else item_name(left[0]).removeprefix("a ")
    return f"Pass up the {name}"


def level_now(plays: TwoPlays) -> str | None:
    """Return advice that says so, if both cards score and score the same."""
    best = plays.best
    if plays.view.rules.lowball or not best.now or best.now != plays.other.now:
        return None
    return f"Both peg {best.now}, so look ahead"


def _by_my_next_card(plays: TwoPlays, way: Way) -> float:
    wanted = By.MY_LATER_CARDS, 1, way
    return plays.gain_where(lambda gain: (gain.by, gain.peg.later, gain.peg.way) == wanted)


def _has_close_cards(cards: Cards) -> bool:
    return any(abs(a.rank - b.rank) in (1, 2) for a, b in combinations(cards, 2))


def _eleven(cards: Cards) -> tuple[Card, Card] | None:
    return next(
        ((a, b) for a, b in combinations(sorted(cards), 2) if a.value + b.value == 11), None
    )


def _threat(plays: TwoPlays, way: Way) -> str:
    """Say which reply to the other card scores in one way."""
    best, other, makes = plays.best.card, plays.other.card, MAKES[way]
    ranks = plays.chief_ranks(By.THE_REPLY, way)
    replies = any_of(ranks)
    on_best = [rank for rank in RANKS if way_of(plays, best, of_rank(rank)) is way]
    if on_best and not set(on_best) & set(ranks) and plays.view.rules.seats == 2:
        return (
            f"they are likelier to play {replies} for {makes} on {other}"
            f" than {any_of(on_best)} on {best}"
        )
    if plays.risk(best, way) > plays.risk(other, way) / 4:
        return f"{_they_are(plays)} likelier to make {makes} on {other}, with {replies}"
    return f"after {other}, {replies} makes {makes} for {_them(plays)}"


def _they(plays: TwoPlays) -> str:
    """Return whoever replies, as the subject of a sentence."""
    return who(plays.view, plays.view.rules.left_of(plays.view.seat))


def _they_are(plays: TwoPlays) -> str:
    return "they are" if plays.view.rules.seats == 2 else f"{_they(plays)} is"


def _them(plays: TwoPlays) -> str:
    return "them" if plays.view.rules.seats == 2 else _they(plays)
