"""Histories for the engine's tests: any valid one, and leagues whose truth is known."""

import math
import random

from hypothesis import strategies as st

from ratings.engine.protocol import Result
from ratings.engine.registry import create_system

POOL = range(12)


@st.composite
def results(draw):
    players = draw(st.permutations(POOL))[: draw(st.integers(2, len(POOL)))]
    cuts = sorted(draw(st.sets(st.integers(1, len(players) - 1), min_size=1, max_size=4)))
    teams = [players[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)]

    def one_each(values):
        return st.lists(values, min_size=len(teams), max_size=len(teams))

    numbers = st.dictionaries(st.sampled_from(players), st.integers(-3, 30) | st.floats(-1e9, 1e9))
    return Result(
        teams=teams,
        ranks=draw(one_each(st.integers(1, len(teams)))),
        scores=draw(st.none() | one_each(st.integers(-3, 10) | st.floats(-1e12, 1e12))),
        margin=draw(st.sampled_from([None, "even", "clear", "one-sided"])),
        day=draw(st.none() | st.floats(-20_000, 40_000)),
        sides=draw(st.none() | one_each(st.sampled_from(["", "Town", "town", "Mafia"]))),
        assumed=draw(st.booleans()),
        win_probability=draw(st.none() | st.floats(0, 1)),
        player_scores=draw(numbers),
        stats=draw(st.dictionaries(st.sampled_from(["deaths", "Damage"]), numbers)),
        stars=draw(st.sets(st.sampled_from(players), max_size=1)),
        handicaps=draw(
            st.dictionaries(
                st.sampled_from(players), st.sampled_from(["Hat", "Pistols"]), max_size=2
            )
        ),
    )


histories = st.lists(results(), min_size=1, max_size=12)
level_tables = st.dictionaries(st.sampled_from(POOL), st.integers(1, 5))


def win(winners, losers, **details):
    return Result((winners, losers), (1, 2), **details)


def play(name, history, levels=None, **settings):
    system = create_system(name, settings, levels)
    system.prefit(history)
    for result in history:
        system.update(result)
    return system


def rating(system, player):
    return system.standing(player).rating


def chance(system, first, second, sides=None, day=None):
    return system.forecast_with({}, (first, second), sides, day)[0, 1]


def league(seed, matches, players=20, spread=200, sizes=((1, 1),), extra_player=0, scored=False):
    """Skills on the Elo scale, and matches that follow the Elo curve."""
    rng = random.Random(seed)
    skills = [rng.gauss(0, spread) for _ in range(players)]
    average = sum(skills) / players
    skills = [1000 + skill - average for skill in skills]
    history = []
    for _ in range(matches):
        first, second = rng.sample(rng.choice(sizes), 2)
        seated = rng.sample(range(players), first + second)
        teams = seated[:first], seated[first:]
        means = [sum(skills[player] for player in team) / len(team) for team in teams]
        lead = (means[0] - means[1]) * ((first + second) / 2) ** (1 / 3)
        lead += extra_player * (first - second)
        luck = rng.random()
        gap = lead + 400 * math.log10(luck / (1 - luck))
        scores = (20 + round(gap / 100), 20) if scored else None
        history.append(Result(teams, (1, 2) if gap > 0 else (2, 1), scores))
    return skills, history
