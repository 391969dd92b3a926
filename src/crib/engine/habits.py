"""What draws a player to one card more than another.

A player's habits are one weight for each of these. A card's appeal is the weighted sum, and its
chance of being played is the softmax of that over the cards that fit.
"""

from crib.engine.hands import RANKS

POINTS = 0
"""For each point that it pegs."""
WINS = 1
"""It pegs out."""
PAIRS = 2
"""It matches the last card."""
TOUCHES = 3
"""It is one rank from the last card. The next weight is for two ranks."""
RISK = 5
"""For each point that the other player can expect in reply."""
BLOCKS = 6
"""For each such point that the player's own cards rule out."""
COMEBACK = 7
"""For each point that another card in the hand would peg after a scoring reply."""
FOLLOWS = 8
"""For each other card in the hand that would still fit."""
TWIN = 9
"""For each other card of its rank in the hand. The next two: on a lead, and when it pairs."""
BOOK = 12
"""For the logarithm of how often the solved play chooses it."""
COUNT = 13
"""By the count that it makes, 0 to 31."""
LEAD = COUNT + 32
"""By rank, for the first card of a count."""
RANK = LEAD + RANKS
"""By rank, for any other."""

HABITS = RANK + RANKS

OFF_BOOK = 0.03
"""Added to each chance in the book, so that a card that it never plays still has a logarithm."""

WHIM = 0.02
"""The chance of a card chosen at random. It keeps every legal play possible for every hand."""
