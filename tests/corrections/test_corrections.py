"""Renaming, merging and removing players, and correcting and deleting games."""

import io
import json
import re
import shutil
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from crib.api import people, records
from crib.core.errors import CribError
from crib.core.match import Length, Place
from crib.features.career.career import load_career
from crib.features.corrections.people import everyone
from crib.features.matches.scorecard import open_match, open_matches
from crib.features.review.analysis import overall_costs
from crib.features.review.finding import story
from crib.features.scouting.stored import Scouted, scouting_keys
from crib.storage.card_history import CardHistory
from crib.storage.moves import GameMovedOnError, add_moves
from crib.storage.people import Person
from crib.storage.scope import scope_of
from crib.storage.stored_game import Seat, SeatKind, Status
from crib.table.people import last_player, likely_player
from crib.table.session import Session, sign_in
from crib.table.work import finish
from tests.records.tables import ONE_DEAL, computer, everything, history, load, store

ADA, BOB, CY = map(Seat, ("Ada", "Bob", "Cy"))
RELEASED = Path(__file__).parents[1] / "release/folders"


@pytest.fixture
def here(home):
    with history(home) as session:
        yield session


def careers(session):
    """Every career, without what a record does not carry."""
    listed = everyone(session.db).values()
    people = [Person(each.name, each.id) for kind in listed for each in kind if each.games]
    return {p.name: replace(load_career(session.db, p), errors=None) for p in people}


def afresh(session, folder):
    with history(folder) as other:
        if text := everything(session):
            load(other, text)
        return careers(other)


@pytest.mark.parametrize("seed", range(3))
def test_after_any_corrections_careers_are_those_of_the_surviving_games(here, tmp_path, seed):
    luck, club, guest = Random(seed), computer("club"), Seat("Di", SeatKind.VISITOR)
    tables = [
        (ADA, club),
        (ADA, club),
        (ADA, club),
        (BOB, club),
        (CY, club),
        (ADA, BOB),
        (CY, guest),
    ]
    for at, seats in enumerate(tables, 1):
        store(here, 10 * seed + at, seats=seats, table="short")
    store(here, 99, seats=(BOB, club, CY), table="three", stop=40)
    load(here, ONE_DEAL)
    names, done = ["Ada", "Bob", "Cy", "Di", "Eve"], 0
    while done < 5 and everyone(here.db)["players"]:
        number, (old, new) = luck.randint(1, 9), luck.sample(names, 2)
        with suppress(CribError):
            own = Session(here.home, here.game(number).person)
            match luck.choice(["delete", "delete", "rename", "rename", "remove", "correct"]):
                case "delete":
                    people.delete(own, number, agreed=True)
                case "rename":
                    people.rename(own, old, new, agreed=True)
                case "remove":
                    finish(people.remove(own, old, agreed=True))
                case _:
                    people.correct(own, number, ONE_DEAL.replace("Bob", new), agreed=True)
            done += 1
            assert careers(here) == afresh(here, tmp_path / str(done))
    assert done and not here.db.query("PRAGMA foreign_key_check")


def test_a_released_career_is_merged_with_its_analysis_and_scouting_and_then_removed(home):
    shutil.copytree(RELEASED / "career", home)
    with history(home) as session, closing(CardHistory(home)) as cards:
        scouted, names = Scouted(cards.db), ("Ada", "Zoë")

        def keys(name):
            return scouting_keys(session.db, Person(name))

        analysed = sum(
            overall_costs(session.db, scope_of(session.db, Person(name)))[0] for name in names
        )
        deals = sum(scouted.count(keys(name)) for name in names)
        people.rename(session, "ada", "zoë", agreed=True)
        assert overall_costs(session.db, scope_of(session.db, Person("Zoë")))[0] == analysed > 0
        assert (scouted.count(keys("Ada")), scouted.count(keys("Zoë"))) == (0, deals)
        assert last_player(session.db) == "Zoë"
        zoe, uid = Session(session.home, Person("Zoë")), session.game(4).uid
        assert uid in {deal.game for deal in scouted.deals(keys("Zoë"))}
        people.delete(zoe, 4, agreed=True)
        assert uid not in {deal.game for deal in scouted.deals(keys("Zoë"))}
        assert overall_costs(session.db, scope_of(session.db, Person("Zoë")))[0] == analysed - 1
        assert not session.db.query("SELECT * FROM practice WHERE game = ?", uid)
        assert careers(session) == afresh(session, home / "afresh")
        hers = keys("Zoë")
        finish(people.remove(zoe, "Zoë", agreed=True))
        assert (likely_player(session.db), scouted.count(hers)) == (None, 0)


