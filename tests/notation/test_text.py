import pytest
from hypothesis import given
from hypothesis import strategies as st

from crib.notation.text import InvalidTextError, clean_name, printable, to_ascii


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("  Mary \t Ann\n", "Mary Ann"),
        ("\ufeffZoe\u0308\u200b", "Zoë"),
        ("Jo\u00a0Lee", "Jo Lee"),
        ("[bold]O'Neil", "[bold]O'Neil"),
        ("x" * 40, "x" * 40),
    ],
)
def test_a_name_is_tidied(typed, stored):
    assert clean_name(typed) == stored


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (" \u200b", "blank"),
        ("x" * 41, "not 41"),
        ("x" * 10_000, "not 10000"),
        ("a\x1b[2J", "U.001B"),
        ("a\u202eb", "U.202E"),
        ("a\udcff", "U.DCFF"),
    ],
    ids=["blank", "long", "huge", "escape", "direction", "surrogate"],
)
def test_a_name_that_cannot_be_kept_is_refused(typed, cause):
    with pytest.raises(InvalidTextError, match=cause):
        clean_name(typed)


def test_controls_are_spelt_out_and_letters_are_left():
    assert printable("Zoë\x1b[2J\n\u202e") == r"Zoë\x1b[2J\n\u202e"


def test_the_nearest_ascii():
    assert to_ascii("Zoë’s 5♥ – Søren 李") == "Zoe's 5H - Soren ?"


@given(st.text())
def test_any_text_becomes_printable_ascii(text):
    assert all(" " <= character <= "~" for character in to_ascii(text))
