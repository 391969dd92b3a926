"""The engine: every toss or play from one seat's view, with its points and its chance to win."""

from array import array
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import replace
from itertools import combinations
from struct import iter_unpack
from typing import Self

from crib.core.cards import Card, Cards
from crib.core.errors import IllegalActionError, InvalidRulesError
from crib.core.rules import Rules
from crib.core.scoring import points_of, score_play
from crib.core.view import Phase, View
from crib.engine import habits as habit
from crib.engine.courses import Course, as_played, read_course, summed
from crib.engine.evaluator import Evaluator
from crib.engine.fitting import Decision, Weights
from crib.engine.hands import RANKS
from crib.engine.interface import QuestionKind
from crib.engine.machine import Machine, Reader
from crib.engine.options import (
    Holding,
    PlayOption,
    TossOption,
)
from crib.engine.question import Effort, Picture, in_a_race, in_the_last_holes, question
from crib.engine.ranking import best_first, outcome_reader, read_holdings
from crib.engine.tables import TARGET, Tables

SAMPLED_PLAYS = 3
"""After this many cards the tree is small enough to search whole."""
PLAIN_SHARE = 0.5
"""Of a stranger's play. More beats ordinary players by more, and does worse against strong ones."""
STRANGERS_CARE = 4
"""That part is e^4 times as likely to play a card that looks a point better."""
PLAIN_HABITS = {habit.POINTS: 2.5, habit.RISK: -2.0}
"""It takes about nine pairs in ten, as people do."""


