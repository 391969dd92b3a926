"""Each thing that the guide teaches, and the frames in which it can be seen.

No lesson suggests a card, so the guide is not assistance.
"""

from crib.core.rules import Rules
from crib.core.scoring import Kind
from crib.table.frames import Frame

LESSONS = {
    "aim": (
        "The aim",
        "Cribbage is a race round the board. Each point moves your peg one hole, and the first"
        " to {target} wins.",
    ),
    "cut": ("The cut for deal", "Each of you cuts a card from the pack. The lower card deals."),
    "toss": (
        "The crib",
        "Each of you keeps four cards and tosses two into the crib. The crib is an extra hand"
        " for the dealer.",
    ),
    "your-crib": (
        "Your crib",
        "You are the dealer, so this crib will score for you. You take turns to deal.",
    ),
    "their-crib": (
        "Their crib",
        "Your opponent is the dealer, so this crib will score for them. You take turns to deal.",
    ),
    "starter": (
        "The starter",
        "The card that is cut now is the starter. Later it counts as a fifth card in every hand.",
    ),
    "heels": ("His heels", "The starter is a jack, so the dealer pegs 2 at once."),
    "count": (
        "The count",
        "You take turns to lay a card and add it to the count, which may not pass 31. Aces are 1"
        " and picture cards 10.",
    ),
    "fifteen": ("Fifteen", "Whoever brings the count to exactly 15 pegs 2."),
    "pair": (
        "A pair",
        "A card of the same rank as the one before pegs 2. A third of that rank pegs 6, and a"
        " fourth 12.",
    ),
    "run": (
        "A run",
        "Three or more ranks in a row, such as 5, 6, 7, peg 1 for each card. They may be laid in"
        " any order.",
    ),
    "go": (
        "Go",
        "A player who cannot lay a card without passing 31 says go. When nobody can, the last to"
        " play pegs 1 and a new count begins.",
    ),
    "thirty-one": (
        "Thirty-one",
        "Whoever brings the count to exactly 31 pegs 2. Any cards that are left begin a new count.",
    ),
    "last-card": ("Last card", "Whoever lays the very last card pegs 1."),
    "show": (
        "The show",
        "Now you each take your four cards back, and score them together with the starter.",
    ),
    "fifteens": (
        "Fifteens in a hand",
        "Each set of cards that adds up to 15 scores 2. A card may be in more than one set.",
    ),
    "pairs": (
        "Pairs in a hand",
        "Two cards of one rank score 2. Three alike make three pairs, and so score 6.",
    ),
    "runs": (
        "Runs in a hand",
        "Three or more ranks in a row score 1 for each card. Suits do not matter, and aces are"
        " low.",
    ),
    "flush": (
        "A flush",
        "A hand all of one suit scores 4, or 5 if the starter matches too. A crib needs all five.",
    ),
    "nobs": ("His nobs", "The jack of the same suit as the starter scores 1."),
    "order": (
        "Who counts first",
        "The dealer always counts second. In a close finish, the other player may get home first.",
    ),
    "crib": (
        "Counting the crib",
        "Last of all, the dealer turns the crib over and scores it like another hand.",
    ),
    "par": (
        "The diamonds",
        "A diamond on the board marks par. Begin a deal at yours or past it, and average cards"
        " should get you home first.",
    ),
    "skunk": (
        "The skunk line",
        "A peg has passed the skunk line. Whoever loses on {skunk} or less is skunked, which is a"
        " heavier defeat.",
    ),
}
"""By topic, a title and one or two short sentences."""

_IN_THE_PLAY = {
    Kind.FIFTEEN: "fifteen",
    Kind.PAIR: "pair",
    Kind.THREE_ALIKE: "pair",
    Kind.FOUR_ALIKE: "pair",
    Kind.RUN: "run",
    Kind.GO: "go",
    Kind.THIRTY_ONE: "thirty-one",
    Kind.LAST_CARD: "last-card",
}
_IN_THE_SHOW = {
    Kind.FIFTEEN: "fifteens",
    Kind.PAIR: "pairs",
    Kind.RUN: "runs",
    Kind.FLUSH: "flush",
    Kind.NOBS: "nobs",
}


def topics_in(frame: Frame, rules: Rules) -> list[str]:
    """Return all that a frame has to teach, in the order in which to teach it.

    It goes by what is on the table, so that a game which is taken up in the middle is taught too.
    """
    if frame.result:
        return []
    show, dealing = frame.show, frame.dealer == frame.seat
    tossing = bool(frame.deal) and not frame.tossed
    playing = frame.starter is not None and show is None
    in_sight = {
        "aim": True,
        "cut": not frame.deal,
        "toss": tossing,
        "your-crib": tossing and dealing,
        "their-crib": tossing and not dealing,
        # In the first deal no peg has moved, so there is nothing to hold against par.
        "par": tossing and frame.deal > 1 and bool(frame.par),
        "starter": playing,
        "heels": Kind.HEELS in frame.scoring,
        "count": playing and (frame.turn is not None or bool(frame.plays)),
        "go": bool(frame.gone),
        "show": show is not None,
        "order": show is not None and show.seat == frame.dealer and not show.crib,
        "crib": show is not None and show.crib,
    }
    scores = _IN_THE_SHOW if show else _IN_THE_PLAY
    found = [topic for topic, seen in in_sight.items() if seen]
    found += [scores[kind] for kind in frame.scoring if kind in scores]
    return [*found, "skunk"] if max(frame.scores) > max(rules.skunk_lines) else found
