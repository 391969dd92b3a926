"""Telling a review: its steps, and its JSON."""

import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import Any

from crib.core.actions import Cut, Deal, Show, Skip, Toss
from crib.core.cards import Cards, ranks_of, without
from crib.core.events import CountEnded, DealEnded, Showed
from crib.core.rules import Counting
from crib.core.view import Phase
from crib.engine.options import VERSION, Option
from crib.features.advice.grades import AtStake, Grade, Verdict
from crib.features.advice.ranking_words import chances_data
from crib.features.advice.reasons import why_graded
from crib.features.review.luck import Split, even_start
from crib.features.review.luck_words import REMAINDER, Part, in_a_sentence, shares_of, split_parts
from crib.features.review.review import GradedChoice, Review, ReviewedDeal, ReviewedMove
from crib.features.review.story import Alternative, Holder, LuckAndSkill, Spread, Step, Story
from crib.features.review.third_person import about
from crib.notation.position import position_id
from crib.notation.seats import seat_names
from crib.storage.stored_game import StoredGame
from crib.table.narrator import Narrator
from crib.table.work import Work
from crib.text.words import counted

OPTIONS_SHOWN = 4

_VERDICTS = {
    Verdict.FORCED: "There was no choice.",
    Verdict.DECIDED: "Not graded: neither the game nor a skunk hung on it.",
    Verdict.BEST: "The best move.",
    Verdict.GOOD: "A good move, close to the best.",
}
_CARD = re.compile(r"\b(10|[2-9AJQK])[CDHS]\b")


def tell_review(game: StoredGame, review: Review, *, own: bool = True) -> Work[Story]:
    """Tell a review in words. Unless it is the reader's `own`, nobody in it is "you"."""
    narrator = Narrator.of(game, shared=not own)
    named = _named(narrator, game.seat)
    parts = split_parts(review, narrator, from_position=game.setup.from_position)
    parts = [Part(about(named, label), part, about(named, note)) for label, part, note in parts]
    verdict = about(named, in_a_sentence(review, narrator))
    summary = LuckAndSkill(verdict, parts, shares_of(parts), _notes(review), named)
    lines = [summary.verdict, *summary.notes]
    steps = [
        Step(
            deal=0,
            heading=_outcome(review, narrator),
            chance=even_start(review.rules),
            lines=lines,
            named=named,
        )
    ]
    tellers = [_DealTeller(deal, narrator) for deal in review.deals]
    for teller in tellers:
        steps += teller.tell_steps()
        yield
    title = f"Review of game {game.id}: {game.player} against {narrator.rivals}"
    players, data = (
        list((game.players | {game.seat: game.player}).values()),
        _as_json(game, review, tellers),
    )
    return Story(game.id, game.player, players, title, steps, summary, data, named)


def _named(narrator: Narrator, seat: int) -> str:
    return narrator.name(seat) if narrator.shared else ""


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


