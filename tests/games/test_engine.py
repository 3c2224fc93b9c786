import numpy as np
import pytest

from league.games.engine import MIN_PLAYERS, guess_leads

NEWCOMER = -1


def league(seed, players, correlation, games=1):
    """Leads here and in other games, in each of which the newcomer is well ahead."""
    here, *own = np.random.default_rng(seed).normal(size=(1 + games, players))
    others = correlation * here + (1 - correlation**2) ** 0.5 * np.array(own)
    return dict(enumerate(here)), [dict(enumerate(each)) | {NEWCOMER: 1.5} for each in others]


def guess(here, elsewhere):
    return guess_leads([NEWCOMER], here, elsewhere).get(NEWCOMER, 0)


def guesses(*shape):
    return np.array([guess(*league(seed, *shape)) for seed in range(300)])


@pytest.mark.parametrize(("players", "games"), [(8, 1), (15, 1), (60, 1), (15, 8)])
def test_unrelated_games_almost_never_give_a_guess_worth_noticing(players, games):
    assert np.mean(abs(guesses(players, 0, games)) > 0.25) < 0.03


def test_related_games_give_a_guess_that_grows_to_its_due_with_the_players():
    few, many = guesses(15, 0.8), guesses(100, 0.8)
    assert np.mean(few > 0.25) > 0.85
    assert few.mean() < many.mean() == pytest.approx(0.8 * 1.5, abs=0.1)


@pytest.mark.parametrize(
    ("players", "correlation"),
    [(MIN_PLAYERS - 1, 1), (5000, 0.15), (100, -0.9)],
    ids=["few players", "a weak link", "opposites"],
)
def test_these_give_no_guess(players, correlation):
    assert guess_leads([NEWCOMER], *league(1, players, correlation)) == {}


def test_no_common_players_give_no_guess():
    here, elsewhere = league(1, 30, 1)
    assert guess({player + 100: lead for player, lead in here.items()}, elsewhere) == 0
    assert guess({}, elsewhere) == 0


def test_players_who_are_all_alike_show_no_link():
    here, elsewhere = league(1, 30, 1)
    assert guess(dict.fromkeys(here, 0.1), elsewhere) == 0


def test_games_that_say_the_same_count_once():
    here, [there] = league(1, 200, 0.7)
    assert guess(here, [there] * 3) == pytest.approx(guess(here, [there]), rel=0.03)


def test_games_that_say_different_things_add_up():
    aim, [plans] = league(1, 500, 0)
    here = {player: aim[player] + plans[player] for player in aim}
    assert guess(here, [aim | {NEWCOMER: 1.5}, plans]) == pytest.approx(3, rel=0.1)


def test_a_game_that_the_player_has_not_played_takes_no_weight():
    here, [there] = league(1, 200, 0.7)
    assert guess(here, [there, here]) == pytest.approx(guess(here, [there]), rel=0.03)
