import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crib.api import reports
from crib.core.duplicate import Deals, left_to_cut, middle
from crib.core.rules import TABLES
from crib.features.matches.comparison_report import play_out
from crib.features.matches.replays import deals_of
from crib.notation.challenge import ChallengeError, read_challenge, write_challenge
from crib.players.novice import Novice
from tests.matches.sittings import deals, finish, seated, sit

CARDS = Deals("short", 2024, 1, (7, 20, 40))
CODE = "2H0FT-4ET04-MFJ"


@pytest.mark.parametrize("table", TABLES)
def test_a_duplicate_has_the_next_seats_cards_wherever_the_pack_is_cut(home, table):
    with seated(home, seed=5) as ada:
        original = deals(finish(sit(ada, table=table), seed=1))
        sit(ada, duplicate="")
    with seated(home) as ada:
        again = deals(finish(sit(ada), seed=2, most=3))
    assert len(again) == 3
    for before, after in zip(original, again, strict=False):
        assert after.dealt == before.dealt[1:] + before.dealt[:1]
        assert (after.starter, after.rules.left_of(after.dealer)) == (before.starter, before.dealer)


def test_a_friend_plays_the_same_deals_and_those_after_them_are_fixed_too(crib, home, tmp_path):
    with seated(home, seed=2**128 - 1) as ada:
        original = deals(finish(sit(ada, table="short")))
    code = json.loads(crib("challenge", "--json").out)["code"]
    shortened = write_challenge(read_challenge(code)._replace(cuts=read_challenge(code).cuts[:1]))
    played = []
    for at, typed in enumerate((code.lower(), shortened, shortened)):
        with seated(tmp_path / str(at)) as ada:
            game = finish(sit(ada, challenge=typed), seed=at + 1, most=None if at else 3)
            played.append([(deal.dealer, deal.dealt, deal.starter) for deal in deals(game)][:3])
            assert not at or reports.report(ada, "challenge").data["code"] == typed
    assert played[0] == [(deal.dealer, deal.dealt, deal.starter) for deal in original][:3]
    assert played[1] == played[2] != played[0]


def test_the_comparison_in_plain_text(typed, crib, home, engine):
    with seated(home, seed=5) as ada:
        first = finish(sit(ada, table="short")).table.game.scores
    out = typed("--duplicate 1 --games 1", *["auto"] * 300)
    assert "A duplicate: the cards of game 1, from the other seat." in out
    assert re.search(rf"the original, against novice Ada \w+, {first[0]} to {first[1]}\.", out)
    assert out.count("The expert, in that seat,") == 2
    assert " ".join(crib("compare", 1).out.split()) in out
    code = json.loads(crib("challenge", "--json").out)["full_code"]
    assert f"the cards of game 2: {code}" in out
    assert f"crib play --challenge {code}" in crib("challenge").out
    with seated(home) as ada:
        experts = [play_out(deals_of(ada.db, ada.game(n)), ["expert", "novice"]) for n in (1, 2)]
    found = json.loads(crib("compare", "--json").out)["games"]
    assert [tuple(game["computer"]["scores"]) for game in found] == [g.scores for g in experts]


def test_the_computer_is_dealt_the_players_cards(home, monkeypatch):
    with seated(home, seed=5) as ada:
        original = deals(finish(sit(ada, table="three")))
        seen = []
        choose = Novice.choose
        monkeypatch.setattr(Novice, "choose", lambda p, view: seen.append(view) or choose(p, view))
        play_out(deals_of(ada.db, ada.game(1)), ["novice", "random", "random"])
        held = list(dict.fromkeys((view.dealt, view.starter) for view in seen if view.starter))
        assert held[:4] == [(deal.dealt[0], deal.starter) for deal in original[:4]]
        assert reports.report(ada, "compare").data["computer"] == "expert"


def test_the_computers_partner_in_a_comparison_is_the_best_player(home):
    with seated(home, seed=5) as ada:
        finish(sit(ada, table="partners", opponent="random"))
        (game,) = reports.report(ada, "compare").data["games"]
        best = play_out(deals_of(ada.db, ada.game(1)), ["expert", "random"] * 2)
    assert game["computer"]["scores"] == best.scores


def test_replays_are_marked_and_never_count_towards_fairness(crib, home, tmp_path):
    with seated(home, seed=5) as ada:
        finish(sit(ada, table="five-card"))
        fairness = crib("stats", "--fairness", "--json").out
        finish(sit(ada, duplicate=""))
        finish(sit(ada, challenge=CODE))
    (file := tmp_path / "games.txt").write_text(crib("export", "--all").out)
    assert crib("import", file, "--home", tmp_path / "there").status == 0
    for folder in (home, tmp_path / "there"):
        assert crib("stats", "--fairness", "--json", "--home", folder).out == fairness
        assert "2 were played on repeated cards" in crib("stats", "--home", folder).out
        listed = json.loads(crib("games", "--json", "--home", folder).out)["games"]
        assert [game["replay"] for game in listed] == [None, "duplicate", "challenge"]
        assert "the original" in crib("compare", 2, "--home", folder).out
        assert CODE in crib("challenge", 3, "--json", "--home", folder).out
        assert "fixed as card 19:" in crib("fingerprint", 3, "--deal", 1, "--home", folder).out


def test_only_a_finished_game_that_crib_dealt_can_be_replayed(crib, home, tmp_path):
    assert "not yet finished a game" in crib("challenge").err
    assert not home.exists()
    with seated(home, seed=5) as ada:
        finish(sit(ada, table="short"))
        sit(ada).abandon()
        sit(ada)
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
    out = typed("--opponent novice", f"challenge {CODE}", "quit")
    assert "Each starter is fixed, wherever the pack is cut." in out


def test_codes_never_change_and_are_read_as_people_type_them():
    assert write_challenge(CARDS) == CODE
    sloppy = CODE.lower().replace("0", "o").replace("1", "l").replace("-", " \N{EN DASH} ")
    assert read_challenge(f' "{sloppy}".\n') == CARDS
    assert read_challenge(f"  crib play --challenge {CODE}") == CARDS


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