@dataclass(frozen=True, slots=True)
class _DealTeller:
    deal: ReviewedDeal
    narrator: Narrator
    reasons: dict[int, str] = field(default_factory=dict)
    """By move, once its step is told. They are slow to find, and the JSON has them too."""

    def tell_steps(self) -> Iterator[Step]:
        """Yield a step for each move, and keep the reasons for the JSON."""
        deal = self.deal.deal
        playable = not set(deal.unseen).intersection(deal.hands[self.narrator.seat])
        named = _named(self.narrator, self.narrator.seat)
        for made in self.deal.moves:
            game, choice, narrator = made.game, made.decision, self.narrator
            # A choice is shown at the table as it stood, so that the reader can make it again.
            scores = choice.view.scores if choice else game.scores
            crib = f"{narrator.whose(game.dealer)} crib"
            score = narrator.score(scores) if game.scores_known else "The score is not known"
            plays_on = playable and game.scores_known and not isinstance(made.action, (Show, Skip))
            judged = {}
            if choice:
                self.reasons[made.number] = self._reason(choice)
                judged = self._judged(choice, self.reasons[made.number])
            yield Step(
                deal=game.deal_number,
                heading=f"Deal {game.deal_number}. {crib}. {score}.",
                chance=made.chance,
                move=made.number if plays_on else None,
                spread=self._spread(made),
                named=named,
                lines=[about(named, self.masked(line)) for line in self._lines(made)],
                **judged,
            )

    def masked(self, text: str, choice: GradedChoice | None = None) -> str:
        """Return the text less what was never seen: a stand-in is `?`, and a supposed suit goes."""
        deal = self.deal.deal
        shown = {str(card): str(card)[:-1] for card in deal.supposed}
        shown |= {str(card): "?" for card in deal.unseen}
        if choice:  # A toss is graded with suits of its own.
            noted = without(deal.hands[choice.view.seat], deal.supposed)
            shown |= {str(c): str(c) if c in noted else str(c)[:-1] for c in choice.view.dealt}
        return _CARD.sub(lambda card: shown.get(card[0], card[0]), text)

    def _reason(self, choice: GradedChoice) -> str:
        if not choice.grade.is_decision:
            return ""
        reason = why_graded(choice.appraisal, choice.grade).words
        return about(_named(self.narrator, choice.view.seat), self.masked(reason, choice))

    def _shown(self, cards: Cards, choice: GradedChoice | None = None) -> list[str]:
        """Return the cards as they were recorded, sorted.

        Stand-ins come last, since their place in the order would suggest a rank.
        """
        unseen = () if choice else self.deal.deal.unseen
        return [self.masked(str(c), choice) for c in sorted(cards, key=lambda c: (c in unseen, c))]

    def _spread(self, made: ReviewedMove) -> Spread:
        game, narrator = made.game, self.narrator
        view = made.decision.view if made.decision else game.view(narrator.seat)
        showing = isinstance(made.action, (Show, Skip))
        played = [] if showing else [card for _, card in view.plays]
        holders, seats = [], game.rules.round_from(narrator.seat)
        for seat in seats:
            tossed = view.tossed if seat == view.seat else game.tosses[seat]
            held = without(game.dealt[seat], (*tossed, *played))
            holders.append(Holder(narrator.name(seat), self._shown(held), self._shown(tossed)))
        starter = self.masked(str(game.starter)) if game.starter else None
        pile = [] if showing else [self.masked(str(card)) for card in view.pile]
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

    def _judged(self, choice: GradedChoice, reason: str) -> dict[str, Any]:
        """Return the fields of a `Step` that tell how a choice was graded."""
        grade, view = choice.grade, choice.view
        mine = view.seat == self.narrator.seat
        whence = "their side" if view.rules.seats == 2 else f"{self.narrator.whose(view.seat)} seat"
        return {
            "mine": mine,
            "ours": view.side == view.rules.side(self.narrator.seat),
            "grade": grade,
            "judgement": _judgement(grade),
            "reason": reason if mine or not reason else f"From {whence}: {reason}",
            "alternatives": [] if grade.verdict is Verdict.FORCED else self._alternatives(choice),
            "position": self.position(choice) or "",
        }

    def position(self, choice: GradedChoice) -> str | None:
        """Return a choice's position ID, if all of it was noted.

        An ID would pass a supposed suit or score off as real.
        """
        return position_id(choice.view) if choice.exact else None

    def _alternatives(self, choice: GradedChoice) -> list[Alternative]:
        chosen = choice.grade.chosen
        # Choices that differ only in a suit that does not matter take one row.
        rows: dict[tuple[object, ...], Option] = {}
        for option in choice.appraisal.options:
            alike = (*ranks_of(option.cards), round(option.points, 1))
            if alike not in rows or option is chosen:
                rows[alike] = option
        shown = list(rows.values())[:OPTIONS_SHOWN]
        if chosen not in shown:
            shown[-1] = chosen
        return [
            Alternative(
                self._shown(o.cards, choice), o.win, o.points, o is chosen, _skunks(choice.grade, o)
            )
            for o in shown
        ]


