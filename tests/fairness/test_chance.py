import json
import random
from collections import Counter
from dataclasses import replace
from itertools import combinations_with_replacement
from math import comb, prod

import pytest

from crib.core.cards import FIVE, PACK, RANKS, SUITS, Card
from crib.core.events import DealEnded, FinishedDeal, WonDeal
from crib.core.rules import STANDARD
from crib.core.scoring import hand_total
from crib.core.setup import Setup
from crib.features.fairness.chance_report import chance_report, load_fairness
from crib.features.fairness.weighing import ChanceVerdict, weigh
from crib.storage import chance
from crib.storage.chance import Measure, Recipient
from crib.storage.stored_game import Seat, SeatKind, StoredGame
from crib.table.prompts import Ask
from tests.matches.sittings import deals, finish, seated, sit
from tests.support import cards
from tests.windows import until

GAME = StoredGame(setup=Setup(seed=1), seats=(Seat("Ann"), Seat("novice", SeatKind.COMPUTER)))


def deal_from(pack, dealer=0):
    dealt = (tuple(pack[:6]), tuple(pack[6:12]))
    tosses = (dealt[0][4:], dealt[1][4:])
    return FinishedDeal(
        STANDARD, 1, dealer, (0, 0), dealt, tosses, sum(tosses, ()), pack[12], (), 1
    )


def career(seed, deals, rig=lambda deal, pack, luck: deal):
    luck, events = random.Random(seed), []
    for number in range(deals):
        pack = luck.sample(PACK, len(PACK))
        events.append(DealEnded(rig(deal_from(pack, number % 2), pack, luck)))
        if number % 9 == 0:
            events.append(WonDeal(luck.randrange(2)))
    return weigh(chance.tally(GAME, events))


def test_the_worth_of_six_cards_is_summed_over_every_hand():
    hands = total = squares = 0
    for ranks in combinations_with_replacement(RANKS, 6):
        counts = Counter(ranks)
        if ways := prod(comb(4, count) for count in counts.values()):
            points = chance.worth([Card.of(r, s) for r, n in counts.items() for s in SUITS[:n]])
            hands, total, squares = hands + ways, total + ways * points, squares + ways * points**2
    assert (hands, total, squares) == (comb(52, 6), chance.WORTH_SUM, chance.WORTH_SQUARES)


def test_a_starter_is_weighed_against_the_forty_cards_that_it_could_have_been():
    dealt = cards("5H 5C 5D JS 2C 9D AH 3H 7H KH 8S 8D")
    pack = [card for card in PACK if card not in dealt]
    every = chance.tally(GAME, [DealEnded(deal_from([*dealt, card])) for card in pack])
    for side in (Recipient.PLAYER, Recipient.COMPUTER):
        sample = chance.total(every, Measure.STARTER_HAND, side)
        assert sample.observed == pytest.approx(sample.expected)
    best = chance.tally(GAME, [DealEnded(deal_from([*dealt, Card("5S")]))])
    assert chance.total(best, Measure.STARTER_HAND, Recipient.PLAYER).observed == 29 - 14
    assert chance.total(best, Measure.STARTER_HAND, Recipient.COMPUTER).observed == 4


def test_fair_deals_pass_and_fall_in_the_interval_nineteen_times_in_twenty():
    careers = [career(seed, 130) for seed in range(60)]
    assert sum(each.verdict is ChanceVerdict.SUSPECT for each in careers) <= 2
    verdicts = Counter(figure.verdict for each in careers for figure in each.figures)
    assert 0.03 < verdicts[ChanceVerdict.UNUSUAL] / (60 * 12) < 0.075


def extra_five(deal, pack, luck):
    if luck.random() < 0.25:
        five = max(place for place, card in enumerate(pack) if card.rank == FIVE)
        pack[6], pack[five] = pack[five], pack[6]
    return deal_from(pack, deal.dealer)


def better_of_two_starters(deal, pack, luck):
    return replace(deal, starter=max(pack[12:14], key=lambda card: hand_total(deal.kept(1), card)))


def better_of_two_hands(deal, pack, luck):
    other = deal_from(pack[:6] + pack[20:], deal.dealer)
    return max(deal, other, key=lambda each: chance.worth(each.dealt[1]))


