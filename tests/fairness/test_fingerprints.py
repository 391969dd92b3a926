import io
import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from crib.core.seal import Seal
from crib.core.shuffle import deck
from crib.live.fairness import fingerprints
from crib.live.game import Prompt
from crib.live.session import Session
from crib.live.settings import PACE
from tests.tui.seat import advance, at, run_async, sit

SEED = 2**127 + 12345


@pytest.fixture
def session(home):
    with Session(home, player="Ann", opponent="novice", seed=SEED) as session:
        session.settings[PACE] = "instant"
        yield session


def in_deal(number):
    return lambda game: game.view.deal_number == number and game.prompt is Prompt.PLAY


@pytest.mark.skipif(not shutil.which("sha256sum"), reason="needs sha256sum")
def test_the_printed_command_gives_the_fingerprint_shown_before_the_deal(session, crib):
    session.open_game()
    (before,) = re.findall(r"[0-9a-f]{64}", crib("fingerprint").out)
    advance(session, in_deal(2))
    after = crib("fingerprint", 1, "--deal", 1).out
    assert subprocess.getoutput(after[after.index("echo") :]).split() == [before, "-"]
    line = json.loads(crib("fingerprint", "--json").out)["deals"][0]["line"]
    assert subprocess.check_output(["sha256sum"], input=line, text=True).split()[0] == before


def test_the_hands_and_the_starter_come_from_the_opened_deck(session):
    game = advance(session, at(Prompt.OVER))
    for deal, fingerprint in zip(game.log.deals, fingerprints(session.db, 1), strict=True):
        shown, cards = fingerprint.as_json(), fingerprint.opened.seal.deck
        assert (cards[0:12:2], cards[1:12:2]) == (
            deal.dealt[1 - deal.dealer],
            deal.dealt[deal.dealer],
        )
        assert shown["hand_places"][deal.dealer] == [2, 4, 6, 8, 10, 12]
        assert (shown["starter_place"], cards[31]) == (32, deal.starter)


def test_a_deal_in_play_and_the_next_show_only_their_fingerprints(session, crib):
    advance(session, in_deal(2))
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


def test_an_abandoned_deal_is_opened(session):
    advance(session, at(Prompt.TOSS)).abandon()
    (only,) = fingerprints(session.db, 1)
    assert (only.state, only.as_json()["starter_place"]) == ("over", None)


def test_a_missing_game_or_deal_is_named(session, crib):
    session.open_game()
    assert "no game 9" in crib("fingerprint", 9).err
    assert "from 1 to 1" in crib("fingerprint", "--deal", 2).err


def test_plain_mode_offers_the_fingerprint(session, crib, monkeypatch):
    advance(session, in_deal(2))
    monkeypatch.setattr("sys.stdin", io.StringIO("fair\nfair 9\nchance\n"))
    out = crib("play").out
    for words in ("Type fair", Seal.of(SEED, 1).salt, Seal.of(SEED, 3).fingerprint, "too soon"):
        assert words in out
    assert "Name a deal from 1 to 3." in out


@run_async
async def test_the_full_screen_shows_sealed_and_opened_decks(session):
    advance(session, in_deal(2))
    async with sit(session) as seat:
        await seat.turn()
        await seat.press("f")
        await seat.see(Seal.of(SEED, 2).fingerprint)
        await seat.click("Earlier deal")
        await seat.see(Seal.of(SEED, 1).salt)
        await seat.see("sha256sum")
        await seat.press("c")
        await seat.see("Fives dealt")


def test_the_example_in_the_manual_still_holds():
    manual = (Path(__file__).parents[2] / "docs" / "fairness.md").read_text(encoding="utf-8")
    seal = Seal.of(7, 1)
    assert seal.line in "".join(manual.split())
    assert seal.fingerprint in manual
