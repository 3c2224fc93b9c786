import numpy as np
import pytest

from league.history.views.findings import put_in_words
from ratings.engine import fit
from ratings.engine.fit import Fit, FitSettings
from ratings.engine.protocol import Result
from ratings.engine.registry import create_system
from tests.ratings.engine.histories import chance, league, play, rating, win

MIXED = [(5, 4), (5, 5), (6, 5)]


def fitted_at_once(history, **settings):
    system = Fit(FitSettings(**settings), {})
    for result in history:
        system.add(result)
    system.solve()
    return system


def winners_first(history):
    return [result.teams if result.ranks[0] == 1 else result.teams[::-1] for result in history]


@pytest.mark.parametrize("curve", ["logistic", "normal"])
@pytest.mark.parametrize(
    ("result", "target"),
    [
        (win([0], [1]), 0.75),
        (win([0], [1], margin="even"), 0.75),
        (win([0], [1], margin="clear"), 0.85),
        (win([0], [1], margin="clear", assumed=True), 0.95),
        (win([0], [1], margin="one-sided"), 0.95),
        (win([0], [1], assumed=True), 0.95),
        (win([0], [1], margin="one-sided", win_probability=0.6), 0.6),
        (Result([[0], [1]], [1, 1]), 0.5),
    ],
)
def test_the_fit_reaches_the_target(result, target, curve):
    system = play("fit", [result], {0: 4}, pull=0, curve=curve)
    assert chance(system, [0], [1]) == pytest.approx(target, abs=0.001)


def test_6v5_starts_even():
    assert chance(create_system("fit"), range(6), range(6, 11)) == 0.5


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_it_fits_about_as_well_as_plain_descent_on_raw_sums(seed):
    _, history = league(seed, 35, players=12, sizes=MIXED, extra_player=150)
    games = winners_first(history)
    design = np.zeros((len(games), 12))
    for row, (winners, losers) in enumerate(games):
        design[row, winners], design[row, losers] = 1, -1
    ratings = np.full(12, 1000.0)
    for _ in range(10_001):
        chances = 1 / (1 + 10 ** (-design @ ratings / 400))
        slopes = chances * (1 - chances) * np.log(10) / 400
        ratings -= 10_000 * design.T @ (2 * (chances - 0.75) * slopes)

    system = play("fit", history)
    ours = sum((0.75 - chance(system, *teams)) ** 2 for teams in games)
    assert ours < 1.02 * np.sum((0.75 - chances) ** 2)


@pytest.mark.parametrize("seed", range(5))
def test_warm_and_cold_starts_agree(seed):
    _, history = league(seed, 35, players=12, sizes=MIXED, extra_player=150)
    warm, cold = play("fit", history), fitted_at_once(history)
    for player in range(12):
        assert rating(warm, player) == pytest.approx(rating(cold, player), abs=1)


def test_without_the_pull_hard_targets_run_away_and_soft_ones_settle():
    _, history = league(1, 20, players=12, sizes=MIXED)

    def furthest(**targets):
        system = fitted_at_once(history, pull=0, **targets)
        return max(abs(rating(system, player) - 1000) for player in range(12))

    assert furthest() < 500
    assert furthest(even_target=1) > 1500


def test_a_rating_moves_when_others_play_and_the_game_says_so():
    first = [win([0], [1])]
    before, after = play("fit", first), play("fit", [*first, win([1], [2])])
    assert rating(after, 0) > rating(before, 0) + 10
    assert "when others play" in put_in_words(after.findings()[-1])


def test_fits_thin_out_at_indices_fixed_in_advance():
    due = [matches for matches in range(1, 100_001) if fit.is_fit_due(matches)]
    assert due[:258] == [*range(1, 257), 272, 288]
    assert len(due) < 400


def test_between_fits_the_players_of_a_match_still_move(monkeypatch):
    monkeypatch.setattr(fit, "is_fit_due", lambda matches: matches == 1)
    system = play("fit", [win([0], [1]), win([2], [3])])
    assert rating(system, 2) == pytest.approx(rating(system, 0), abs=30)
    assert rating(system, 3) < 1000


def test_only_the_latest_matches_are_kept(monkeypatch):
    monkeypatch.setattr(fit, "MAX_SEATS", 10)
    system = play("fit", [win([0], [1])] * 20 + [win([1], [0])] * 5)
    assert len(system.duels) == 5
    assert chance(system, [1], [0]) > 0.7


def test_the_gradient_is_that_of_the_loss():
    system = fitted_at_once(league(1, 10, players=12, sizes=MIXED)[1])
    evaluate, values = system.objective(), np.linspace(-1, 1, 13)
    loss, gradient = evaluate(values)
    differences = [(evaluate(values + step)[0] - loss) / 1e-7 for step in np.eye(13) * 1e-7]
    assert gradient == pytest.approx(differences, abs=1e-5)
