"""Telling a review, step by step."""

from collections.abc import Iterator
from functools import partial

from crib.core.actions import Cut, Deal, Show, Skip
from crib.core.cards import without
from crib.core.events import CountEnded, DealEnded, Showed
from crib.core.rules import Counting
from crib.engine.options import Option
from crib.features.advice.expecting import Expecting
from crib.features.advice.grades import AtStake, Grade, Verdict
from crib.features.review.as_json import review_as_json
from crib.features.review.choices import Mask, ToldChoice
from crib.features.review.luck import even_start
from crib.features.review.luck_words import (
    REMAINDER,
    Part,
    in_a_picture,
    in_a_sentence,
    shares_of,
    split_parts,
)
from crib.features.review.moments import choose_moments
from crib.features.review.review import Review, ReviewedDeal, ReviewedMove
from crib.features.review.story import Alternative, Holder, LuckAndSkill, Spread, Step, Story
from crib.features.review.third_person import about, third_person
from crib.storage.stored_game import StoredGame
from crib.table.narrator import Narrator
from crib.table.work import Work
from crib.text.words import counted

_GRADED_AGAINST = {
    Expecting.SOUND: "Moves are graded against expert play.",
    Expecting.PLAIN: "Moves are graded against plain play, which lays no traps.",
    Expecting.STRANGER: "Moves are graded against play that is partly expert and partly plain.",
}


def tell_review(
    game: StoredGame, review: Review, *, own: bool = True, expecting: Expecting = Expecting.SOUND
) -> Work[Story]:
    """Tell a review in words. Unless it is the reader's `own`, nobody in it is "you"."""
    narrator = Narrator.of(game, shared=not own)
    named = third_person(narrator, game.seat)
    parts = split_parts(review, narrator, from_position=game.setup.from_position)
    parts = [Part(about(named, label), part, about(named, note)) for label, part, note in parts]
    summary = LuckAndSkill(
        verdict=about(named, in_a_sentence(review, narrator)),
        bars=[bar._replace(words=about(named, bar.words)) for bar in in_a_picture(review)],
        parts=parts,
        shares=shares_of(parts),
        notes=_notes(review),
        graded_against=_GRADED_AGAINST[expecting],
        named=named,
    )
    outcome, lines = _outcome(review, narrator), [summary.verdict, *summary.notes]
    steps = [
        Step(deal=0, heading=outcome, chance=even_start(review.rules), lines=lines, named=named)
    ]
    for deal in review.deals:
        steps += _DealTeller(deal, narrator).steps()
        yield
    moments = choose_moments(steps, named)
    choices = {step.number: step.choice for step in steps if step.choice}
    data = partial(review_as_json, game, review, choices)
    moves = [steps[moment.step].number for moment in moments.chosen]
    return Story(
        game=game.id,
        player=game.player,
        players=list((game.players | {game.seat: game.player}).values()),
        title=f"Review of game {game.id}: {game.player} against {narrator.rivals}",
        steps=steps,
        moments=moments,
        summary=summary,
        as_json=lambda: data() | {"expecting": expecting, "moments": moves},
        named=named,
    )


def _outcome(review: Review, narrator: Narrator) -> str:
    last = review.end
    if last.game.winner is not None:
        return narrator.tell(last.events[-1])[0]
    score = f": {narrator.score(last.game.scores)}" if last.game.scores_known else ""
    return f"After {counted(len(review.deals), 'deal')}{score}."


def _notes(review: Review) -> list[str]:
    notes = []
    if partly := sum(bool(deal.deal.unseen) for deal in review.deals):
        notes.append(
            f"Some cards of {counted(partly, 'deal')} were never seen. What depends on them is"
            f" not graded, and falls under {REMAINDER.lower()}."
        )
    if any(deal.deal.supposed for deal in review.deals):
        notes.append(
            "Some suits were not recorded, so the grades may miss a flush or nobs,"
            " and practice makes no puzzle of those hands."
        )
    if unscored := sum(not deal.moves[0].game.scores_known for deal in review.deals):
        notes.append(
            f"The score before {counted(unscored, 'deal')} is not known. Choices there are graded"
            " on points alone, and are left out of the error rate."
        )
    if review.deals[0].moves[0].game.rules.counting is Counting.MUGGINS:
        notes.append(f"Counting is not graded: any muggins falls under {REMAINDER.lower()}.")
    return notes


