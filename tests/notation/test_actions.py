import pytest

from crib.core.actions import Appoint, Cut, Deal, Draw, Play, Show, Toss
from crib.core.cards import Card
from crib.notation.actions import read_action, write_action
from tests.support import cards


@pytest.mark.parametrize(
    ("action", "stored"),
    [
        (Draw(1, Card("TH")), "draw 1 TH"),
        (Deal((cards("AC 2C"), cards("3D 4D"))), "deal AC2C 3D4D +"),
        (Deal((cards("AC"), cards("3D"), cards("4D")), cards("KS")), "deal AC 3D 4D +KS"),
        (Deal((cards("AC"), cards("3D")), unseen=cards("3D")), "deal AC 3D + ?3D ~"),
        (Deal((cards("AC"), cards("3D")), supposed=cards("AC 9S")), "deal AC 3D + ? ~AC9S"),
        (Appoint(1), "appoint 1"),
        (Toss(0, cards("5H JD")), "toss 0 5HJD"),
        (Cut(Card("JS")), "cut JS"),
        (Play(3, Card("9C")), "play 3 9C"),
        (Show(1), "show 1"),
    ],
)
def test_the_stored_form_never_changes(action, stored):
    assert write_action(action) == stored
    assert read_action(stored) == action


@pytest.mark.parametrize(
    "text", ["", "go 1", "play 0", "play x 5H", "play 0 1H", "toss 0 5HJ", "deal AC 3D", "show"]
)
def test_other_text_is_refused(text):
    with pytest.raises(ValueError):
        read_action(text)
