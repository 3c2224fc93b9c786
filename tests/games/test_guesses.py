from itertools import combinations

import pytest

from league.games.actions import add_game, change_game, guess_levels, set_levels
from league.games.queries import guess_from_other_games
from league.models import StartingLevel
from league.party.actions.events import switch_game
from ratings.current import forecast_now
from ratings.replay import catch_up
from tests.factories import NAMES, ids, party, play, player

REGULARS = NAMES[:8]  # the best first


def give_levels(game, names, **more):
    levels = {name: 5 - place // 2 for place, name in enumerate(names)} | more
    set_levels(game, {player(name): level for name, level in levels.items()})


def play_in_order(game, names):
    for winner, loser in combinations(names, 2):
        play(game, winner, loser)


def mole_in(game):
    return guess_from_other_games(game, [player("Mole")]).get(player("Mole").pk)


@pytest.fixture
def darts(db):
    return add_game("Darts")


def test_a_game_that_nobody_is_known_in_gives_no_head_start(game, darts):
    give_levels(game, REGULARS)
    switch_game(party(game), darts)
    assert not darts.levels.exists()


def test_a_related_game_gives_a_guess_that_a_level_replaces(game, darts):
    give_levels(game, REGULARS, Mole=5, Wasp=1)
    give_levels(darts, REGULARS)
    switch_game(party(game, NAMES), darts)
    catch_up()
    guessed = darts.levels.filter(guessed=True).values_list("player__name", flat=True)
    assert set(guessed) == {"Mole", "Wasp"}
    assert forecast_now(darts, [ids("Mole"), ids("Wasp")])[0] > 0.6
    give_levels(darts, [], Mole=1, Wasp=5)
    catch_up()
    assert forecast_now(darts, [ids("Mole"), ids("Wasp")])[0] < 0.5


@pytest.fixture
def linked_by_results(game, darts):
    change_game(game, rating_system="elo")
    play_in_order(game, ["Mole", *REGULARS])
    play_in_order(darts, REGULARS)
    assert mole_in(darts) > 3.25


@pytest.mark.parametrize("where", ["game", "darts"])
def test_a_rating_that_started_from_a_guess_shows_no_link(linked_by_results, darts, where, request):
    StartingLevel.objects.create(
        game=request.getfixturevalue(where), player=player("Fox"), level=4, guessed=True
    )
    assert mole_in(darts) is None


@pytest.mark.parametrize(
    ("where", "hiding"),
    [
        ("game", {"hide_ratings": True}),
        ("darts", {"hide_ratings": True}),
        ("game", {"rating_system": "mmr", "placement_matches": 20}),
    ],
)
def test_hidden_ratings_play_no_part(linked_by_results, darts, where, hiding, request):
    change_game(request.getfixturevalue(where), **hiding)
    catch_up()
    guess_levels(darts, [player("Mole")])
    assert not darts.levels.exists()


def test_levels_in_a_game_that_hides_its_ratings_give_no_guess(game, darts):
    give_levels(game, REGULARS, Mole=5)
    give_levels(darts, REGULARS)
    change_game(darts, hide_ratings=True)
    assert mole_in(darts) > 3
    change_game(game, hide_ratings=True)
    assert mole_in(darts) is None