def _skunks(grade: Grade, option: Option) -> float | None:
    """Return the chance of skunks given less that of skunks taken, where they are graded."""
    if grade.at_stake in (AtStake.GAME, AtStake.POINTS):
        return None
    return option.doubles if grade.at_stake is AtStake.DOUBLE else option.skunk - option.skunked


def _luck(what: str, part: float) -> str:
    return f" With all cards up, this {what} is worth {part:+z.0%} to you."


def _judgement(grade: Grade) -> str:
    if grade.is_error:
        if grade.at_stake is AtStake.GAME:
            games = counted(max(1, round(100 * grade.cost)), "more game")
            return f"A {grade.verdict}: from here, the best move wins about {games} in 100."
        return f"A {grade.verdict}: it gave up {grade.at_stake.amount(grade.cost)}."
    if grade.at_stake in (AtStake.SKUNK, AtStake.DOUBLE) and grade.is_decision:
        return f"{_VERDICTS[grade.verdict]} Only {grade.at_stake} was at stake."
    return _VERDICTS[grade.verdict]


def _as_json(game: StoredGame, review: Review, tellers: list[_DealTeller]) -> dict[str, Any]:
    last, rules = review.end.game, review.rules
    names = ["player", *(["opponent"] if rules.seats == 2 else seat_names(rules)[1:])]
    seats = dict(zip(names, rules.round_from(game.seat), strict=True))
    theirs = max(last.scores[rules.side(seat)] for seat in rules.rivals_of(game.seat))
    return {
        "game": game.id,
        "player": game.player,
        "opponent": game.opponent,
        "status": game.status,
        "engine": VERSION,
        "score": last.scores[rules.side(game.seat)] if last.scores_known else None,
        "their_score": theirs if last.scores_known else None,
        "split": _split_as_json(review.split),
        "errors": {
            who: {at: review.costs(seat, at).as_json() for at in (Phase.TOSS, Phase.PLAY)}
            for who, seat in seats.items()
        },
        "deals": [_deal_as_json(teller, seats) for teller in tellers],
    }


def _split_as_json(split: Split) -> dict[str, float]:
    return asdict(split) | {"luck": split.luck, "total": split.total}


def _deal_as_json(teller: _DealTeller, seats: dict[str, int]) -> dict[str, Any]:
    deal, who = teller.deal, {seat: name for name, seat in seats.items()}
    last = deal.moves[-1].game

    def codes(cards: Cards, choice: GradedChoice | None = None) -> list[str]:
        return [teller.masked(str(card), choice).replace("10", "T") for card in cards]

    return {
        "number": last.deal_number,
        "dealer": who[last.dealer],
        "dealt": {name: codes(last.dealt[seat]) for name, seat in seats.items()},
        "starter": codes((last.starter,))[0] if last.starter else None,
        "win_after": deal.moves[-1].chance,
        "split": _split_as_json(deal.split),
        "decisions": [
            {
                "move": made.number,
                "by": who[choice.view.seat],
                "kind": "toss" if isinstance(made.action, Toss) else "play",
                "position": teller.position(choice),
                "cards": codes(choice.grade.chosen.cards, choice),
                "verdict": choice.grade.verdict,
                "at_stake": choice.grade.at_stake,
                "cost": choice.grade.cost,
                "win_lost": choice.grade.win,
                "points_lost": choice.grade.points,
                "reason": teller.reasons[made.number] or None,
                "options": [
                    {
                        "cards": codes(each.cards, choice),
                        "points": each.points,
                        **chances_data(each),
                    }
                    for each in choice.appraisal.options
                ],
            }
            for made in deal.moves
            if (choice := made.decision)
        ],
    }
