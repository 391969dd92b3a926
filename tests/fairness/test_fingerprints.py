import io
import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from crib.api import reports
from crib.core.shuffle import Seal, deck
from crib.features import Query
from crib.table.prompts import Ask
from tests.matches.sittings import deals, finish, seated, sit, told
from tests.support import cards
from tests.windows import until

SEED = 2**127 + 12345


@pytest.fixture
def ann(home):
    with seated(home, "Ann", SEED) as session:
        yield session


def reach_the_second_play(session):
    until(finish(sit(session), most=1), Ask.PLAY)


@pytest.mark.skipif(not shutil.which("sha256sum"), reason="needs sha256sum")
def test_the_printed_command_gives_the_fingerprint_shown_before_the_deal(ann, crib):
    sit(ann)
    (before,) = re.findall(r"[0-9a-f]{64}", crib("fingerprint").out)
    reach_the_second_play(ann)
    after = crib("fingerprint", 1, "--deal", 1).out
    assert subprocess.getoutput(after[after.index("echo") :]).split() == [before, "-"]
    line = json.loads(crib("fingerprint", "--json").out)["deals"][0]["line"]
    assert subprocess.check_output(["sha256sum"], input=line, text=True).split()[0] == before


def test_the_hands_and_the_starter_come_from_the_opened_deck(ann, crib):
    played = deals(finish(sit(ann), seed=1))
    opened = json.loads(crib("fingerprint", "--json").out)["deals"]
    for deal, shown in zip(played, opened, strict=True):
        pack = cards(" ".join(shown["deck"]))
        assert (pack[0:12:2], pack[1:12:2]) == (
            deal.dealt[1 - deal.dealer],
            deal.dealt[deal.dealer],
        )
        assert shown["hand_places"][deal.dealer] == [2, 4, 6, 8, 10, 12]
        assert pack[shown["starter_place"] - 1] == deal.starter


def test_a_deal_in_play_and_the_next_show_only_their_fingerprints(ann, crib):
    reach_the_second_play(ann)
    as_json = crib("fingerprint", "--json").out
    assert json.loads(as_json)["deals"][1:] == [
        {"deal": 2, "state": "in_play", "fingerprint": Seal.of(SEED, 2).fingerprint},
        {"deal": 3, "state": "next", "fingerprint": Seal.of(SEED, 3).fingerprint},
    ]
    everything = as_json + crib("fingerprint").out
    for secret in (str(SEED), f"{SEED:x}", Seal.of(SEED, 2).salt, Seal.of(SEED, 3).salt):
        assert secret not in everything


def test_an_opened_salt_is_no_key_to_the_next_deal():
    first, second = Seal.of(SEED, 1), Seal.of(SEED, 2)
    as_seed = int(first.salt, 16)
    assert all(deck(as_seed, number) != second.deck for number in range(4))
    assert Seal(first.salt, second.deck).fingerprint != second.fingerprint
    agreeing = [
        sum(a is b for a, b in zip(deck(seed, 1), deck(seed, 2), strict=True))
        for seed in range(400)
    ]
    assert sum(agreeing) / len(agreeing) == pytest.approx(1, abs=0.2)


def test_an_abandoned_deal_is_opened(ann):
    until(window := sit(ann), Ask.TOSS)
    window.abandon()
    (only,) = reports.report(ann, "fair").data["deals"]
    assert (only["state"], only["starter_place"]) == ("over", None)


def test_a_missing_game_or_deal_is_named(ann, crib):
    sit(ann)
    assert "no game 9" in crib("fingerprint", 9).err
    assert "from 1 to 1" in crib("fingerprint", "--deal", 2).err


def test_plain_mode_offers_the_fingerprint(ann, crib, monkeypatch):
    reach_the_second_play(ann)
    monkeypatch.setattr("sys.stdin", io.StringIO("fair\nfair 9\nchance\n"))
    out = crib("play").out
    for words in ("Type fair", Seal.of(SEED, 1).salt, Seal.of(SEED, 3).fingerprint, "too soon"):
        assert words in out
    assert "Name a deal from 1 to 3." in out


def test_the_report_offers_each_deal_sealed_or_opened(ann):
    reach_the_second_play(ann)
    assert list(reports.report(ann, "fair", Query(game=1)).choices) == ["", "1", "2", "3"]
    assert Seal.of(SEED, 1).salt in told(ann, "fair", "1")
    assert Seal.of(SEED, 2).fingerprint in told(ann, "fair", "2")
    assert "salt" not in told(ann, "fair", "2")


def test_the_example_in_the_manual_still_holds():
    manual = (Path(__file__).parents[2] / "docs" / "statistics.md").read_text(encoding="utf-8")
    seal = Seal.of(7, 1)
    assert seal.line in "".join(manual.split())
    assert seal.fingerprint in manual
