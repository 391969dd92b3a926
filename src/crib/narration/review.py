"""Telling a review: its steps, and its JSON."""

import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any

from crib.coach.grades import Grade, Verdict
from crib.coach.luck import EVEN, Split
from crib.coach.review import Choice, Moment, Review, ReviewedDeal
from crib.core.actions import Cut, Deal, Show, Toss
from crib.core.cards import Cards, without
from crib.core.events import CountEnded, DealEnded, Showed
from crib.core.rules import Counting
from crib.core.view import Phase
from crib.engine.options import VERSION, Option
from crib.narration.advice import why_better
from crib.narration.errors import counted
from crib.narration.events import Narrator
from crib.narration.luck import REMAINDER, in_a_sentence, split_parts
from crib.narration.story import Alternative, Holder, Spread, Step, Story, Summary
from crib.notation.position import position_id
from crib.notation.text import printable
from crib.storage.games import StoredGame

OPTIONS_SHOWN = 4

_VERDICTS = {
    Verdict.FORCED: "There was no choice.",
    Verdict.DECIDED: "Not graded: the game was as good as decided.",
    Verdict.BEST: "The best move.",
    Verdict.GOOD: "A good move, close to the best.",
}
_CARD = re.compile(r"\b(10|[2-9AJQK])[CDHS]\b")


def tell_review(game: StoredGame, review: Review) -> Story:
    opponent = printable(game.opponent[:1].upper() + game.opponent[1:])
    narrator = Narrator(game.rules, game.seat, opponent)
    summary = Summary(
        in_a_sentence(review, narrator), split_parts(review, narrator), _notes(review)
    )
    steps = [Step(deal=0, heading=_outcome(review, narrator), chance=EVEN, lines=summary.lines())]
    for deal in review.deals:
        steps += _DealTeller(deal, narrator).steps()
    title = f"Review of game {game.id}: {printable(game.player)} against {opponent}"
    return Story(title, steps, summary, _as_json(game, review, narrator))


def _outcome(review: Review, narrator: Narrator) -> str:
    last = review.deals[-1].moments[-1]
    if last.game.winner is not None:
        return narrator.tell(last.events[-1])[0]
    return f"After {counted(len(review.deals), 'deal')}: {narrator.score(last.game.scores)}."


def _notes(review: Review) -> list[str]:
    notes = []
    if partly := sum(bool(deal.deal.unseen) for deal in review.deals):
        notes.append(
            f"Some cards of {counted(partly, 'deal')} were never seen. What depends on them is"
            f" not graded, and falls under {REMAINDER.lower()}."
        )
    if any(deal.deal.supposed for deal in review.deals):
        notes.append("Some suits were not recorded, so the grades may miss a flush or nobs.")
    if review.deals[0].moments[0].game.rules.counting is Counting.MUGGINS:
        notes.append(f"Counting is not graded: any muggins falls under {REMAINDER.lower()}.")
    return notes


