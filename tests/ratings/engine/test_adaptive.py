import math
import random
from dataclasses import replace
from statistics import fmean

import numpy as np
import pytest

from league.history.views.findings import put_in_words
from ratings.engine.adaptive.features import sides
from ratings.engine.adaptive.features.sizes import shape_of
from ratings.engine.backtest import forecast_history, score_forecasts
from ratings.engine.divisions import Divisions
from ratings.engine.protocol import Result
from ratings.engine.registry import create_system
from ratings.engine.state import RatingState
from tests.ratings.engine.histories import chance, league, play, rating, win


def log_loss(history, name="adaptive", levels=None):
    forecasts = forecast_history(lambda: create_system(name, {}, levels), history)
    return score_forecasts(history, forecasts).log_loss


def says(system, words):
    return any(words in sentence for sentence in map(put_in_words, system.findings()))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "size", "matches", "leagues"),
    [(12, 1, 60, 16), (12, 5, 60, 16), (40, 1, 500, 4), (40, 5, 500, 4)],
)
def test_the_range_holds_the_true_skill_about_95_times_in_100(players, size, matches, leagues):
    held = []
    for seed in range(leagues):
        spread = (100, 150, 200, 300)[seed % 4]
        skills, history = league(seed, matches, players, spread, [(size, size)])
        standings = map(play("adaptive", history).standing, range(players))
        held += [
            abs(s.rating - skill) < s.uncertainty
            for s, skill in zip(standings, skills, strict=True)
        ]
    assert 0.90 <= fmean(held) <= 0.98


@pytest.mark.parametrize(("worth", "low", "high"), [(0, 0.45, 0.56), (300, 0.78, 0.9)])
def test_it_learns_what_an_extra_player_is_worth(worth, low, high):
    _, history = league(1, 300, players=11, spread=100, sizes=[(6, 5)], extra_player=worth)
    system = play("adaptive", history)
    pairs = [sorted(result.teams, key=len, reverse=True) for result in history]
    assert low < fmean(chance(system, *pair) for pair in pairs) < high
    assert says(system, "An extra player is worth about" if worth else "no clear difference")


def test_where_results_are_luck_it_says_so_and_forecasts_about_a_half():
    _, history = league(1, 400, spread=0, sizes=[(3, 3)])
    assert says(play("adaptive", history), "mostly luck")
    assert log_loss(history) < 0.705


def test_where_skill_decides_it_says_so_and_beats_elo():
    _, history = league(1, 300, spread=400)
    assert says(play("adaptive", history), "Skill counts for a lot")
    assert log_loss(history) < log_loss(history, "elo") - 0.02


@pytest.mark.parametrize("places", [2, 8, 40])
def test_battle_royales_with_any_share_of_ties(places):
    rng = random.Random(1)
    skills, history = [rng.gauss(0, 1) for _ in range(50)], []
    for index in range(6):
        field = sorted(rng.sample(range(50), 40), key=lambda player: rng.gauss(-skills[player]))
        ranks = [min(rank, 40 if index == 4 else places) for rank in range(1, 41)]
        history.append(Result([[player] for player in field], ranks, range(40, 0, -1)))
    system = play("adaptive", history)
    ratings = [rating(system, player) for player in range(50)]
    assert 0 < min(ratings) < max(ratings) < 2000
    assert np.corrcoef(skills, ratings)[0, 1] > 0.5


def test_a_few_results_support_no_claim():
    assert says(play("adaptive", [win([0], [1])] * 3), "too few results")


@pytest.mark.slow
def test_scores_help_and_so_do_low_is_good_ones_unannounced():
    _, scored = league(1, 300, players=30, spread=300, sizes=[(2, 2)], scored=True)
    bare = [replace(result, scores=None) for result in scored]
    golf = [replace(result, scores=[-score for score in result.scores]) for result in scored]
    assert log_loss(scored) < log_loss(bare) - 0.005
    assert log_loss(golf) == pytest.approx(log_loss(scored))


def test_a_forfeit_counts_as_a_plain_win():
    _, history = league(1, 30, scored=True)
    plain = play("adaptive", [*history, win([0], [1])])
    forfeit = play("adaptive", [*history, win([0], [1], scores=(0, 30))])
    assert forfeit.standing(0) == plain.standing(0)


def test_a_one_sided_win_moves_more_than_an_even_one():
    even, untapped, one_sided = (
        rating(play("adaptive", [win([0], [1], margin=margin)]), 0)
        for margin in ("even", None, "one-sided")
    )
    assert 1000 < even < untapped < one_sided


