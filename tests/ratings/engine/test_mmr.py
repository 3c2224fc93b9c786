import pytest

from ratings.engine.mmr import MmrSettings, grade
from ratings.engine.protocol import Standing
from ratings.engine.registry import create_system
from tests.ratings.engine.histories import chance, league, play, rating, win

BASE = MmrSettings().base
PLAIN = {"upsets": False, "runs": False, "inactivity": False, "opponents": False}


def placed(*standings, **extensions):
    system = create_system("mmr", PLAIN | extensions)
    for player, standing in enumerate(standings):
        system.place(player, Standing(*standing))
    return system


def uncertainty(system, player):
    return system.standing(player).uncertainty


def test_the_start():
    assert create_system("mmr").standing(0) == (3000, 1000)
    assert grade(3000) == 6
    assert 100 <= BASE <= 250


@pytest.mark.parametrize(("points", "expected"), [(3400, 0.7597), (3800, 0.9091)])
def test_the_curve(points, expected):
    assert chance(placed((points, 1000)), [0], [1]) == pytest.approx(expected, abs=5e-5)


def test_a_team_is_its_mean_and_each_moves_by_their_own_uncertainty():
    system = placed((3600, 1000), (3200, 400))
    system.update(win([0, 1], [2, 3, 4]))
    assert rating(system, 0) == pytest.approx(3600 + BASE * 0.2403, abs=0.05)
    assert rating(system, 1) == pytest.approx(3200 + BASE * 0.4 * 0.2403, abs=0.05)
    assert rating(system, 2) == pytest.approx(3000 - BASE * 0.2403, abs=0.05)


def test_uncertainty_falls_fast_then_levels_off():
    system, path = create_system("mmr", PLAIN), []
    for result in league(1, 200, players=2)[1]:
        path.append(uncertainty(system, 0))
        system.update(result)
    assert path[0] - path[20] > 1.5 * (path[20] - path[40]) > 0
    assert path[-1] == pytest.approx(path[-50], abs=5)


def test_the_effective_k_stays_above_80_for_20_matches_even_of_expected_wins():
    system = create_system("mmr")
    system.place(0, Standing(9000, 1000))
    for _ in range(20):
        system.update(win([0], [1]))
    assert BASE * uncertainty(system, 0) / 1000 > 80


@pytest.mark.parametrize("on", [True, False])
def test_an_upset_lowers_uncertainty_less(on):
    expected, upset = (placed((3400, 800), (3000, 800), upsets=on) for _ in range(2))
    expected.update(win([0], [1]))
    upset.update(win([1], [0]))
    assert (uncertainty(expected, 0) < uncertainty(upset, 0)) is on
    assert uncertainty(upset, 0) < 800


@pytest.mark.parametrize("on", [True, False])
def test_a_run_raises_uncertainty_again(on):
    system = placed((3000, 350), runs=on)
    for opponent in range(1, 11):
        system.update(win([0], [opponent]))
    assert (uncertainty(system, 0) > 350) is on


@pytest.mark.parametrize("on", [True, False])
def test_absence_and_a_new_season_raise_uncertainty(on):
    system = play("mmr", [win([0], [1], day=0), win([1], [0], day=0)] * 20, inactivity=on)
    settled = uncertainty(system, 0)
    system.update(win([2], [3], day=7))
    assert uncertainty(system, 0) < settled + 10
    system.update(win([2], [3], day=365))
    assert (uncertainty(system, 0) > settled + 100) is on
    active = uncertainty(system, 1)
    system.start_season(0)
    assert (uncertainty(system, 1) > active + 30) is on


@pytest.mark.parametrize("on", [True, False])
def test_uncertain_opponents_make_the_change_smaller(on):
    known, unknown = (placed((3000, 500), (3000, doubt), opponents=on) for doubt in (300, 1000))
    for system in (known, unknown):
        system.update(win([0], [1]))
    assert (rating(known, 0) > rating(unknown, 0) > 3000) is on