class Engine(Evaluator):
    """The evaluator for two players with six cards, which searches the play."""

    def __init__(
        self, tables: Tables, read_book: Reader | None = None, read_last_holes: Reader | None = None
    ) -> None:
        """Make an engine. The book and the last holes are read when something first needs them."""
        self.tables, self.effort = tables, Effort()
        self.picture = Picture(tables.habits, tables.liking)
        self.machine = Machine(tables.packed, read_book, read_last_holes)
        self._outcomes = tables.part("outcomes").cast("f")

    def but(
        self,
        effort: Effort | None = None,
        *,
        habits: Weights | None = None,
        liking: Weights | None = None,
    ) -> Self:
        """Return the same engine with another effort or another opponent in mind.

        It costs nothing.
        """
        other = copy(self)
        other.effort = effort or self.effort
        other.picture = Picture(
            self.picture.habits if habits is None else habits,
            self.picture.liking if liking is None else liking,
        )
        return other

    def against_a_stranger(self) -> Self:
        """Return an engine that expects a stranger.

        That is mostly sound play, and partly that of a player who counts the next card well.
        """
        sound, care = self.picture.habits, STRANGERS_CARE
        careful = {habit.POINTS: care, habit.RISK: -care, habit.BLOCKS: care}
        usual = {habit.WINS: sound[habit.WINS], habit.BOOK: sound[habit.BOOK], **careful}
        return self.but(
            habits=[was + PLAIN_SHARE * (usual.get(at, 0) - was) for at, was in enumerate(sound)]
        )

    def against_a_plain_player(self) -> Self:
        """Return an engine that expects a plain player.

        Such a player takes the points in sight, gives few, lays no trap, and ignores the score.
        """
        habits = {**PLAIN_HABITS, habit.WINS: self.picture.habits[habit.WINS]}
        return self._unsolved().but(habits=[habits.get(at, 0) for at in range(habit.HABITS)])

    def tosses(self, view: View, *, board: bool = True) -> list[TossOption]:
        values = iter_unpack(
            "<3d4f", self.about_the_toss(QuestionKind.TOSSES_WORTH, view, board=board)
        )
        dealt, sign = sorted(view.dealt), 1 if view.owns_crib else -1
        splits = zip(reversed(list(combinations(dealt, 4))), combinations(dealt, 2), strict=True)
        chances = outcome_reader(view.rules, board)
        return best_first(
            [
                TossOption(*split, hand, crib, pegs, hand + sign * crib + pegs, **chances(*outcome))
                for split, (hand, crib, pegs, *outcome) in zip(splits, values, strict=True)
            ]
        )

    def plays(self, view: View, *, board: bool = True) -> list[PlayOption]:
        worths = memoryview(self.about_the_play(QuestionKind.PLAYS_WORTH, view, board=board)).cast(
            "f"
        )
        chances = outcome_reader(view.rules, board)
        options = []
        for card in sorted(view.playable):
            at = 5 * (card.rank - 1)
            now = points_of(score_play(view.pile, card))
            options.append(PlayOption(card, now, worths[at + 4], **chances(*worths[at : at + 4])))
        return best_first(options)

    def courses(self, view: View, *, board: bool = True) -> Callable[[Cards], Course]:
        """Return a function that says how the deal goes on after each option's cards.

        For a toss it needs the score.
        """
        if view.phase is Phase.PLAY:
            answer = self.about_the_play(QuestionKind.COURSES, view, board=board)
            return lambda cards: read_course(answer, cards[0].rank - 1, view)
        answer = self.about_the_toss(QuestionKind.COURSES, view)
        tosses = list(combinations(sorted(view.dealt), 2))

        def course(cards: Cards) -> Course:
            searched = read_course(answer, tosses.index((min(cards), max(cards))), view)
            return as_played(searched, view, answer)

        return course

    def holdings(self, view: View) -> list[Holding]:
        """Return what the opponent may still hold when it is this seat's play, likeliest first."""
        return read_holdings(self.about_the_play(QuestionKind.HOLDINGS, view))

    def book_odds(self, view: View) -> dict[int, float]:
        """Return how often the solved play chooses each rank here.

        Empty where it has nothing to say.
        """
        odds = array("d", self.about_the_play(QuestionKind.ODDS, view))[:RANKS]
        return {rank: chance for rank, chance in enumerate(odds, 1) if chance}

    def solved_odds(self, view: View) -> dict[tuple[int, ...], float]:
        if not in_the_last_holes(view, self.effort):
            return {}
        choices: Iterable[tuple[int, ...]]
        if view.phase is Phase.PLAY:
            odds = array("d", self.about_the_play(QuestionKind.SOLVED_ODDS, view))
            choices = [(rank,) for rank in range(1, RANKS + 1)]
        else:
            odds = array("d", self.about_the_toss(QuestionKind.SOLVED_ODDS, view))
            choices = combinations(sorted(card.rank for card in view.dealt), 2)
        pairs = zip(choices, odds, strict=True)
        return summed((ranks, each / sum(odds)) for ranks, each in pairs if each)

    def play_shown(self, view: View, card: Card) -> Decision:
        """Return what the seat's playing a card shows of its habits."""
        shown = self._unsolved().about_the_play(QuestionKind.PLAY_HABITS_SHOWN, view)
        row = 4 * habit.HABITS
        rows, ranks = shown[2 * 8 * RANKS :], sorted({each.rank for each in view.playable})
        features = b"".join([rows[(rank - 1) * row : rank * row] for rank in ranks])
        return Decision(features, len(ranks), ranks.index(card.rank))

    def toss_shown(self, view: View, toss: Cards) -> Decision:
        """Return what the seat's toss shows of its habits."""
        asked = question(view, self.picture, self.effort, 0, board=False)
        tosses = list(combinations(sorted(view.dealt), 2))
        features = self.machine.ask(QuestionKind.TOSS_HABITS_SHOWN, asked)
        return Decision(features, len(tosses), tosses.index((min(toss), max(toss))))

    def liking_of(self, toss_habits: Weights) -> Weights:
        """Return `Tables.liking` for a player who tosses so."""
        return array("d", self.machine.ask(QuestionKind.LIKING, array("d", toss_habits).tobytes()))

    def chances_before_deal(
        self, rules: Rules, scores: Sequence[int], dealer: int
    ) -> tuple[float, ...]:
        _require_six_cards(rules)
        if max(scores) >= rules.target:
            return (1.0, 0.0) if scores[0] >= rules.target else (0.0, 1.0)
        holes = [score + TARGET - rules.target for score in scores]
        dealers: float = self._outcomes[4 * (holes[dealer] * TARGET + holes[1 - dealer])]
        return (dealers, 1 - dealers) if dealer == 0 else (1 - dealers, dealers)

    def about_the_toss(self, kind: QuestionKind, view: View, *, board: bool = True) -> bytes:
        _require(view, view.phase is Phase.TOSS and not view.tossed)
        asked = question(view, self.picture, self.effort, self.effort.toss_grain, board=board)
        solved = board and in_the_last_holes(view, self.effort)
        return self.machine.ask(kind, asked, book=board and in_a_race(view), last_holes=solved)

    def about_the_play(self, kind: QuestionKind, view: View, *, board: bool = True) -> bytes:
        _require(view, view.phase is Phase.PLAY and view.turn == view.seat)
        grain = self.effort.grain if len(view.plays) < SAMPLED_PLAYS else 0
        asked = question(view, self.picture, self.effort, grain, board=board)
        solved = board and in_the_last_holes(view, self.effort)
        if not (answer := self.machine.ask(kind, asked, book=True, last_holes=solved)):
            raise IllegalActionError("no unseen cards would have let the opponent say go")
        return answer

    def _unsolved(self) -> Self:
        """Return an engine that expects the same habits in the last holes as elsewhere."""
        return self.but(replace(self.effort, solved=False))


def _require_six_cards(rules: Rules) -> None:
    if not rules.is_six_card_for_two:
        raise InvalidRulesError("the engine knows only the two-player game with six cards")


def _require(view: View, its_turn: bool) -> None:
    _require_six_cards(view.rules)
    if not its_turn:
        raise IllegalActionError("this seat has no such choice to make")
