"""The engine as a program of its own uses it."""

import re
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
import pytest

from ratings.engine import BadInput, Ratings
from ratings.engine.protocol import Result
from ratings.engine.registry import SYSTEMS
from tests.ratings.engine.histories import play

ROOT = Path(__file__).parents[3]
DUEL = {"teams": ["Fox", "Moth"], "ranks": [1, 2]}


@pytest.fixture(scope="module")
def printed():
    """By the manual's first lines in a fresh interpreter, and then the packages that it loaded."""
    page = (ROOT / "docs/reference/engine.md").read_text("utf-8")
    code = re.search(r"```python\n(.*?)```", page, re.DOTALL)[1]
    code += "import sys; print(*{name.partition('.')[0] for name in sys.modules})"
    return subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).splitlines()


def test_the_manuals_first_lines_forecast_and_rate(printed):
    forecast, standing, _ = printed
    assert 50 < int(re.fullmatch(r"Fox and Moth win (\d+)% of the time", forecast)[1]) < 100
    assert int(re.fullmatch(r"Fox has (\d+), give or take [1-9]\d*", standing)[1]) > 1000


def test_they_load_neither_django_nor_the_site(printed):
    assert {"ratings", "django", "league"} & set(printed[-1].split()) == {"ratings"}


@pytest.mark.parametrize(
    ("system", "settings"), [*((name, {}) for name in SYSTEMS), ("elo", {"passes": 3})]
)
def test_names_get_what_the_system_gives_their_numbers(system, settings):
    ratings, time = Ratings(system, levels={"Pike": 5}, **settings), datetime.fromtimestamp(0, UTC)
    details = {"scores": [3, 9], "margin": "one-sided", "sides": ["Red", "Blue"]}
    ratings.rate([["Fox", "Moth"], "Pike"], [2, 1], played_at=time, **details)
    ratings.forecast(["Wren", "Fox"])
    ratings.rate(["Fox", "Moth", "Pike"], [1, 1, 3])

    history = [Result([[0, 1], [2]], [2, 1], day=0, **details), Result([[0], [1], [2]], [1, 1, 3])]
    direct = play(system, history, {2: 5}, **settings)
    for number, name in enumerate(["Fox", "Moth", "Pike", "Wren"]):
        assert ratings.rating(name) == pytest.approx(direct.standing(number))
    chance = direct.forecast([[0], [2]])[0, 1]
    assert ratings.forecast(["Fox", "Pike"]) == pytest.approx([chance, 1 - chance])


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("teams", [["Fox", "Moth"], ["Fox"]], "Fox is in this match more than once"),
        ("teams", [["Fox"], []], "Team 2 has no players"),
        ("teams", [["Fox", "Moth"]], "two or more teams"),
        ("teams", "Fox", "two or more teams"),
        ("teams", ["Fox", None], "name is some text, not None"),
        ("teams", ["Fox", [" "]], "name is some text"),
        ("ranks", [1, 2, 3], "give a list of 2 ranks"),
        ("ranks", None, "give a list of 2 ranks"),
        ("ranks", ["1", "2"], "numbers up to 1e\\+15, not '1'"),
        ("scores", [1, float("nan")], "numbers up to 1e\\+15, not nan"),
        ("margin", "100%", "one of even, clear, one-sided"),
        ("sides", ["Red"], "give 2 names of sides"),
        ("played_at", "today", "is a datetime"),
        ("player_scores", {"Wren": 3}, "Wren did not play"),
        ("player_scores", {"Fox": 1e308}, "numbers up to"),
        ("player_scores", [3, 4], "dictionary by name"),
        ("stats", {"deaths": {"Fox": "3"}}, "numbers up to 1e\\+15, not '3'"),
        ("stats", {"Fox": 3}, "dictionary by name, not as 3"),
    ],
)
def test_a_bad_match_is_refused_with_the_cause_and_changes_nothing(field, value, cause):
    ratings = Ratings()
    with pytest.raises(BadInput, match=cause) as caught:
        ratings.rate(**DUEL | {field: value})
    assert caught.value.field == field
    assert ratings.rating("Fox") == Ratings().rating("Fox")


@pytest.mark.parametrize(
    "numbers",
    [
        {"player_scores": {"Fox": 9, "Moth": 2}},
        {"stats": {"deaths": {"Fox": 1, "Moth": 4, "Pike": 8, "Wren": 9}}},
    ],
)
def test_players_own_numbers_tell_team_mates_apart(numbers):
    ratings = Ratings()
    for _ in range(15):
        ratings.rate([["Fox", "Moth"], ["Pike", "Wren"]], [1, 2], **numbers)
    assert ratings.forecast(["Fox", "Moth"])[0] > 0.6


def test_numpys_numbers_are_numbers():
    plain, arrays = Ratings(), Ratings()
    plain.rate(**DUEL, scores=[3, 1])
    arrays.rate(DUEL["teams"], np.array([1, 2]), scores=np.array([3, 1]))
    assert arrays.rating("Fox") == plain.rating("Fox")


def test_a_level_is_from_1_to_5():
    with pytest.raises(ValueError, match="Fox has 1200"):
        Ratings(levels={"Fox": 1200})
