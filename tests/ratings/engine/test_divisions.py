import pytest

from ratings.engine.divisions import Divisions, from_standard, shown, to_standard
from ratings.engine.mmr import Mmr

DIVISIONS = Divisions()


@pytest.mark.parametrize(
    ("rating", "number", "name"),
    [
        (-20, -20, "Bronze"),
        (699.4, 699, "Bronze"),
        (699.5, 700, "Silver"),
        (850.4, 850, "Silver"),
        (850.5, 851, "Gold"),
        (850.6, 851, "Gold"),
        (1050, 1050, "Gold"),
        (1051, 1051, "Diamond"),
        (1250, 1250, "Diamond"),
        (1251, 1251, "Master"),
    ],
)
def test_the_badge_goes_by_the_shown_number(rating, number, name):
    assert shown(rating) == number
    assert DIVISIONS.names[DIVISIONS.at(rating)] == name


def test_there_is_no_division_before_five_matches():
    assert DIVISIONS.of(1300, 4) is None
    assert DIVISIONS.of(1300, 5) == 4


def test_limits_scale_with_the_system():
    assert Divisions.for_system(Mmr).floors == (2400, 2702, 3102, 3502)
    assert to_standard(from_standard(851, Mmr), Mmr) == 851


@pytest.mark.parametrize(
    ("rating", "missing", "progress"),
    [(851, 200, 0), (951, 100, 0.5), (1050.4, 1, 0.995), (300, 400, 0), (1400, None, 1)],
)
def test_progress_to_the_next_division(rating, missing, progress):
    assert DIVISIONS.points_to_next(rating) == missing
    assert DIVISIONS.progress(rating) == pytest.approx(progress)


def test_one_or_two_divisions_are_enough():
    assert Divisions(["All"], []).progress(1000) == 1
    assert Divisions(["Low", "High"], [1000]).progress(800) == 0.5
