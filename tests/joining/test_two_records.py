"""One game at a real table, which Ann and Bob each wrote down on their own device."""

import pytest

from crib.api import people
from crib.features.matches.scorecard import load_scorecard
from crib.storage.undo.undoing import undo
from crib.table.work import finish

TYPED = "Date: 2026-03-07\nOpponent: Bob\nScore: 121-89"
HER_HEADING, HIS_HEADING = (f"Date: 2026-03-07\nOpponent: {name}\n" for name in ("Bob", "Ann"))
HER_CARDS = "Bob deals\nme: 4 5 5 J 2 9 toss 2 9\nStarter: 3\nScore: 14-12\n"
HIS_CARDS = "Bob deals\nme: 7 8 9 K Q A toss Q A\nStarter: 3\nScore: 12-14\n"


def hers(more="", score="121-89"):
    return f"{HER_HEADING}{more}Result: {score}\n\n"


def his(more="", score="89-121"):
    return f"{HIS_HEADING}{more}Result: {score}\n\n"


def in_match(name, game):
    return f"Match: best of 3, game {game}, {name}\n"


@pytest.fixture
def phones(device):
    def written(her_records, his_records):
        ann, bob = device(), device()
        ann.load(her_records)
        bob.load(his_records, "Bob")
        return ann, bob

    return written


def exchange(ann, bob):
    backups = ann.backup(), bob.backup()
    ann.add(backups[1])
    bob.add(backups[0])
    return backups


def careers(phone):
    """Both careers, less the numbers that a device gives."""
    found = [phone.career(name) for name in ("Ann", "Bob")]
    for career in found:
        career["matches"] = [match["score"] for match in career["matches"]["latest"]]
    return found


@pytest.fixture
def both_sides(device):
    """Ann's phone and Bob's. She wrote down one game, and he that one and another just like it."""
    hers, his = device(), device()
    hers.load(TYPED)
    his.load("\n\n".join(["Date: 2026-03-07\nOpponent: Ann\nScore: 89-121"] * 2), "Bob")
    return hers, his


def test_a_result_that_each_side_wrote_down_counts_once(both_sides):
    hers, his = both_sides
    backups = hers.backup(), his.backup()
    assert (hers.add(backups[1]).known, his.add(backups[0]).known) == (1, 1)
    assert (hers.add(his).added, his.add(hers).added) == ([], [])
    assert [each.career(name)["games"] for each in both_sides for name in ("Ann", "Bob")] == [2] * 4


def test_a_like_result_of_a_namesake_is_another_game(both_sides):
    hers, his = both_sides
    assert len(hers.add(his, apart=["Bob"]).added) == 2


@pytest.mark.parametrize(
    ("her_record", "his_record"),
    [
        (hers(), his(HIS_CARDS)),
        (hers(), his(in_match("ours", 1))),
        (hers(HER_CARDS), his(in_match("ours", 1))),
        (hers(score="won"), his()),
        (hers("Best hand: me 16\n"), his("First deal: me\nBest hand: me 12\n")),
    ],
    ids=["cards", "match", "cards and match", "no score", "best hands"],
)
def test_both_devices_end_with_the_one_fuller_game(phones, her_record, his_record):
    ann, bob = phones(her_record, his_record)
    backups = exchange(ann, bob)
    assert len(ann.games()) == len(bob.games()) == 1
    assert careers(ann) == careers(bob)
    assert (ann.add(backups[1]).change, bob.add(backups[0]).change) == (None, None)
    games = ann.games(), bob.games()
    exchange(ann, bob)
    assert [game.corrected for game in ann.games()] == [games[0][0].corrected]
    assert [game.corrected for game in bob.games()] == [games[1][0].corrected]


def test_cards_arrive_under_the_same_number_and_undo_takes_them_away(phones):
    ann, bob = phones(hers("Best hand: me 16\n"), his(HIS_CARDS))
    before = ann.export()
    done = ann.add(bob)
    assert "more details of 1 game" in done.lines[0]
    assert [game.id for game in ann.games()] == [1]
    assert "7 8 9" in ann.export()
    assert "Ann 16" in ann.export()
    finish(undo(ann.db, done.change))
    assert ann.export() == before


def test_cards_that_are_here_are_never_replaced(phones):
    ann, bob = phones(hers(HER_CARDS), his(HIS_CARDS))
    before = ann.export()
    assert any("both players wrote down cards" in line for line in ann.add(bob).lines)
    assert (len(ann.games()), "4 5 5" in before, "4 5 5" in ann.export()) == (1, True, True)


def test_the_fuller_game_reaches_her_other_device_unless_she_corrected_it_there(phones, device):
    ann, bob = phones(hers(), his(HIS_CARDS))
    computer, corrected = device(ann), device(ann)
    people.correct(corrected.session(), 1, hers(score="121-90"), agreed=True)
    ann.add(bob)
    computer.add(ann)
    corrected.add(ann)
    assert computer.export() == ann.export()
    assert "7 8 9" not in corrected.export()


def test_a_match_that_both_wrote_down_is_one_and_survives_an_export(phones, device):
    ann, bob = phones(
        hers(in_match("mine", 1)) + hers(in_match("mine", 2), "100-121"),
        his(in_match("his", 1) + HIS_CARDS)
        + his(in_match("his", 2), "121-100")
        + his(in_match("his", 3), "95-121"),
    )
    ann.add(bob)
    copy = device()
    copy.load(ann.export())
    for each in (ann, copy):
        card = load_scorecard(each.db, each.session().person, "mine")
        assert (len(each.games()), card.tally, card.winner) == (3, [2, 1], card.side)
