"""A review for programs, as `crib review --json` prints it."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Any

from crib.core.cards import Card
from crib.core.view import Phase
from crib.engine.options import VERSION
from crib.features.advice.ranking_words import chances_data
from crib.features.review.choices import Mask, ToldChoice
from crib.features.review.luck import Split
from crib.features.review.review import Review, ReviewedDeal
from crib.notation.seats import seat_names
from crib.storage.stored_game import StoredGame


def review_as_json(
    game: StoredGame, review: Review, choices: Mapping[int, ToldChoice]
) -> dict[str, Any]:
    """Return a review as data. The choices are by the number of their move."""
    last, rules = review.end.game, review.rules
    names = ["player", *(["opponent"] if rules.seats == 2 else seat_names(rules)[1:])]
    seats = dict(zip(rules.round_from(game.seat), names, strict=True))
    theirs = max(last.scores[rules.side(seat)] for seat in rules.rivals_of(game.seat))
    return {
        "game": game.id,
        "player": game.player,
        "opponent": game.opponent,
        "status": game.status,
        "engine": VERSION,
        "score": last.scores[rules.side(game.seat)] if last.scores_known else None,
        "their_score": theirs if last.scores_known else None,
        "split": _split(review.split),
        "errors": {
            who: {at: review.costs(seat, at).as_json() for at in (Phase.TOSS, Phase.PLAY)}
            for seat, who in seats.items()
        },
        "deals": [_deal(deal, seats, choices) for deal in review.deals],
    }


def _split(split: Split) -> dict[str, float]:
    return asdict(split) | {"luck": split.luck, "total": split.total}


def _deal(
    deal: ReviewedDeal, seats: Mapping[int, str], choices: Mapping[int, ToldChoice]
) -> dict[str, Any]:
    last, mask = deal.moves[-1].game, Mask(deal.deal.supposed, deal.deal.unseen)
    return {
        "number": last.deal_number,
        "dealer": seats[last.dealer],
        "dealt": {name: _codes(mask, last.dealt[seat]) for seat, name in seats.items()},
        "starter": _codes(mask, [last.starter])[0] if last.starter else None,
        "win_after": deal.moves[-1].chance,
        "split": _split(deal.split),
        "decisions": [
            {"move": made.number, "by": seats[choice.view.seat], **_decision(choice)}
            for made in deal.moves
            if (choice := choices.get(made.number))
        ],
    }


def _decision(choice: ToldChoice) -> dict[str, Any]:
    grade, mask = choice.grade, choice.mask
    return {
        "kind": choice.view.phase.value,
        "position": choice.position,
        "cards": _codes(mask, grade.chosen.cards),
        "verdict": grade.verdict,
        "at_stake": grade.at_stake,
        "cost": grade.cost,
        "win_lost": grade.win,
        "points_lost": grade.points,
        "reason": choice.reason or None,
        "options": [
            {"cards": _codes(mask, each.cards), "points": each.points, **chances_data(each)}
            for each in choice.appraisal.options
        ],
    }


def _codes(mask: Mask, cards: Iterable[Card]) -> list[str]:
    return [mask.card(card).replace("10", "T") for card in cards]
