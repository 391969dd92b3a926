"""What a game's one page is told."""

import pytest

from crib.api.game_page import game_page
from crib.api.review import review
from crib.storage.stored_game import Status
from crib.table.session import sign_in
from crib.table.work import finish
from tests.matches.sittings import seated
from tests.records.tables import ONE_DEAL, load, store


@pytest.fixture
def ada(home):
    with seated(home) as session:
        yield session


def test_a_finished_game_has_its_result_and_all_that_can_be_done(ada):
    ours, theirs = store(ada, 1)[-1].game.scores
    page = game_page(ada, 1)
    assert page.sides == [
        ("Ada", "person", ours, ours > theirs),
        ("Club", "computer", theirs, theirs > ours),
    ]
    assert page.headline.startswith("You won" if ours > theirs else "Club won")
    assert page.offers == ["review", "decks", "duplicate", "deals", "export", "delete"]


def test_a_game_in_play_is_resumed_only_by_its_player_and_never_replayed(ada):
    store(ada, 1, stop=5, status=Status.PLAYING)
    assert game_page(ada, 1).headline == "Still in play"
    assert game_page(ada, 1).offers == ["decks", "resume", "export", "delete"]
    assert "resume" not in game_page(sign_in(ada.home, "Bob"), 1).offers


def test_a_game_from_a_real_table_can_be_corrected(ada):
    load(ada, ONE_DEAL)
    assert game_page(ada, 1).offers == ["review", "correct", "deals", "export", "delete"]


def test_a_review_names_the_best_cards_apart_from_those_chosen(ada, engine):
    store(ada, 1, table="short")
    steps = finish(review(ada, "1")).steps
    assert {step.made == step.best for step in steps if step.own_mistake} == {False}
    assert {step.made == step.best for step in steps if step.verdict == "best"} == {True}
    assert not any(step.best for step in steps if step.verdict in (None, "forced"))
