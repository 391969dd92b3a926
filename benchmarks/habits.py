"""Is a habit found, and seen to be cured? One is planted in a player who is otherwise strong.

The player has the habit for some games, and then drops it. Otherwise it takes the coach's best
move or, one time in ten, the second best. It plays `club`, and is graded against sound play.
"""

import argparse
import time
from collections.abc import Iterator, Sequence
from random import Random

from crib.core.game import Game
from crib.core.rules import TABLES, Rules
from crib.core.shuffle import derive_seed, routine_action
from crib.core.view import Phase
from crib.engine.loading import evaluator
from crib.features.advice.appraisal import appraise
from crib.features.habits.catalogue import HABITS, Habit
from crib.features.habits.ledger import HabitList, habits_in
from crib.features.habits.occasions import Occasion, is_wrong, occasions_at
from crib.features.habits.stored import GAMES_READ, StudiedGame
from crib.features.practice.drill import new_position
from crib.players.roster import make_player, opponents_at

PLANTED = ("lead_five", "five_to_theirs", "pair_lead", "five_or_21", "touching_to_theirs")
SLIPS = 0.1


def play(rules: Rules, habit: Habit | None, seed: int, number: int) -> StudiedGame:
    """Play a game from seat 0, making the best of the habit's moves whenever there is one."""
    name = "club" if "club" in opponents_at(rules) else "classic"
    rival, luck = make_player(name, derive_seed(seed, "rival"), rules), Random(seed)
    game, move = Game.new(rules), 0
    occasions: list[Occasion] = []
    while game.turn is not None:
        view = game.view(game.turn)
        if game.phase not in (Phase.TOSS, Phase.PLAY):
            game, _ = game.apply(routine_action(game, seed))
        elif game.turn:
            game, _ = game.apply(view.action(rival.choose(view)))
        else:
            options = evaluator(rules).options(view)
            cards = options[len(options) > 1 and luck.random() < SLIPS].cards
            if habit and habit.can_arise(view):
                cards = next(o.cards for o in options if habit.shown_by(view, o.cards))
            occasions += occasions_at(move, view, options, cards)
            game, _ = game.apply(view.action(cards))
        move += 1
    return StudiedGame(number, number, rules.lowball, occasions)


def lists(rules: Rules, habit: Habit, games: int, seed: int) -> Iterator[HabitList]:
    """Yield the list after each game: so many with the habit, and as many without."""
    played = []
    for number in range(2 * games):
        cards = derive_seed(seed, f"{habit.name} {number}")
        played.append(play(rules, habit if number < games else None, cards, number))
        yield habits_in(played[-GAMES_READ:])


def first(truths: Sequence[bool]) -> str:
    """Return after how many games something was first true, with a star if it did not stay so."""
    if True not in truths:
        return f"over {len(truths)}"
    at = truths.index(True)
    return f"{at + 1}{'' if all(truths[at:]) else '*'}"


def measure(rules: Rules, habit: Habit, games: int, seeds: range) -> str:
    found, cured, others, early = [], [], [], 0
    for seed in seeds:
        each = list(lists(rules, habit, games, seed))
        leads = [bool(one.costliest and one.costliest.habit == habit) for one in each]
        cures = [any(h.habit == habit and h.cured for h in one.habits) for one in each]
        found.append(first(leads[:games]))
        cured.append(first(cures[games:]))
        early += sum(cures[:games])
        others += [{h.habit.name for h in one.habits if h.habit != habit} for one in each]
    names = ", ".join(sorted(set().union(*others)))
    false = f"{sum(map(bool, others))} of {len(others)} {names}".strip()
    return f"| `{habit.name}` | {', '.join(found)} | {', '.join(cured)} | {false} | {early} |"


def drill(rules: Rules, habit: Habit, puzzles: int) -> str:
    """Return the time that a drill's puzzles take, and in how many the habit's move is wrong."""
    luck, times, wrong = Random(1), [], 0
    for _ in range(puzzles):
        began = time.process_time()
        view = new_position(habit, rules, 5, luck).view
        times.append(1000 * (time.process_time() - began))
        wrong += is_wrong(habit, view, appraise(view).options)
    return f" {sum(times) / puzzles:.0f}, {max(times):.0f} | {wrong} of {puzzles} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20, help="with the habit, and then without")
    parser.add_argument("--runs", type=int, default=4)
    parser.add_argument("--seed", type=int, default=1000, help="of the first run")
    parser.add_argument("--puzzles", type=int, default=20)
    parser.add_argument("--table", default="standard", choices=TABLES)
    parser.add_argument("--habits", nargs="+", default=PLANTED, choices=HABITS)
    options = parser.parse_args()
    rules, seeds = TABLES[options.table], range(options.seed, options.seed + options.runs)
    print(
        "| Habit | Games to head the list | Games to show as cured | Lists with another habit"
        " | Cures too soon | A puzzle: mean and worst ms | The habit's move is wrong in |"
    )
    print("| --- " * 7 + "|")
    for habit in (HABITS[name] for name in options.habits):
        row = measure(rules, habit, options.games, seeds)
        print(row + drill(rules, habit, options.puzzles), flush=True)
    print("* It did not stay so after every later game.")


if __name__ == "__main__":
    main()
