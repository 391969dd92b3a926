"""Seeded random histories on two and three devices."""

import random
from contextlib import closing, suppress
from datetime import date

import pytest

from crib.api import people, play
from crib.core.errors import CribError
from crib.core.match import Length
from crib.features.practice import daily
from crib.features.practice.schedule import Repetition, save_repetition
from crib.features.remarks.book import RemarkBook
from crib.storage.card_history import CardHistory, Record, TrainingRun
from crib.storage.moves import final_game
from crib.storage.people import players
from crib.storage.stored_game import CLUB_GAME
from crib.table.settings import PACE, PACES
from tests.joining.clubs import club_facts, enter

TRAINED = 7
"""A situation that no deal teaches."""


def a_result(luck, player):
    day, opponent, score = luck.randint(1, 28), luck.choice(["Bob", "Rob"]), luck.randint(60, 120)
    return f"Date: 2026-03-{day:02}\nPlayer: {player}\nOpponent: {opponent}\nScore: 121-{score}"


def do_something(device, luck, *, deleting):
    person = players(device.db)[0]
    name, session, book = person.name, device.session(person.name), RemarkBook(device.db)
    typed = [game.id for game in device.games() if game.setup.seed is None]
    match luck.randrange(16 if deleting else 14):
        case 0 | 1 | 2:
            device.play(name, luck.choice([4, 15, 1000]), last=luck.random() < 0.5)
        case 3:
            device.play(name, 5).take_back()
        case 4:
            play.abandon(device.play(name, 3))
        case 5:
            device.play(name, match=Length(3))
        case 6:
            people.rename(session, name, luck.choice(["Ann", "Anne", "Annie"]))
        case 7:
            people.merge(session, *luck.sample(["Bob", "Rob"], 2), agreed=True)
        case 8:
            session.settings[PACE] = luck.choice(list(PACES))
        case 9:
            book.add("win", f"Remark {luck.random()}")
            book.edit(luck.choice(["own-1", "skunk-1"]), f"Words {luck.random()}")
        case 10:
            save_repetition(device.db, person, "HAND-5C5D5HJS5S", Repetition(luck.randrange(4), 9))
            daily.save_result(device.db, person, date(2026, 3, 1), solved=luck.random() < 0.5)
        case 11:
            with closing(CardHistory(device.folder)) as history:
                TrainingRun(history).add({TRAINED: Record(1, 2, 3)})
            return 1
        case 12:
            device.load(a_result(luck, name), name)
        case 13 if typed:
            people.correct(session, typed[0], a_result(luck, name), agreed=True)
        case 14 | 15 if device.games():
            device.delete(luck.choice(device.games()).id)
    return 0


def enter_a_card(device, luck):
    """Enter one line of a club night. Ed's card is sometimes wrong."""
    game = luck.randint(1, 3)
    enter(device, luck.choice([f"Di,{game},Ed,+{game}", f"Ed,{game},Di,-{luck.choice([game, 9])}"]))


def lived_on(device, seed, count, *, deleting=False):
    """Return devices that began as one and have since met once, and how many runs they trained."""
    luck, first = random.Random(seed), device()
    for opponent in ("Bob", "Rob"):
        first.load(f"Date: 2026-02-01\nPlayer: Ann\nOpponent: {opponent}\nScore: 121-99")
    first.play(steps=12, match=Length(3) if seed % 2 else None)
    devices, runs = [first, *(device(first) for _ in range(count - 1))], 0
    at_the_club = random.Random(seed)
    for turn in range(8 * count):
        if turn % 3 == 0:
            enter_a_card(at_the_club.choice(devices), at_the_club)
        with suppress(CribError):
            runs += do_something(luck.choice(devices), luck, deleting=deleting)
        if turn == 4 * count:
            devices[-1].add(devices[0])
    return devices, runs


def assert_careers_are_a_recount(device):
    for person in players(device.db):
        mine = [g.for_person(person) for g in device.games() if g.seat_of(person) is not None]
        won = [final_game(device.db, g).winner == g.seat for g in mine if g.status == "finished"]
        career = device.career(person.name)
        assert (career["games"], career["wins"]) == (len(won), sum(won))


@pytest.mark.parametrize(("seed", "count"), [(2, 2), (31, 3)])
def test_joining_in_any_order_gives_the_same_and_joining_again_changes_nothing(device, seed, count):
    devices, runs = lived_on(device, seed, count)
    backups = [each.backup() for each in devices]
    one, other = devices[0], devices[-1]
    for backup in backups[1:]:
        one.add(backup)
    for backup in reversed(backups[:-1]):
        other.add(backup)
    assert one.facts() == other.facts()
    assert club_facts(one) == club_facts(other)
    assert [one.add(backup).change for backup in (*backups, other)] == [None] * (count + 1)
    assert_careers_are_a_recount(one)
    trained = {TRAINED: Record(runs, 2 * runs, 3 * runs)} if runs else {}
    assert one.records() == one.lessons_of_its_games() | trained


def test_with_deletions_a_join_removes_nothing_and_is_still_done_once(device):
    (here, there), _ = lived_on(device, 5, 2, deleting=True)
    # A club's game leaves the careers if the other device puts it in dispute.
    before = {(game.id, game.uid) for game in here.games() if not game.uid.startswith(CLUB_GAME)}
    backup = there.backup()
    here.add(backup)
    assert before <= {(game.id, game.uid) for game in here.games()}
    assert here.add(backup).change is None
    assert_careers_are_a_recount(here)
