from statistics import pstdev

import pytest

from league.lab.engine import newcomers, one_match, order, settling, shares
from league.lab.engine.setup import Setup
from ratings.engine.divisions import Divisions
from ratings.engine.protocol import Result
from ratings.engine.registry import SYSTEMS
from ratings.engine.simulation import Scenario


def test_the_flat_spread_keeps_growing_while_the_scaled_one_levels_off():
    setup = Setup(Scenario(players=40, games=600), settings={"elo": {"flat_points": 10}})
    _, flat, scaled = order.rate_both_ways(setup)
    half = min(flat, key=lambda game: abs(game - 300))
    assert pstdev(flat[600]) > 1.8 * pstdev(flat[half])
    assert pstdev(scaled[600]) < 1.15 * pstdev(scaled[half])


@pytest.mark.slow
@pytest.mark.parametrize("system", ["elo", "mmr", "adaptive"])
def test_the_improving_newcomer_climbs(system):
    setup = Setup(Scenario(players=16, games=150, pairing="close"), system)
    ratings = [standing.rating for standing in newcomers.climb(setup).values()]
    assert setup.divisions.at(ratings[-1]) >= setup.divisions.at(min(ratings)) + 2


def test_order_improves_and_newcomers_find_their_places():
    found, distance = newcomers.measure_system(Setup(Scenario(players=40, games=30), "mmr"))
    assert found[0].y == 0
    assert found[-1].y > 0.9
    assert distance[0].y > 2 * newcomers.PLACED_WITHIN > 2 * distance[-1].y


def test_suggested_limits_give_the_wanted_shares():
    ratings = [500 + 10 * n for n in range(100)]
    divisions = Divisions("abc", shares.suggest_floors(ratings, [2, 5, 3]))
    assert shares.count_shares(divisions, ratings) == [0.2, 0.5, 0.3]


def test_suggested_limits_rise_even_where_ratings_are_equal():
    assert shares.suggest_floors([1000] * 9, [1, 1, 1, 1]) == [1000, 1001, 1002]


def test_suggested_limits_are_on_the_standard_scale_under_any_system():
    report = shares.division_shares(Setup(Scenario(players=30, games=9), "mmr"), [1000], [1, 1])
    assert report.suggested_floors == [pytest.approx(1000, abs=80)]


def test_one_match_under_elo_gives_the_textbook_changes():
    report = one_match.one_match(Setup(system="elo"), [[1260], [900]], doubt=1)
    assert report.table[1] == ("A: 1260", "+4.5", "−15.5", "−35.5")
    assert "89%" in report.findings[0]


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_upset_pays_more_than_an_expected_win(system):
    centre, setup = SYSTEMS[system].centre, Setup(system=system)
    sides = [[centre + 150, centre + 50], [centre, centre]]
    expected = one_match.changes(setup, sides, 0.5, (1, 2))
    upset = one_match.changes(setup, sides, 0.5, (2, 1))
    assert upset[2] > abs(expected[0])
    assert upset[0] < 0


def test_settling_draws_only_the_named_players_and_hard_targets_run_away():
    history = [Result([[1], [2]], [1, 2]), Result([[2], [3]], [1, 2])]
    report = settling.settling(Setup(), history, {1: "Fox", 3: "Wren"})
    soft, hard = (
        {row[0]: float(row[2].replace("−", "-")) for row in c.table.rows} for c in report.charts[:2]
    )
    assert set(soft) == {"Fox", "Wren"}
    assert hard["Fox"] - hard["Wren"] > 3 * (soft["Fox"] - soft["Wren"]) > 0


@pytest.mark.parametrize(
    "run",
    [
        order.skill_against_rating,
        order.flat_against_scaled,
        newcomers.newcomers_climb,
        newcomers.systems_compared,
    ],
)
def test_the_smallest_and_flattest_league_still_draws(run):
    report = run(Setup(Scenario(players=2, games=1, spread=0, noise=0)))
    assert report.charts
    assert not any("nan" in str(chart) for chart in report.charts)