@pytest.mark.parametrize(("typed", "status"), [(b"", 2), (b"no\n", 0), (b"auto\n", 0)])
def test_nothing_is_destroyed_without_a_yes(here, home, crib, monkeypatch, typed, status):
    load(here, ONE_DEAL)
    sign_in(here.home, "Cy")
    for line in ("games --delete 1", "players --remove Ada", "players --rename Ada Cy"):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed)))
        assert crib(*line.split()).status == status
    listed = json.loads(crib("players", "--json").out)["players"]
    assert [(each["name"], each["games"]) for each in listed] == [("Ada", 1), ("Cy", 0)]
    assert not (home / "backups").exists()


def test_a_correction_keeps_the_number_and_a_refused_one_changes_nothing(here, crib, tmp_path):
    load(here, ONE_DEAL)
    store(here, 1, stop=9)
    before, file = everything(here), tmp_path / "game.txt"
    for text, number, cause in [
        (ONE_DEAL.replace("Ada 13", "Ada 14"), 1, "line 8"),
        (ONE_DEAL * 2, 1, "second game"),
        ("", 1, "no game"),
        (ONE_DEAL, 2, "Crib dealt game 2"),
    ]:
        file.write_text(text)
        assert cause in crib("import", file, "--replace", number, "--yes").err
        assert everything(here) == before
    file.write_text(ONE_DEAL.replace("Bob", "Rob"))
    started = here.game(1).started
    assert crib("import", file, "--replace", 1, "--yes").status == 0
    assert (here.game(1).opponent, here.game(1).started) == ("Rob", started)


def test_two_who_shared_a_game_are_not_merged_and_one_keeps_it(here):
    store(here, 1, seats=(ADA, BOB), stop=30)
    store(here, 2, seats=(ADA, BOB), stop=9, status=Status.PLAYING)
    exported = finish(records.export(here, "1")).content
    with pytest.raises(CribError, match="both sat in game 1"):
        people.rename(here, "Ada", "Bob", agreed=True)
    finish(people.remove(here, "Ada", agreed=True))
    (kept,) = records.games(Session(here.home, Person("Bob")), mine=True).games
    assert (kept.game, kept.opponent) == (1, "Ada")
    assert load(here, exported).known == 1


def test_a_window_cannot_move_in_a_game_whose_player_was_renamed_until_it_looks(here):
    store(here, 1, stop=9, status=Status.PLAYING)
    stale = here.game(1)
    people.rename(here, "Ada", "Ida")
    with pytest.raises(GameMovedOnError):
        add_moves(here.db, stale, 9, [])


def test_a_won_match_does_not_take_up_again(here):
    store(here, 1, table="short", match=Place("m", Length(1), 1))
    store(here, 2, stop=9, match=Place("m", Length(1), 2))
    open_match(here.db, "m")
    people.delete(here, 1, agreed=True)
    assert open_matches(here.db, Person("Ada")) == []


def test_each_player_has_only_their_own_games_and_no_offer_that_would_be_refused(here):
    store(here, 1, stop=30)
    for setup in ({"stop": 5}, {"stop": 30}, {"stop": 30, "table": "lowball"}):
        store(here, 2, seats=(BOB, computer("club")), **setup)
    bob = Session(here.home, Person("Bob"))
    listed = records.games(bob, mine=True).games
    assert {g.game: "review" in g.offers for g in listed} == {2: False, 3: True, 4: True}
    exported = b"".join(finish(records.export(bob, mine=True)).content).decode()
    assert "Ada" not in exported + finish(records.spreadsheet(bob, True)).content
    with pytest.raises(CribError, match="no seat"):
        people.delete(bob, 1, agreed=True)


def test_a_review_calls_only_its_own_player_you(here, engine):
    store(here, 1, stop=45)

    def words(session):
        told = story(session, 1)
        steps = [(s.headline, s.lines, s.reason, s.columns, s.spread) for s in told.steps]
        return str((steps, told.opening, told.figures))

    you = re.compile(r"\byour?\b", re.IGNORECASE)
    assert you.search(words(here))
    assert not you.search(words(Session(here.home, Person("Bob"))))
