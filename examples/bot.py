"""A complete cribbage bot: it tosses its highest cards, and plays for 15, 31 or a pair."""

import json
import sys


def value(card):
    return min("A23456789TJQK".index(card[0]) + 1, 10)


def play(hand, plays):
    count, last = 0, None
    for _, card in plays:
        # A card that would pass 31 began a new count.
        count = value(card) if count + value(card) > 31 else count + value(card)
        last = card[0]
    if all(count + value(card) > 31 for card in hand):
        count, last = 0, None  # Nothing fits, yet we are asked: we lead a new count.
    fits = [card for card in hand if count + value(card) <= 31]
    return max(fits, key=lambda c: (count + value(c) in (15, 31) or c[0] == last, value(c)))


for line in sys.stdin:
    request = json.loads(line)
    if request["ask"] == "discard":
        tossed = request["rules"]["tossed"] if "rules" in request else 2
        answer = {"cards": sorted(request["hand"], key=value)[-tossed:]}
    elif request["ask"] == "play":
        answer = {"cards": [play(request["hand"], request["plays"])]}
    else:
        answer = {}
    print(json.dumps(answer), flush=True)
