"""The rules of the game, for the help in every front end."""

RULES: tuple[tuple[str, tuple[str, ...]], ...] = (
    (
        "The aim",
        (
            "Be first to 121. The game stops the moment that a peg gets there, so the order of"
            " counting matters.",
            "Aces are low and count 1. Jacks, queens and kings count 10.",
        ),
    ),
    (
        "The deal",
        (
            "Cut for the first deal: the low card deals. After that you take turns. The player"
            " who is not dealing is the pone.",
            "You get six cards and toss two of them into the crib, a third hand that scores for"
            " the dealer.",
            "Pone then cuts the starter, a card that all three hands will share. If it is a jack,"
            " the dealer pegs 2 for his heels.",
        ),
    ),
    (
        "The play",
        (
            "Pone leads. Take turns to lay down a card, adding it to the count, which may not"
            " pass 31.",
            "If no card of yours fits, you say go and the other player lays what they can. Then"
            " the count starts again, led by whoever did not lay the last card.",
            "Bringing the count to 15 or 31: 2. Laying the last card of a count short of 31: 1.",
            "Matching the rank just played: 2 for a pair, 6 for three alike, 12 for four.",
            "Making the last three or more cards a run, in any order: 1 a card.",
        ),
    ),
    (
        "The show",
        (
            "Pone's hand is counted, then the dealer's, then the crib, each with the starter.",
            "Every set of cards that adds up to 15: 2. Every pair: 2.",
            "Every run of three or more: 1 a card.",
            "Four cards of one suit in the hand: 4, or 5 with the starter. A crib needs all five.",
            "The jack of the starter's suit, his nobs: 1.",
        ),
    ),
    (
        "Skunks",
        (
            "A loser on 90 or less is skunked. On 60 or less it is a double skunk, on 30 or less a"
            " triple, and on 0 a quadruple.",
        ),
    ),
)
"""Headings, each with its paragraphs."""