@dataclass(frozen=True, slots=True)
class _DealTeller:
    deal: ReviewedDeal
    narrator: Narrator

    def steps(self) -> Iterator[Step]:
        for moment in self.deal.moments:
            game, choice, narrator = moment.game, moment.choice, self.narrator
            # A choice is shown at the table as it stood, so that the reader can make it again.
            scores = choice.view.scores if choice else game.scores
            crib = f"{narrator.whose(game.dealer)} crib"
            yield Step(
                deal=game.deal_number,
                heading=f"Deal {game.deal_number}. {crib}. {narrator.score(scores)}.",
                chance=moment.chance,
                spread=self._spread(moment),
                lines=[self.masked(line) for line in self._lines(moment)],
                **(self._judged(choice) if choice else {}),
            )

    def masked(self, text: str) -> str:
        """The text without what was never seen: a stand-in is `?`, and a supposed suit goes."""
        shown = {str(card): str(card)[:-1] for card in self.deal.deal.supposed}
        shown |= {str(card): "?" for card in self.deal.deal.unseen}
        return _CARD.sub(lambda card: shown.get(card[0], card[0]), text)

    def reason(self, choice: Choice) -> str:
        grade, view = choice.grade, choice.view
        if not grade.is_decision:
            return ""
        other = grade.chosen
        if grade.verdict is Verdict.BEST:
            rivals = (o for o in choice.options if _ranks(o) != _ranks(grade.best))
            other = next(rivals, choice.options[1])
        return self.masked(why_better(view, grade.best, other))

    def _names(self, cards: Cards) -> list[str]:
        return [self.masked(str(card)) for card in cards]

    def _shown(self, cards: Cards) -> list[str]:
        """Stand-ins come last, since their place in the order would suggest a rank."""
        unseen = self.deal.deal.unseen
        return self._names(tuple(sorted(cards, key=lambda card: (card in unseen, card))))

    def _spread(self, moment: Moment) -> Spread:
        game, narrator = moment.game, self.narrator
        view = moment.choice.view if moment.choice else game.view(narrator.seat)
        showing = isinstance(moment.action, Show)
        played = [] if showing else [card for _, card in view.plays]
        holders = []
        for seat in (narrator.seat, 1 - narrator.seat):
            tossed = view.tossed if seat == view.seat else game.tosses[seat]
            held = without(game.dealt[seat], (*tossed, *played))
            holders.append(Holder(narrator.name(seat), self._shown(held), self._shown(tossed)))
        starter = self.masked(str(game.starter)) if game.starter else None
        return Spread(holders, starter, [] if showing else self._names(view.pile), view.total)

    def _lines(self, moment: Moment) -> list[str]:
        narrator, split, unseen = self.narrator, self.deal.split, self.deal.deal.unseen
        if isinstance(moment.action, Deal):
            return ["The cards are dealt." + ("" if unseen else _luck("deal", split.cards))]
        told: list[str] = []
        for event in moment.events:
            if isinstance(event, Showed) and set(unseen) & {*event.cards, event.starter}:
                what = f"{narrator.whose(event.seat)} {'crib' if event.crib else 'hand'}"
                told.append(f"{what} is not known in full.")
            elif not isinstance(event, (DealEnded, CountEnded)):
                told += narrator.tell(event)
        if isinstance(moment.action, Cut) and not unseen:
            told[-1] += _luck("starter", split.starters)
        return told if isinstance(moment.action, Show) else [" ".join(told)]

    def _judged(self, choice: Choice) -> dict[str, Any]:
        grade, view = choice.grade, choice.view
        mine = view.seat == self.narrator.seat
        reason = self.reason(choice)
        return {
            "mine": mine,
            "grade": grade,
            "judgement": _judgement(grade),
            "reason": reason if mine or not reason else f"From their side: {reason}",
            "alternatives": [] if grade.verdict is Verdict.FORCED else self._alternatives(choice),
            "position": self.position(choice) or "",
        }

    def position(self, choice: Choice) -> str | None:
        """An ID would pass a supposed suit off as real."""
        return None if self.deal.deal.supposed else position_id(choice.view)

    def _alternatives(self, choice: Choice) -> list[Alternative]:
        chosen = choice.grade.chosen
        # Choices that differ only in a suit that does not matter take one row.
        rows: dict[tuple[object, ...], Option] = {}
        for option in choice.options:
            alike = (*_ranks(option), round(option.points, 1))
            if alike not in rows or option is chosen:
                rows[alike] = option
        shown = list(rows.values())[:OPTIONS_SHOWN]
        if chosen not in shown:
            shown[-1] = chosen
        return [Alternative(self._shown(o.cards), o.win, o.points, o is chosen) for o in shown]


def _ranks(option: Option) -> list[int]:
    return sorted(card.rank for card in option.cards)


def _luck(what: str, part: float) -> str:
    return f" With all cards up, this {what} is worth {part:+z.0%} to you."


def _judgement(grade: Grade) -> str:
    if not grade.is_error:
        return _VERDICTS[grade.verdict]
    points = f" and {grade.points:.1f} points" if grade.points >= 0.05 else ""
    return f"A {grade.verdict}: it gave up {grade.win:.1%} of win chance{points}."


def _as_json(game: StoredGame, review: Review, narrator: Narrator) -> dict[str, Any]:
    last = review.deals[-1].moments[-1].game
    seats = {"player": game.seat, "opponent": 1 - game.seat}
    return {
        "game": game.id,
        "player": game.player,
        "opponent": game.opponent,
        "status": game.status,
        "engine": VERSION,
        "score": last.scores[game.seat],
        "their_score": last.scores[1 - game.seat],
        "split": _split_as_json(review.split),
        "errors": {
            who: {
                phase: asdict(costs := review.costs(seat, phase)) | {"rate": costs.rate}
                for phase in (Phase.TOSS, Phase.PLAY)
            }
            for who, seat in seats.items()
        },
        "deals": [_deal_as_json(_DealTeller(deal, narrator), seats) for deal in review.deals],
    }


def _split_as_json(split: Split) -> dict[str, float]:
    return asdict(split) | {"luck": split.luck, "total": split.total}


def _deal_as_json(teller: _DealTeller, seats: dict[str, int]) -> dict[str, Any]:
    deal, who = teller.deal, {seat: name for name, seat in seats.items()}
    last = deal.moments[-1].game

    def codes(cards: Cards) -> list[str]:
        return [teller.masked(str(card)).replace("10", "T") for card in cards]

    return {
        "number": last.deal_number,
        "dealer": who[last.dealer],
        "dealt": {name: codes(last.dealt[seat]) for name, seat in seats.items()},
        "starter": last.starter and codes((last.starter,))[0],
        "win_after": deal.moments[-1].chance,
        "split": _split_as_json(deal.split),
        "decisions": [
            {
                "move": moment.move,
                "by": who[choice.view.seat],
                "kind": "toss" if isinstance(moment.action, Toss) else "play",
                "position": teller.position(choice),
                "cards": codes(choice.grade.chosen.cards),
                "verdict": choice.grade.verdict,
                "win_lost": choice.grade.win,
                "points_lost": choice.grade.points,
                "reason": teller.reason(choice) or None,
                "options": [
                    {"cards": codes(option.cards), "win": option.win, "points": option.points}
                    for option in choice.options
                ],
            }
            for moment in deal.moments
            if (choice := moment.choice)
        ],
    }
