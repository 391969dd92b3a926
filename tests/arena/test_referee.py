"""A referee written by others agrees with our pegging."""

import pytest

from crib.core import pegging
from crib.core.scoring import Kind, score_play

pytest.importorskip("pyspiel")

from benchmarks.referee import referee


def test_openspiel_agrees_after_the_starter_and_every_card():
    assert referee(200, seed=7) == {"deals": 200, "scores_compared": 1800, "deals_disputed": []}


def test_the_referee_notices_a_wrong_rule(monkeypatch):
    def no_runs(pile, card):
        return tuple(item for item in score_play(pile, card) if item.kind is not Kind.RUN)

    monkeypatch.setattr(pegging, "score_play", no_runs)
    assert referee(50, seed=7)["deals_disputed"]
