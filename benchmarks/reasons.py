"""How often the idea that the coach names accounts for most of an error's cost.

The errors are those of `novice`, `classic` and `club`, in games against one another: 70% at the
standard table, and the rest shared among the others. `benchmarks.second_opinion` judges each idea.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks.second_opinion import is_borne_out
from crib.core.game import Game
from crib.core.rules import TABLES
from crib.core.shuffle import derive_seed
from crib.core.view import Phase
from crib.engine.options import TossOption
from crib.features.advice.appraisal import Appraisal, appraise
from crib.features.advice.grades import Grade
from crib.features.advice.reasons import Reason, why_graded
from crib.players.loop import moves
from crib.players.roster import make_player
from crib.text.seats import the_score, who_briefly, whose_crib
from crib.text.words import in_order

AT_EACH_OTHER_TABLE = 0.06
NO_IDEA = ("close", "sum")
CARDS = r"\b(?:10|[2-9AJQK])[CDHS]\b|\ban? \d+(?: or \d+)?\b(?!\.\d)|\b\d+s\b"


class Error(NamedTuple):
    table: str
    appraisal: Appraisal
    grade: Grade
    reason: Reason


def errors_at(table: str, seed: int) -> Iterator[Error]:
    rules = TABLES[table]
    names = ("novice", "classic", "club") if rules.is_six_card_for_two else ("novice", "club")
    for number in count():
        seated = (names[(number + seat) % len(names)] for seat in range(rules.seats))
        players, before = (
            [make_player(name, seed=seed + number) for name in seated],
            Game.new(rules),
        )
        for action, game, _ in moves(players, before, derive_seed(seed, f"{table} {number}")):
            view = before.view(action.seat) if before.phase in (Phase.TOSS, Phase.PLAY) else None
            if view and (view.phase is Phase.TOSS or len(view.playable) > 1):
                appraisal = appraise(view)
                grade = appraisal.grade(getattr(action, "cards", None) or (action.card,))
                if grade.is_error:
                    yield Error(table, appraisal, grade, why_graded(appraisal, grade))
            before = game


def errors(many: int, seed: int, every: int = 1) -> Iterator[Error]:
    few = round(many * AT_EACH_OTHER_TABLE)
    for table in TABLES:
        wanted = many - few * (len(TABLES) - 1) if table == "standard" else few
        yield from islice(errors_at(table, seed), 0, wanted * every, every)


def faults(reason: Reason) -> Iterator[str]:
    """Yield what is wrong with a reason's form, judged from its words alone."""
    figures = re.findall(r"\d+(?:\.\d+)?", re.sub(CARDS, "", reason.words))
    chances = re.findall(r"(-?[\d.]+)%", reason.in_full)
    if len(reason.words.split()) > 25 or ". " in reason.words:
        yield "more than one sentence of 25 words"
    if len(figures) > 2:
        yield "more than two figures"
    if len(set(figures)) < len(figures):
        yield "equal figures"
    is_nothing = any(float(figure) == 0 for figure in figures) or re.search(r"-\d", reason.words)
    if is_nothing or any(not 0 <= float(chance) <= 100 for chance in chances):
        yield "an impossible figure"


def described(number: int, error: Error) -> str:
    """Return a position, its options' figures and the reason, for a judge."""
    view, grade = error.appraisal.view, error.grade
    lines = [
        f"{number}. Table: {error.table}, to {view.rules.target}. {the_score(view)}."
        f" It is {whose_crib(view)}. You hold {in_order(view.hand)}."
    ]
    if view.phase is Phase.PLAY:
        played = ", ".join(f"{who_briefly(view, seat)} {card}" for seat, card in view.plays)
        lines.append(
            f"You tossed {in_order(view.tossed)}. Starter {view.starter}."
            f" Played: {played or 'nothing'}. The count is {view.total}."
        )
    for at, option in enumerate(error.appraisal.options):
        if at < 4 or option is grade.chosen:
            if isinstance(option, TossOption):
                parts = f"hand {option.hand:.1f}, crib {option.crib:.1f}, peg {option.pegging:+.1f}"
            else:
                parts = f"pegs {option.now} now"
            mark = " (best)" if option is grade.best else " (chosen)" * (option is grade.chosen)
            lines.append(
                f"  {view.phase} {in_order(option.cards)}{mark}: {parts}, net {option.points:+.2f},"
                f" win {option.win:.1%}, skunk {option.skunk:.1%}, skunked {option.skunked:.1%}"
            )
    return "\n".join([*lines, f"Reason: {error.reason.words}", ""])


def rate(hits: int, of: int) -> str:
    share = hits / of
    return f"{share:.1%} ± {196 * (share * (1 - share) / of) ** 0.5:.1f}"


def measure(many: int, seed: int, *, show: bool) -> None:
    named, borne_out, wrong = Counter(), Counter(), Counter()
    for table, appraisal, grade, reason in errors(many, seed):
        wrong.update(found := list(faults(reason)))
        if reason.kind not in NO_IDEA:
            holds = is_borne_out(appraisal, grade.best, grade.chosen, reason)
            groups = "all", f"at {table}", f"for a {appraisal.view.phase}", reason.kind
            named.update(groups)
            borne_out.update(groups if holds else ())
            found += [] if holds else ["not borne out"]
        if show and found:
            print(f"{', '.join(found)}: {reason.words}")
    print(f"{rate(many - named['all'], many)} of {many} errors have no idea named")
    print(f"{rate(borne_out['all'], named['all'])} of the ideas named make most of the gap")
    print(f"Faults of form: {dict(wrong) or 'none'}")
    for group, times in named.most_common()[1:]:
        print(f"  {group:<16}{borne_out[group]:>4} of {times}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--errors", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=2027)
    parser.add_argument("--show", action="store_true", help="print every reason that falls short")
    parser.add_argument(
        "--sample", nargs=2, metavar=("N", "FILE"), help="write N errors for a judge, and stop"
    )
    options = parser.parse_args()
    if options.sample:
        sample = list(errors(int(options.sample[0]), options.seed, every=3))
        Random(options.seed).shuffle(sample)
        text = "\n".join(described(number, error) for number, error in enumerate(sample, 1))
        Path(options.sample[1]).write_text(text, encoding="utf-8")
    else:
        measure(options.errors, options.seed, show=options.show)


if __name__ == "__main__":
    main()
