import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crib.career.duplicate import deals_of, play_out
from crib.core.duplicate import Deals, left_to_cut, middle
from crib.core.rules import TABLES
from crib.live.next_game import Challenge, Duplicate
from crib.notation.challenge import ChallengeError, read_challenge, write_challenge
from crib.storage.games import get_game
from tests.matches.sittings import deals, finish, sit

CARDS = Deals("short", 2024, 1, (7, 20, 40))
CODE = "2H0FT-4ET04-MFJ"


@pytest.mark.parametrize("table", TABLES)
def test_a_duplicate_has_the_next_seats_cards_wherever_the_pack_is_cut(home, table):
    with sit(home, table=table, seed=5) as session:
        original = deals(finish(session.open_game(), seed=1))
    with sit(home, wish=Duplicate()) as session:
        session.open_game().step()
    with sit(home) as session:
        again = deals(finish(session.open_game(), seed=2, most=3))
    assert len(again) == 3
    for before, after in zip(original, again, strict=False):
        assert after.dealt == before.dealt[1:] + before.dealt[:1]
        assert (after.starter, after.rules.left_of(after.dealer)) == (before.starter, before.dealer)


def test_a_friend_plays_the_same_deals_and_those_after_them_are_fixed_too(crib, home, tmp_path):
    with sit(home, table="short", seed=2**128 - 1) as session:
        original = deals(finish(session.open_game()))
    code = json.loads(crib("challenge", "--json").out)["code"]
    shortened = write_challenge(read_challenge(code)._replace(cuts=read_challenge(code).cuts[:1]))
    played = []
    for at, typed in enumerate((code.lower(), shortened, shortened)):
        with sit(tmp_path / str(at), wish=Challenge(typed)) as session:
            game = finish(session.open_game(), seed=at + 1, most=None if at else 3)
            played.append([(deal.dealer, deal.dealt, deal.starter) for deal in deals(game)][:3])
            assert not at or session.matches.challenge().data["code"] == typed
    assert played[0] == [(deal.dealer, deal.dealt, deal.starter) for deal in original][:3]
    assert played[1] == played[2] != played[0]


def test_the_comparison_in_plain_text(typed, crib, home, engine):
    with sit(home, table="short", seed=5) as session:
        first = finish(session.open_game()).view.scores
    out = typed("--duplicate 1 --games 1", *["auto"] * 300)
    assert "A duplicate: the cards of game 1, from the other seat." in out
    assert re.search(rf"the original, against novice: Ada \w+, {first[0]} to {first[1]}\.", out)
    assert out.count("The expert, in that seat,") == 2
    assert " ".join(crib("compare", 1).out.split()) in out
    assert " ".join(crib("challenge").out.split()) in out
    with sit(home) as session:
        experts = [
            play_out(deals_of(session.db, get_game(session.db, n)), "expert", "novice")
            for n in (1, 2)
        ]
    found = json.loads(crib("compare", "--json").out)["games"]
    assert [tuple(game["computer"]["scores"]) for game in found] == [g.scores for g in experts]


def test_the_computer_is_dealt_the_players_cards(home, monkeypatch):
    from crib.players.novice import Novice

    with sit(home, table="three", seed=5) as session:
        original = deals(finish(session.open_game()))
        seen = []
        choose = Novice.choose
        monkeypatch.setattr(Novice, "choose", lambda p, view: seen.append(view) or choose(p, view))
        play_out(deals_of(session.db, get_game(session.db, 1)), "novice", "random")
        held = list(dict.fromkeys((view.dealt, view.starter) for view in seen if view.starter))
        assert held[:4] == [(deal.dealt[0], deal.starter) for deal in original[:4]]
        assert session.matches.comparison().data["computer"] == "all-rounder"


def test_replays_are_marked_and_never_count_towards_fairness(crib, home, tmp_path):
    with sit(home, table="five-card", seed=5) as session:
        finish(session.open_game())
        fairness = crib("stats", "--fairness", "--json").out
        for wish in (Duplicate(), Challenge(CODE)):
            session.plan(wish)
            finish(session.open_game())
    (file := tmp_path / "games.txt").write_text(crib("export", "--all").out)
    assert crib("import", file, "--home", tmp_path / "there").status == 0
    for folder in (home, tmp_path / "there"):
        assert crib("stats", "--fairness", "--json", "--home", folder).out == fairness
        assert "2 replayed" in crib("stats", "--home", folder).out
        listed = json.loads(crib("games", "--json", "--home", folder).out)["games"]
        assert [game["replay"] for game in listed] == [None, "duplicate", "challenge"]
        assert "the original" in crib("compare", 2, "--home", folder).out
        assert CODE in crib("challenge", 3, "--home", folder).out
        assert "fixed as card 19:" in crib("fingerprint", 3, "--deal", 1, "--home", folder).out


def test_only_a_finished_game_that_crib_dealt_can_be_replayed(crib, home, tmp_path):
    assert "no games yet" in crib("challenge").err
    assert not home.exists()
    with sit(home, table="short", seed=5) as session:
        finish(session.open_game())
        session.open_game().abandon()
        session.open_game()
    text, file = crib("export", 1).out, tmp_path / "game.txt"
    file.write_text(re.sub("(Seed|Id):.*", "", text))
    assert crib("import", file).status == 0
    reasons = {2: "was abandoned", 3: "still in play", 4: "did not deal"}
    for number, reason in reasons.items():
        for command in (("challenge",), ("compare",), ("play", "--duplicate")):
            status, out, err = crib(*command, number)
            assert (status, out) == (2, "")
            assert reason in err


def test_a_challenge_is_taken_up_at_a_prompt(typed):
    out = typed("--opponent novice", f"challenge {CODE}", "abandon", "yes", "", "quit")
    assert "After this game comes the challenge." in out
    assert "Each starter is fixed, wherever the pack is cut." in out


def test_codes_never_change_and_are_read_as_people_type_them():
    assert write_challenge(CARDS) == CODE
    sloppy = CODE.lower().replace("0", "o").replace("1", "l").replace("-", " \N{EN DASH} ")
    assert read_challenge(f' "{sloppy}".\n') == CARDS


@given(st.sampled_from(list(TABLES)), st.integers(0, 2**128 - 1), st.data())
def test_any_cards_survive_a_code(table, seed, data):
    rules = TABLES[table]
    cuts = (*data.draw(st.lists(st.integers(1, left_to_cut(rules)))), middle(rules) + 1)
    cards = Deals(table, seed, data.draw(st.integers(0, rules.seats - 1)), cuts)
    assert read_challenge(write_challenge(cards)) == cards


def test_slips_in_a_code_are_caught():
    code = CODE.replace("-", "")
    slips = {"", "U" + code, code * 50}
    for at in range(len(code)):
        slips |= {code[:at] + letter + code[at + 1 :] for letter in ("", *"0123456789ABCDEFGHJK")}
        slips.add(code[:at] + code[at : at + 2][::-1] + code[at + 2 :])
    for slip in slips - {code}:
        with pytest.raises(ChallengeError):
            read_challenge(slip)
