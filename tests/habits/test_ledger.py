"""Which habits are listed, what they cost, and when they are cured."""

from crib.features.habits.ledger import Direction, habits_in
from crib.features.habits.occasions import Occasion
from crib.features.habits.stored import StudiedGame


def lapse(habit, points=1.0, move=5):
    return Occasion(move, habit, True, points, 0.02, True)


LAPSE, CLEAN = [lapse("lead_five")], [Occasion(5, "lead_five")]


def listed(*games, lowball=()):
    return habits_in([StudiedGame(at, at, at in lowball, each) for at, each in enumerate(games)])


def test_three_lapses_make_a_habit_and_two_do_not():
    assert listed(LAPSE, LAPSE, []).habits == []
    assert listed(LAPSE, LAPSE, LAPSE, []).costliest.tally.points_a_game == 0.75


def test_stray_slips_and_cheap_habits_are_not_listed():
    assert listed(*[LAPSE, *[CLEAN] * 7] * 5).habits == []
    assert listed(*[[lapse("lead_five", 0.04)]] * 20).habits == []


def test_games_without_a_chance_are_no_cure():
    assert not listed(*[LAPSE] * 10, *[[]] * 20).habits[0].cured


def test_a_cured_habit_keeps_its_old_cost_and_no_longer_leads():
    other = [lapse("lead_ten", 0.5, move=9)]
    found = listed(*[LAPSE + other] * 40, *[CLEAN + other] * 20)
    assert [(each.habit.name, each.cured) for each in found.habits] == [
        ("lead_ten", False),
        ("lead_five", True),
    ]
    assert found.habits[1].tally.points_a_game == 1


def test_one_slip_does_not_undo_a_cure_but_two_do():
    cured = [*[LAPSE] * 10, *[CLEAN] * 15]
    assert listed(*cured, LAPSE).habits[0].cured
    assert not listed(*cured, LAPSE, LAPSE).habits[0].cured


def test_a_new_habit_shows_after_many_clean_games():
    assert listed(*[CLEAN] * 50, *[LAPSE] * 8).costliest.direction is Direction.WORSE


def test_one_move_is_charged_to_one_habit():
    both = [lapse("five_to_theirs"), lapse("weak_hand"), Occasion(9, "weak_hand")]
    assert [each.habit.name for each in listed(*[both] * 10).habits] == ["five_to_theirs"]


def test_a_habit_is_priced_by_the_games_in_which_it_could_arise():
    found = listed(*[LAPSE] * 4, *[[]] * 4, lowball=range(4, 8))
    assert found.costliest.tally.points_a_game == 1
