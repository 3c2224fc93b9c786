import numpy as np
import pytest

from league.teams.engine.grouping import FEW_TEAMS, total_prices


@pytest.mark.parametrize("team_count", [2, FEW_TEAMS, FEW_TEAMS + 1, 30])
def test_a_split_costs_the_prices_of_its_team_mates(team_count):
    rng = np.random.default_rng(1)
    prices = rng.normal(size=(30, 30))
    splits = np.array([rng.permutation(30) % team_count for _ in range(5)], dtype=np.int16)
    expected = [prices[split[:, None] == split].sum() for split in splits]
    assert total_prices(splits, prices) == pytest.approx(expected)
