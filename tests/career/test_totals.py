"""The totals that triggers keep, against a recount of the summaries."""

import json
import shutil
from collections import Counter
from contextlib import closing
from random import Random

import pytest

from crib.api import people
from crib.api.play import open_home
from crib.features.backups.restoring import restore
from crib.features.backups.undoing import take_back
from crib.features.review.analysis import Costs, Error, overall_costs, save_analysis
from crib.storage import careers
from crib.storage.chance import Sample
from crib.storage.game_changes import renumber
from crib.storage.migrations.totals import TOTALS_TABLES
from crib.storage.people import Person
from crib.storage.results import AMOUNTS
from crib.storage.scope import scope_of
from crib.table.session import sign_in
from crib.table.work import finish
from tests.joining.devices import Device
from tests.records.tables import store
from tests.release.outside import FOLDERS


def rows(db, table):
    columns = [name for (name,) in db.query("SELECT name FROM pragma_table_info(?)", table)]
    return [dict(zip(columns, row, strict=True)) for row in db.query(f"SELECT * FROM {table}")]


def recount(db, scope):
    summaries = [row for row in rows(db, "summaries") if row["person"] in scope.numbers]
    seats = {(row["game"], row["seat"]) for row in summaries}
    sums, chance = Counter(), Counter()
    for row in summaries:
        sums.update({name: row[name] for name in ("abandoned", "assisted", "replayed", *AMOUNTS)})
        if row["won"] is not None:
            sums.update(games=1, wins=row["won"])
        if row["score"] is not None:
            gap = abs(row["score"] - row["their_score"])  # At lowball the winner has less.
            sums.update(scored=1, margin=gap if row["won"] else -gap)
        if row["skunk"]:
            sums[f"skunks {'given' if row['won'] else 'taken'} {row['skunk']}"] += 1
    firsts = {}
    for row in sorted(summaries, key=lambda row: (row["started"], row["game"])):
        firsts.setdefault((row["person"], row["chance_seed"]), row)
    for row in firsts.values():
        for figure, parts in json.loads(row["chance"] or "{}").items():
            chance.update({f"{figure} {p}": n for p, n in zip(Sample._fields, parts, strict=True)})
    analyses = [row for row in rows(db, "analyses") if (row["game"], row["seat"]) in seats]
    costs = [len(analyses), pytest.approx(sum(row["toss_win"] for row in analyses), abs=1e-7)]
    errors = [row for row in rows(db, "errors") if (row["game"], row["seat"]) in seats]
    mistakes = [row for row in errors if row["verdict"] in ("mistake", "blunder") and row["puzzle"]]
    return sums, chance, costs, len(mistakes)


def kept(db, scope):
    games, _, toss, _ = overall_costs(db, scope)
    sums, chance = careers.totals(db, scope), careers.chance_totals(db, scope)
    return sums, chance, [games, toss.win], careers.count_mistakes(db, scope)


def result(luck, opponent):
    score = luck.choice([f"121-{luck.randint(50, 120)}", f"{luck.randint(50, 120)}-121", "Ann won"])
    day = luck.randint(1, 28)
    return f"Player: Ann\nOpponent: {opponent}\nDate: {day} May 1986\nResult: {score}\n"


def grade(device, luck):
    for game in device.games():
        if game.setup.seed is not None:
            verdicts = enumerate(luck.choices(["slip", "blunder"], k=3))
            errors = [Error(game.id, move, 0.1, 1, verdict, "") for move, verdict in verdicts]
            costs = Costs(9, luck.random(), luck.random())
            save_analysis(device.db, game, luck.choice("12"), costs, costs, errors)


def changes(here, there, luck):
    """Make each kind of change, and yield its name."""
    for device in here, there:
        session = sign_in(device.home, "Ann")
        store(session, 1, table="short")  # Both devices have this seed, and one has it twice.
        store(session, 1 if device is here else 2, stop=30)
        grade(device, luck)
        for opponent in ("Bob", "Rob", "Bob"):
            device.load(result(luck, opponent))
    yield "adding"
    grade(here, luck)
    yield "grading again"
    correction = people.correct(here.session(), 3, result(luck, "Rob"), agreed=True)
    yield "correcting"
    people.merge(here.session(), "Rob", "Bob", agreed=True)
    yield "merging"
    people.separate(here.session(), "Rob")
    yield "separating"
    deletion = people.delete(here.session(), 1, agreed=True)
    yield "deleting"
    for change in deletion.change, correction.change, here.add(there).change:
        yield "joining, or undoing"
        finish(take_back(here.db, change, agreed=True))
    renumber(here.db, 1, 50)
    yield "renumbering"
    for device in here, there:
        device.db.query("UPDATE result_totals SET games = 99")
    restore(here.folder, there.backup(), agreed=True)
    yield "restoring, where the totals of both files are false"


def test_the_totals_equal_a_recount_after_every_change(tmp_path):
    with closing(Device(tmp_path / "here")) as here, closing(Device(tmp_path / "there")) as there:
        for change in changes(here, there, Random(1)):
            for name in "Ann", "Bob":
                scope = scope_of(here.db, here.session(name).person)
                assert kept(here.db, scope) == recount(here.db, scope), change


@pytest.mark.parametrize("folder", ["career", "matches"])
def test_the_totals_equal_a_recount_after_an_upgrade(tmp_path, folder):
    with open_home(shutil.copytree(FOLDERS / folder, tmp_path / "home")) as home:
        scope = scope_of(home.db, Person("Ada"))
        assert careers.totals(home.db, scope)["games"]
        assert kept(home.db, scope) == recount(home.db, scope)


def test_the_totals_go_with_the_last_game(tmp_path):
    with closing(Device(tmp_path)) as device:
        store(sign_in(device.home, "Ann"), 1, table="short")
        grade(device, Random(2))
        assert all(rows(device.db, table) for table in TOTALS_TABLES)
        device.delete(1)
        assert not any(rows(device.db, table) for table in TOTALS_TABLES)
