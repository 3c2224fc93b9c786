from collections import Counter
from statistics import fmean

import pytest

from ratings.engine.registry import create_system
from ratings.engine.simulation import Scenario, Simulation, correlation, rank_correlation
from ratings.engine.texts import BadInput


def run(system="elo", settings=None, **scenario):
    simulation = Simulation(Scenario(**scenario), lambda: create_system(system, settings))
    list(simulation.play(simulation.scenario.games))
    return simulation


@pytest.mark.slow
@pytest.mark.parametrize("system", ["elo", "mmr", "adaptive"])
def test_fifty_games_each_put_two_hundred_players_in_order(system):
    simulation = run(system, players=200, games=50)
    assert correlation(simulation.skills, simulation.ratings()) > 0.9


@pytest.mark.parametrize("pairing", ["random", "close"])
def test_a_seed_gives_the_same_run(pairing):
    first, again, other = (run(players=9, games=6, pairing=pairing, seed=s) for s in (4, 4, 5))
    assert (first.history, first.ratings()) == (again.history, again.ratings())
    assert first.history != other.history


@pytest.mark.parametrize(("players", "size"), [(2, 1), (3, 1), (7, 2), (11, 5), (19, 5), (20, 5)])
def test_everyone_gets_their_games_whatever_the_numbers(players, size):
    history = run(players=players, team_size=size, games=12).history
    seats = [[player for team in result.teams for player in team] for result in history]
    assert all(len(set(match)) == 2 * size for match in seats)
    games = Counter(player for match in seats for player in match)
    assert len(games) == players
    assert set(games.values()) <= {12, 13}


def test_close_opponents_are_closer_in_skill():
    def mean_gap(pairing):
        league = run(players=40, games=40, pairing=pairing)
        return fmean(
            abs(league.skills[a] - league.skills[b])
            for (a,), (b,) in (result.teams for result in league.history)
        )

    assert mean_gap("close") < 0.7 * mean_gap("random")


def test_without_noise_the_better_player_always_wins():
    league = run(players=10, games=5, noise=0)
    for result in league.history:
        (a,), (b,) = result.teams
        assert (result.ranks[0] == 1) == (league.skills[a] > league.skills[b])


def test_more_passes_get_more_from_the_same_games():
    once, often = (run(settings={"passes": passes}, players=10, games=6) for passes in (1, 20))
    assert once.history == often.history
    assert max(often.ratings()) > max(once.ratings()) + 50


def test_too_few_players_for_the_teams_are_refused():
    with pytest.raises(BadInput, match="at least 10 players"):
        Scenario(players=9, team_size=5)


def test_rank_correlation_goes_by_order_alone():
    assert rank_correlation([1, 2, 3], [1, 10, 1000]) == pytest.approx(1)
    assert rank_correlation([1, 2, 3, 4], [1, 3, 2, 4]) == pytest.approx(0.8)
    assert rank_correlation([1, 2, 3], [5, 5, 5]) == 0
