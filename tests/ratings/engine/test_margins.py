"""How `adaptive` turns a score or a tap into bounds on the gap."""

import pytest
from scipy import stats

from ratings.engine.adaptive.features.margins import Margins
from ratings.engine.adaptive.filter.thurstone import UNBOUNDED
from tests.ratings.engine.histories import win


def bounds_after(*results):
    margins = Margins()
    spans = [margins.learn(result) for result in results]
    return margins.outcome(results[-1], spans[-1]).bounds[0]


@pytest.mark.parametrize(("last", "quarter"), [(9, 0), (5, 2), (0, 3)])
def test_a_margin_is_judged_by_its_place_among_the_games_own(last, quarter):
    losing_scores = sorted((9, 7, 5, 0), key=lambda score: score == last)
    results = [win([0], [1], scores=(10, lost)) for lost in losing_scores]
    quartiles = [0, *stats.halfnorm.ppf([0.25, 0.5, 0.75]), UNBOUNDED]
    assert bounds_after(*results) == pytest.approx(quartiles[quarter : quarter + 2])


def test_scores_that_never_differ_say_nothing():
    assert bounds_after(*[win([0], [1], scores=(1, 0))] * 5) == (0, UNBOUNDED)


def test_the_three_taps_lie_in_order_and_two_of_them_are_enough():
    even, clear, one_sided = (win([0], [1], margin=tap) for tap in ("even", "clear", "one-sided"))
    assert bounds_after(one_sided, even)[1] == bounds_after(even, one_sided)[0]
    low, high = bounds_after(one_sided, even, clear)
    assert bounds_after(one_sided, clear, even)[1] == low < high
    assert bounds_after(even, clear, one_sided) == (high, UNBOUNDED)
