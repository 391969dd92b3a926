"""What the sampling evaluator knows of each table: `Knowledge`, in c/sampling.h."""

from pathlib import Path

from crib.core.errors import InvalidRulesError
from crib.core.rules import TABLES, Rules
from crib.engine.hands import HANDS
from crib.engine.tables import TARGET

SAMPLED_TABLES = ("five-card", "lowball", "partners", "three")
SEATS = 4
FEATURES, WIDTH = 1088, 32

# Each is a `struct` code and a shape. The outcomes follow, as c/outcomes.c describes them. A seat
# goes by its place in the deal, from 0 on the dealer's left, and hands are numbered as in `hands`.
LAYOUT = {
    # `shape_of` the rules, and then how many knots each side's axis of the outcomes has.
    "shape": ("i", (7,)),
    # [seat]: how often a keep of different ranks is a flush.
    "flush": ("f", (SEATS,)),
    # [seat, hand]: how readily a sound player keeps such cards, or tosses them.
    "liking": ("f", (SEATS, len(HANDS))),
    # [seat, keep]: what the play is worth with it.
    "pegging": ("f", (SEATS, len(HANDS))),
    # A row for each feature in c/network.c, and then the weights of the output.
    "network": ("f", (FEATURES + 1, WIDTH)),
    # [need]: where it lies along an axis of the outcomes. A fraction is between two knots.
    "place": ("f", (TARGET + 1,)),
}


def shape_of(rules: Rules) -> tuple[int, ...]:
    """Return all that makes one table's deals unlike another's."""
    return rules.seats, rules.sides, rules.dealt, rules.tossed, rules.one_count, rules.lowball


def table_like(rules: Rules) -> str:
    """Return the name of the sampled table that is played by these rules, to any usual target."""
    for name in SAMPLED_TABLES:
        if shape_of(TABLES[name]) == shape_of(rules) and rules.target <= TARGET:
            return name
    raise InvalidRulesError("the engine knows no table with these rules")


def knowledge_file(table: str) -> Path:
    return Path(__file__).with_name(f"{table}.xz")
