"""The filter of `adaptive`, against slow and plain ways to the same answers."""

import numpy as np
import pytest
from scipy import special, stats

from ratings.engine.adaptive.filter import gaussian
from ratings.engine.adaptive.filter.bank import Design, FilterBank
from ratings.engine.adaptive.filter.stacking import Stacking
from ratings.engine.adaptive.filter.thurstone import (
    UNBOUNDED,
    Outcome,
    duel_update,
    ranking_update,
    truncate,
)


def plain(ranks):
    return Outcome(ranks, [(0, UNBOUNDED)] * (len(set(ranks)) - 1))


def sample_posterior(wins, players, rng, chains=4_000, sweeps=60):
    """Gibbs sampling of a probit model with a standard normal prior (Albert and Chib, 1993)."""
    covariance = np.linalg.inv(np.eye(players) + wins.T @ wins)
    skills = rng.normal(size=(chains, players))
    for _ in range(sweeps):
        leads = skills @ wins.T
        gaps = leads - special.ndtri(rng.random(leads.shape) * special.ndtr(leads))
        skills = gaps @ wins @ covariance
        skills += rng.multivariate_normal(np.zeros(players), covariance, chains)
    return skills


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_whole_run_of_one_hypothesis_matches_gibbs_sampling(seed):
    rng, players = np.random.default_rng(seed), 8
    bank, skills, wins = FilterBank(np.ones(1), [1]), rng.normal(size=players), []
    everyone = np.arange(players)
    bank.gaussian.add(everyone, np.array([[[0]], [[1]]]))
    for _ in range(60):
        seated = rng.permutation(players)[:4]
        matrix = np.array([[0.5, 0.5, 0, 0], [0, 0, 0.5, 0.5]])
        lead = (matrix[0] - matrix[1]) @ np.eye(players)[seated]
        won = rng.normal(lead @ skills) > 0
        design = Design(seated, np.zeros((2, 1, 4)), matrix, np.full((1, 2), 0.5))
        bank.update(bank.predict(design), plain((1, 2) if won else (2, 1)))
        wins.append(lead if won else -lead)
    samples = sample_posterior(np.array(wins), players, rng)
    belief = bank.gaussian.marginal(everyone)
    # The filter takes each posterior to be normal. Their deviations are about 0.55.
    assert belief.means[0] == pytest.approx(samples.mean(axis=0), abs=0.1)
    assert belief.covariance[0] == pytest.approx(np.cov(samples.T), abs=0.05)


@pytest.mark.parametrize(("low", "high"), [(0, 100), (-3, 100), (3, 100), (-1, 1), (-4, -2)])
def test_truncation_matches_scipy(low, high):
    mean, variance = stats.truncnorm.stats(low, high)
    assert truncate(low, high) == pytest.approx((mean, 1 - variance), abs=1e-9)


@pytest.mark.parametrize(
    ("low", "high"), [(1000, UNBOUNDED), (-80, -79), (0.5, 0.5 + 1e-9), (2, 2)]
)
def test_truncation_survives_far_and_narrow_ranges(low, high):
    shift, shrink = truncate(low, high)
    assert min(abs(low), 25) <= abs(shift) + 1e-3 < 26
    assert 0.9 < shrink < 1


def test_a_ranking_matches_sampling():
    means, covariance = np.array([0.0, 0.8, -0.3, 0.4]), np.diag([1, 0.6, 2, 1]) + 0.2
    samples = np.random.default_rng(1).multivariate_normal(means, covariance, 600_000)
    kept = samples[(np.diff(samples) < 0).all(axis=1)]
    update = ranking_update(plain([1, 2, 3, 4]), means[None], covariance[None], [1], [1])
    gains = update[0] @ covariance
    assert means + gains[0] == pytest.approx(kept.mean(axis=0), abs=0.02)
    assert covariance - gains[1:].T @ gains[1:] == pytest.approx(np.cov(kept.T), abs=0.03)


@pytest.mark.parametrize("sides", [20, 100])
def test_a_large_field_of_equals_lands_on_the_normal_order_statistics(sides):
    update = ranking_update(
        plain(range(sides)), np.zeros((1, sides)), np.eye(sides)[None], [1], [1]
    )
    blom = stats.norm.isf((np.arange(sides) + 0.625) / (sides + 0.25))
    assert update[0, 0] == pytest.approx(blom, abs=0.03)


@pytest.mark.parametrize("trust", [1, 0.5])
def test_a_ranking_of_two_is_a_duel(trust):
    outcome = Outcome([2, 1], [(0.9, UNBOUNDED)])
    duel = duel_update(outcome, [0.5], [4], [1], [trust]) * [1, -1]
    ranking = ranking_update(outcome, np.array([[0.5, 0]]), 2 * np.eye(2)[None], [1], [trust])
    assert ranking[0, 0] == pytest.approx(duel[0, 0])
    assert abs(ranking[0, 1]) == pytest.approx(abs(duel[0, 1]))


def test_stacking_finds_the_hypothesis_that_is_right():
    rng, stacking = np.random.default_rng(1), Stacking(np.array([0.5, 0.5]))
    for log_odds in rng.normal(0, 1.5, (1_500, 2)):
        won = rng.random() < special.expit(log_odds[0])
        stacking.learn([log_odds if won else -log_odds], 1)
    assert stacking.weights == pytest.approx([1, 0], abs=0.15)
    assert stacking.shares[0] > 0.99


def measure(store, variables, weights, value):
    """A Kalman step: the weighted sum, plus standard normal noise, was seen to be `value`."""
    marginal = store.marginal(variables)
    variance = weights @ marginal.covariance[0] @ weights + 1
    shift = (value - weights @ marginal.means[0]) / variance
    store.update(marginal, np.array([[weights * shift, weights / variance**0.5]]))


def new_store(means):
    store = gaussian.Gaussian(1)
    store.add(np.arange(len(means)), np.array([[means], [np.ones(len(means))]]))
    return store


@pytest.mark.parametrize("slots", [20, 5])
def test_the_gaussian_matches_a_dense_kalman_filter_that_forgets_the_same(slots, monkeypatch):
    monkeypatch.setattr(gaussian, "MAX_SLOTS", slots)
    rng, store = np.random.default_rng(1), new_store(np.zeros(9))
    mean, covariance = np.zeros(9), np.eye(9)
    for _ in range(80):
        chosen, weights = rng.choice(9, 3, replace=False), rng.normal(size=3)
        measure(store, chosen, weights, 1)

        held = store.slot_of[:9] > 0
        covariance *= np.outer(held, held) | np.eye(9, dtype=bool)
        gain = covariance[:, chosen] @ weights
        variance = gain[chosen] @ weights + 1
        mean += gain * (1 - mean[chosen] @ weights) / variance
        covariance -= np.outer(gain, gain) / variance
    marginal = store.marginal(np.arange(9))
    assert store.table.shape[1] == 1 + min(slots, 9)
    assert marginal.means[0] == pytest.approx(mean)
    assert marginal.covariance[0] == pytest.approx(covariance)


def test_a_known_term_that_changes_late_ends_as_if_it_had_always_been_so():
    rng, everyone = np.random.default_rng(1), np.arange(5)
    changes = rng.normal(size=5)
    late, always = new_store(np.zeros(5)), new_store(changes)
    for weights in rng.normal(size=(4, 5)):
        measure(late, everyone, weights, 1)
        measure(always, everyone, weights, 1)
    late.offset(everyone, changes[None], np.ones((1, 5)))
    assert late.moments(everyone)[0] + changes == pytest.approx(always.moments(everyone)[0])