def test_good_levels_help_and_bad_ones_are_found_out():
    skills, history = league(1, 300, spread=300, sizes=[(2, 2)])
    order = sorted(range(20), key=skills.__getitem__)
    good = {player: 1 + place // 4 for place, player in enumerate(order)}
    bad = {player: 1 + place % 5 for place, player in enumerate(order)}
    assert log_loss(history[:60], levels=good) < log_loss(history[:60]) - 0.05
    assert says(play("adaptive", history, good), "A starting level is worth about")
    assert log_loss(history, levels=bad) < log_loss(history) + 0.03


def test_a_player_with_no_level_is_less_well_known_than_one_at_level_3():
    system = create_system("adaptive", {}, {0: 3})
    assert system.standing(0).uncertainty < system.standing(1).uncertainty


def test_a_level_is_worth_the_same_beside_any_team_mate():
    system = create_system("adaptive", {}, {0: 5, 1: 1, 2: 3, 3: 3})
    assert chance(system, [0, 1], [2, 3]) == pytest.approx(0.5)


def test_sides_of_unequal_size_are_taken_as_less_predictable():
    assert (
        shape_of((2, 2)).luck.sum() == 1 < shape_of((3, 2)).luck.sum() < shape_of((4, 1)).luck.sum()
    )


def test_it_learns_the_newcomer_gap():
    rng = random.Random(1)
    history = []
    for newcomer in range(10, 110):
        history.append(Result([[each] for each in rng.sample(range(10), 2)], [1, 2]))
        history.append(
            Result([[rng.randrange(10)], [newcomer]], [2, 1] if newcomer % 8 == 0 else [1, 2])
        )
    system = play("adaptive", history)
    assert chance(system, [0], [999]) > 0.75
    assert rating(system, 999) < 850
    assert says(system, "A newcomer is about")


def test_it_learns_a_named_sides_advantage_in_any_letter_case():
    rng = random.Random(1)
    history = []
    for index in range(120):
        seated = rng.sample(range(10), 6)
        names = ("Mafia", "Town") if index % 2 == 0 else ("MAFIA", "town")
        ranks = (1, 2) if index % 5 else (2, 1)
        history.append(Result((seated[:3], seated[3:]), ranks, sides=names))
    system = play("adaptive", history)
    teams = [0, 1, 2], [3, 4, 5]
    as_mafia = chance(system, *teams, sides=("Mafia", "Town"))
    assert as_mafia > chance(system, *teams, sides=("Town", "Mafia")) + 0.4
    assert says(system, "Playing as Mafia against Town is worth about")


def test_roles_of_unequal_size_are_not_taken_for_a_handicap():
    rng, names = random.Random(1), ("Village", "Werewolves")
    history = []
    for index in range(8):
        seated = rng.sample(range(8), 8)
        history.append(
            Result((seated[:6], seated[6:]), (1 + index % 2, 2 - index % 2), sides=names)
        )
    system = play("adaptive", history)
    usual = chance(system, range(10, 16), [16, 17], sides=names)
    assert usual == pytest.approx(0.5, abs=0.04)
    assert chance(system, range(10, 15), [15, 16, 17], sides=names) < usual
    assert not says(system, "Playing as")


def test_a_teams_own_name_takes_no_credit_from_its_players():
    named = play("adaptive", [win([0, 1], [2, 3], sides=("Comets", "Owls"))] * 5)
    assert named.standing(0) == play("adaptive", [win([0, 1], [2, 3])] * 5).standing(0)


def test_uncertainty_widens_over_a_long_absence():
    _, history = league(1, 300, players=6)
    system = play("adaptive", [replace(result, day=0) for result in history])
    settled = system.standing(0)
    duel = np.array([1, -1])
    now, later = (duel @ system.belief([0, 1], 1, day).covariance @ duel for day in (0, 730))
    assert later > 2 * now
    system.update(win([1], [2], day=30))
    assert system.standing(0).uncertainty < 1.05 * settled.uncertainty
    system.update(win([1], [2], day=365))
    assert system.standing(0).uncertainty > math.hypot(settled.uncertainty, 85)
    assert system.standing(0).rating == settled.rating


def test_the_shown_rating_waits_for_the_player_while_the_forecast_moves_on():
    system = play("adaptive", [win([0], [1])] * 2)
    shown, odds = rating(system, 0), chance(system, [0], [2])
    for _ in range(5):
        system.update(win([1], [3]))
    assert rating(system, 0) == shown
    assert chance(system, [0], [2]) > odds


def test_a_games_first_match_does_not_make_its_players_well_known():
    before, after = (play("adaptive", h).standing(0).uncertainty for h in ([], [win([0], [1])]))
    assert 0.75 * before < after < before


def test_the_order_of_the_sides_does_not_matter():
    _, history = league(1, 40, sizes=[(3, 2), (2, 2)], scored=True)
    history.append(Result([[0], [1], [2], [3]], [3, 1, 3, 2], [5, 9, 5, 8]))
    turned = [Result(r.teams[::-1], r.ranks[::-1], r.scores[::-1]) for r in history]
    one, other = play("adaptive", history), play("adaptive", turned)
    np.testing.assert_allclose(*([each.standing(p) for p in range(20)] for each in (one, other)))


def test_the_saved_state_stays_small_with_many_players_and_side_names():
    state = RatingState(create_system("adaptive"), Divisions())
    for start in range(0, 2000, 20):
        state.apply(win(range(start, start + 10), range(start + 10, start + 20)))
    for number in range(150):
        state.apply(win([0], [1], sides=(f"Red {number}", f"Blue {number}")))
    assert len(state.system.state()["side_names"]) == sides.MAX_NAMES
    assert len(state.save()) < 2_000_000
