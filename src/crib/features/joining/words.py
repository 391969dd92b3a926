"""What a plan would bring, in words."""

from crib.features.joining.plan import Plan
from crib.features.joining.versions import forks_sentence
from crib.text.words import counted, listed

NAMES_SHOWN = 6


def arrivals(plan: Plan) -> list[str]:
    """Return a phrase for each kind of thing that only the other folder has.

    There is none if joining would add nothing.
    """
    found = []
    if plan.new_games:
        games = [f"{counted(n, 'game')} of {name}’s" for name, n in plan.new_games.most_common()]
        found += games[:NAMES_SHOWN]
        if rest := sum(n for _, n in plan.new_games.most_common()[NAMES_SHOWN:]):
            found.append(f"{counted(rest, 'game')} of other players")
    if len(plan.newcomers) == 1:
        found.append(f"a person called {plan.newcomers[0]}")
    elif plan.newcomers:
        found.append(f"{len(plan.newcomers):,} people ({_some(sorted(plan.newcomers))})")
    found += plan.of_clubs
    counts = (
        (plan.later_games, "later play or a correction in {}", "game"),
        (plan.fuller_games, "more details of {}", "game"),
        (plan.boards.arriving, "the score of {} on the scorekeeper’s board", "unfinished game"),
        (len(plan.left_matches), "the end of {} that you left", "match"),
        (plan.updated_people, "changes to the details of {}", "player"),
        (plan.settings, "{}", "setting"),
        (plan.remarks, "{}", "remark"),
        (plan.puzzles, "the answers to {}", "puzzle"),
        (plan.deals, "what the computer learned from {}", "deal"),
    )
    found += [words.format(_counted(count, noun)) for count, words, noun in counts if count]
    if plan.has_training:
        found.append("any training that the computer has had")
    return found


def asides(plan: Plan) -> list[str]:
    """Return sentences on the games that are kept twice, are here already, or do not arrive."""
    sentences = (
        (plan.known, "1 game was already here.", "{} games were already here."),
        (
            plan.other_cards,
            "In 1 game both players wrote down cards. It keeps the ones that were here.",
            "In {} games both players wrote down cards. They keep the ones that were here.",
        ),
        (
            plan.stay_deleted,
            "1 game that you deleted here stays deleted.",
            "{} games that you deleted here stay deleted.",
        ),
    )
    found = [one if n == 1 else many.format(f"{n:,}") for n, one, many in sentences if n]
    return [*forks_sentence(plan.forks), *found, *plan.boards.asides, *plan.about_clubs]


def _counted(count: int, noun: str) -> str:
    return f"{count:,} matches" if noun == "match" and count > 1 else counted(count, noun)


def _some(names: list[str]) -> str:
    return listed([*names[:NAMES_SHOWN], "others"] if len(names) > NAMES_SHOWN else names)
