from itertools import islice
from statistics import pstdev

import pytest

from league.queues.engine.matching import UNLIMITED_AFTER, Ticket
from league.queues.engine.simulation import (
    QueueScenario,
    favourites_chance,
    measure,
    simulate,
    visits,
)


def test_the_arrivals_are_as_the_scenario_says():
    some = list(islice(visits(QueueScenario(arrivals=40, spread=150, pairs=30)), 10_000))
    ratings = [rating for visit in some for rating in visit.ratings]
    assert len(ratings) / some[-1].joins_at * 3600 == pytest.approx(40, rel=0.05)
    assert pstdev(ratings) == pytest.approx(150, rel=0.05)
    assert 2 * (len(ratings) - len(some)) / len(ratings) == pytest.approx(0.3, rel=0.05)


def test_in_order_a_duel_waits_half_the_time_between_two_joins():
    run = measure(simulate(QueueScenario(arrivals=20, team_size=1), None, 3000))
    assert run.mean_wait == pytest.approx(60 / (20 * 3) / 2, rel=0.1)


def test_slower_widening_buys_closer_matches_with_waiting():
    plain, usual, slow = (
        measure(simulate(QueueScenario(), speed, 300)) for speed in (None, 1, 0.25)
    )
    assert plain.spread > usual.spread > slow.spread
    assert plain.mean_wait < usual.mean_wait < slow.mean_wait


@pytest.mark.parametrize("seed", range(3))
def test_in_a_busy_queue_no_outlier_waits_past_the_end_of_the_limit(seed):
    run = measure(simulate(QueueScenario(arrivals=200, spread=400, seed=seed), 1, 300))
    assert UNLIMITED_AFTER <= run.longest_wait * 60 < UNLIMITED_AFTER + 90


def test_the_favourite_is_that_of_the_evenest_teams_with_friends_together():
    others = [Ticket((800,), 0), Ticket((800,), 0)]
    assert favourites_chance([Ticket((1200,), 0), Ticket((1200,), 0), *others]) == 0.5
    assert favourites_chance([Ticket((1200, 1200), 0), *others]) == pytest.approx(10 / 11)
