"""The parts of a change, exactly and in whole points."""

import random
from types import SimpleNamespace

import pytest

from ratings.engine.divisions import shown
from ratings.engine.parts import COLUMNS, change_of, in_whole_points


def change(before, result, **added):
    columns = {column: added.get(name, 0.0) for name, column in COLUMNS.items()}
    after = before + result + sum(added.values())
    return change_of(SimpleNamespace(rating_before=before, rating_after=after, **columns))


def test_whole_parts_add_up_and_none_appears_or_turns_round():
    rng = random.Random(1)

    def points():
        size = rng.choice([0, 0, 0.5, rng.random() / 100, rng.random(), 40 * rng.random()])
        return rng.choice([-1, 1]) * size

    for _ in range(2000):
        befores = [rng.choice([1000, 999.5, rng.uniform(-50, 2000)]) for _ in range(5)]
        shared = {"result": points(), "margin": points()}
        given = [{name: points() for name in COLUMNS} | shared for _ in befores]
        team = [change(before, **parts) for before, parts in zip(befores, given, strict=True)]
        for each, exact, whole in zip(team, given, in_whole_points(team), strict=True):
            assert each.parts == pytest.approx({k: v for k, v in exact.items() if v}, abs=1e-9)
            assert sum(whole.values()) == shown(each.after) - shown(each.before)
            for name, rounded in whole.items():
                assert rounded * exact[name] > 0
                assert abs(rounded - exact[name]) < 3


def test_team_mates_see_the_same_result_and_margin():
    team = [change(1000 + at / 10, 20.5, margin=4.4, catching_up=-6.3) for at in range(10)]
    assert {(parts["result"], parts["margin"]) for parts in in_whole_points(team)} == {(20, 4)}


def test_the_result_is_rounded_the_way_that_all_can_follow():
    team = [change(1000.6, 20.6, catching_up=0.1), change(1000, 20.6, catching_up=3)]
    assert in_whole_points(team) == [{"result": 20}, {"result": 20, "catching_up": 4}]


def test_the_result_takes_the_rounding_where_nothing_else_can():
    team = [change(1000, 20.4), change(1000.3, 20.4)]
    assert in_whole_points(team) == [{"result": 20}, {"result": 21}]
