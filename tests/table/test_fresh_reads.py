"""What was read a moment ago is not given again once it has changed."""

from contextlib import suppress

from crib.table.session import sign_in
from crib.table.settings import PACE


def test_a_setting_changed_by_another_program_is_seen(here, elsewhere):
    ada, theirs = sign_in(here, "Ada"), sign_in(elsewhere, "Ada")
    assert ada.settings[PACE] == "steady"
    theirs.settings[PACE] = "brisk"
    assert ada.settings[PACE] == "brisk"


def test_a_setting_that_was_rolled_back_is_not_seen(here):
    ada = sign_in(here, "Ada")
    with suppress(KeyboardInterrupt), here.db.transaction():
        ada.settings[PACE] = "brisk"
        assert ada.settings[PACE] == "brisk"
        raise KeyboardInterrupt
    assert ada.settings[PACE] == "steady"