class _DealTeller:
    def __init__(self, deal: ReviewedDeal, narrator: Narrator) -> None:
        self.deal, self.narrator = deal, narrator
        self.mask = Mask(deal.deal.supposed, deal.deal.unseen)

    def steps(self) -> Iterator[Step]:
        """Yield a step for each move."""
        deal, narrator = self.deal.deal, self.narrator
        playable = not set(deal.unseen).intersection(deal.hands[narrator.seat])
        named = third_person(narrator, narrator.seat)
        for made in self.deal.moves:
            game = made.game
            choice = ToldChoice(made.decision, deal, narrator) if made.decision else None
            # A choice is shown at the table as it stood, so that the reader can make it again.
            scores = choice.view.scores if choice else game.scores
            crib = f"{narrator.whose(game.dealer)} crib"
            score = narrator.score(scores) if game.scores_known else "The score is not known"
            plays_on = playable and game.scores_known and not isinstance(made.action, (Show, Skip))
            yield Step(
                deal=game.deal_number,
                heading=f"Deal {game.deal_number}. {crib}. {score}.",
                chance=made.chance,
                number=made.number,
                plays_on=plays_on,
                spread=self._spread(made),
                named=named,
                lines=[about(named, self.mask.text(line)) for line in self._lines(made)],
                choice=choice,
                ours=bool(choice and choice.view.side == game.rules.side(narrator.seat)),
                alternatives=_alternatives(choice) if choice else (),
            )

    def _spread(self, made: ReviewedMove) -> Spread:
        game, narrator = made.game, self.narrator
        view = made.decision.view if made.decision else game.view(narrator.seat)
        showing = isinstance(made.action, (Show, Skip))
        played = [] if showing else [card for _, card in view.plays]
        holders, seats = [], game.rules.round_from(narrator.seat)
        for seat in seats:
            tossed = view.tossed if seat == view.seat else game.tosses[seat]
            held = without(game.dealt[seat], (*tossed, *played))
            holders.append(
                Holder(narrator.name(seat), self.mask.cards(held), self.mask.cards(tossed))
            )
        starter = self.mask.card(game.starter) if game.starter else None
        pile = [] if showing else [self.mask.card(card) for card in view.pile]
        chooser = seats.index(view.seat) if made.decision else None
        return Spread(holders, starter, pile, view.total, chooser)

    def _lines(self, made: ReviewedMove) -> list[str]:
        narrator, split, unseen = self.narrator, self.deal.split, self.deal.deal.unseen
        all_known = made.game.scores_known and not unseen
        if isinstance(made.action, Deal):
            luck = _luck("deal", split.cards) if all_known else ""
            return [f"The cards are dealt.{luck}"]
        told: list[str] = []
        for event in made.events:
            if isinstance(event, Showed) and set(unseen) & {*event.cards, event.starter}:
                what = f"{narrator.whose(event.seat)} {'crib' if event.crib else 'hand'}"
                told.append(f"{what} is not known in full.")
            elif not isinstance(event, (DealEnded, CountEnded)):
                told += narrator.tell(event)
        if isinstance(made.action, Cut) and all_known:
            told[-1] += _luck("starter", split.starters)
        return told if isinstance(made.action, (Show, Skip)) else [" ".join(told)]


def _alternatives(choice: ToldChoice) -> list[Alternative]:
    grade = choice.grade
    if grade.verdict is Verdict.FORCED:
        return []
    return [
        Alternative(
            choice.mask.cards(o.cards), o.win, o.points, o is grade.chosen, _skunks(grade, o)
        )
        for o in choice.options
    ]


def _skunks(grade: Grade, option: Option) -> float | None:
    """Return the chance of skunks given less that of skunks taken, where they are graded."""
    if grade.at_stake in (AtStake.GAME, AtStake.POINTS):
        return None
    return option.doubles if grade.at_stake is AtStake.DOUBLE else option.skunk - option.skunked


def _luck(what: str, part: float) -> str:
    return f" With all cards up, this {what} is worth {part:+z.0%} to you."