@pytest.mark.parametrize(
    ("rig", "measure"),
    [
        (extra_five, Measure.FIVES),
        (better_of_two_starters, Measure.STARTER_HAND),
        (better_of_two_hands, Measure.WORTH),
    ],
)
def test_rigged_deals_are_noticed(rig, measure):
    fairness = career(1, 270, rig)
    assert (measure, Recipient.COMPUTER) in [
        (f.measure, f.side) for f in fairness.having("suspect")
    ]
    assert "do not look like chance" in chance_report(fairness).blocks[0].text


def test_a_few_deals_are_not_judged():
    assert career(1, 10, extra_five).verdict is ChanceVerdict.TOO_FEW


def test_a_game_that_crib_did_not_deal_adds_nothing():
    imported = replace(GAME, setup=Setup())
    assert not chance.tally(imported, [WonDeal(0), DealEnded(deal_from(PACK))])


def trials(session):
    figures = load_fairness(session.db, session.person).figures
    found = {(each.measure, each.side): each.sample.trials for each in figures}
    return {key: count for key, count in found.items() if key[0] is not Measure.FIRST_DEAL}


def test_of_a_deal_in_play_only_the_players_own_hand_counts(home):
    with seated(home, "Ann", seed=3) as session:
        until(sit(session), Ask.PLAY)
        dealt = (Measure.FIVES, Measure.JACKS, Measure.WORTH)
        assert trials(session) == {(measure, Recipient.PLAYER): 1 for measure in dealt}


def test_no_hand_in_play_counts_at_a_shared_screen(home):
    with seated(home, "Ann", seed=3) as session:
        until(sit(session, company=("Bob",)), Ask.PLAY)
        assert trials(session) == {}


@pytest.mark.parametrize("table", ["standard", "three"])
@pytest.mark.parametrize(("ask", "starters"), [(Ask.TOSS, 0), (Ask.PLAY, 1)])
def test_an_abandoned_deal_counts_here_and_once_imported(home, crib, table, ask, starters):
    with seated(home, "Ann", seed=3) as session:
        until(window := sit(session, table=table), ask)
        window.abandon()
        counted = trials(session)
    for side in (Recipient.PLAYER, Recipient.COMPUTER):
        assert counted[Measure.FIVES, side] == 1
        assert counted.get((Measure.STARTER_HAND, side), 0) == starters
    (file := home / "games.txt").write_text(crib("export", "--all").out)
    crib("import", file, "--home", home / "there")
    figures = crib("stats", "--fairness", "--json").out
    assert crib("stats", "--fairness", "--json", "--home", home / "there").out == figures


def test_only_the_first_game_with_a_seed_counts(home, crib):
    def counted():
        return json.loads(crib("stats", "--fairness", "--json").out)["deals"]

    with seated(home, "Ann", seed=3) as session:
        until(window := sit(session), Ask.TOSS)
        window.abandon()
    with seated(home, "Ann", seed=3) as session:
        window = finish(sit(session, table="short"), most=2)
        assert counted() == 1
        played = deals(finish(window))
    assert counted() == 1
    crib("games", "--delete", "1", "--yes")
    assert counted() == len(played)
    crib("undo", "--yes")
    assert counted() == 1


def test_each_deal_counts_once(home, crib):
    with seated(home, "Ann", seed=3) as session:
        window = finish(sit(session), most=2)
        played = deals(finish(window))
    report = json.loads(crib("stats", "--fairness", "--json").out)
    fives = sum(card.rank == FIVE for deal in played for card in deal.dealt[0])
    assert report["deals"] == len(played)
    assert report["figures"][0]["observed"] == fives
    assert report["figures"][0]["expected"] == pytest.approx(report["deals"] * 6 / 13, abs=1e-4)
    assert "Fives dealt" in crib("stats", "--fairness", "--opponent", "novice").out
    assert "no deals" in crib("stats", "--fairness", "--opponent", "club").out


def test_looking_makes_no_file(home, crib):
    assert "no deals" in crib("stats", "--fairness").out
    assert crib("fingerprint").status == 2
    assert not home.exists()
