"""How often the coach's reason for an error names a concrete cause.

The errors are those of `novice`, `classic` and `club`, in games against one another. A reason is
concrete if it names something of the cards with a figure, which is judged from its words alone.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterator
from itertools import count, cycle, islice, permutations

from crib.core.game import Game
from crib.core.shuffle import derive_seed
from crib.engine.loading import engine
from crib.features.advice.reasons import Reason, why_graded
from crib.features.review.review import review_game
from crib.players.loop import moves
from crib.players.roster import make_player
from crib.storage.moves import Move
from crib.table.work import finish

CAUSES = {
    "the skunk line": r"skunk line\..*: ",
    "pegging out": r"pegs out at once|peg out \d|peg the (one hole|\d+ that you need|other \d+) \d",
    "counting out": r"(are enough|put them out) \d",
    "the reply": r"makes .* \(\d+% likely\)",
    "pegs at once": r"pegs .* for \d+ at once",
    "a later score or go": r"\d+ times in 100|later.* for \d\.\d points",
    "the hand, crib or pegging": r"(counts|crib gets|pegging goes|peg) \d+\.\d",
}


def reasons(seed: int) -> Iterator[Reason]:
    for number, names in zip(count(), cycle(permutations(("novice", "classic", "club"), 2))):
        players = [make_player(name, seed=number) for name in names]
        made = [Move(*move) for move in moves(players, Game.new(), derive_seed(seed, f"{number}"))]
        for _, choice in finish(review_game(engine(), made, seat=0)).decisions(0):
            if choice.grade.is_error:
                yield why_graded(choice.appraisal, choice.grade)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--errors", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--show", action="store_true", help="print every reason")
    options, kinds = parser.parse_args(), Counter()
    found = list(islice(reasons(options.seed), options.errors))
    for words, covered in found:
        kind = next((name for name, mark in CAUSES.items() if re.search(mark, words)), None)
        kinds[kind] += 1
        if options.show or not kind:
            print(f"{kind}, {covered:.0%}: {words}")
    shares = {
        "name a concrete cause": 1 - kinds[None] / len(found),
        "name causes that make half of the loss or more": sum(r.share >= 0.5 for r in found)
        / len(found),
    }
    for what, share in shares.items():
        print(f"{share:.1%} ± {1.96 * (share * (1 - share) / len(found)) ** 0.5:.1%} {what}")
    print(dict(kinds.most_common()))


if __name__ == "__main__":
    main()
