import pytest

from ratings.engine.registry import SYSTEMS, create_system
from ratings.engine.settings import describe
from ratings.engine.texts import BadInput
from tests.ratings.engine.histories import league, play


def test_settings_are_read_from_text_or_values():
    typed = create_system("elo", {"k": " 32.5", "passes": "3", "curve": "Normal"}).settings
    assert typed == create_system("elo", {"k": 32.5, "passes": 3.0, "curve": "normal"}).settings
    assert (typed.k, typed.passes, typed.curve, typed.step) == (32.5, 3, "normal", "scaled")
    assert create_system("mmr", {"runs": "No"}).settings.runs is False


@pytest.mark.parametrize(
    ("name", "settings", "message"),
    [
        ("glicko", {}, 'no rating system "glicko"'),
        ("adaptive", {"k": 3}, 'no setting "k"'),
        ("elo", {"passes": 2.5}, "Passes must be a whole number from 1 to 1000"),
        ("elo", {"curve": "wavy"}, "Curve must be one of: logistic, normal"),
        ("mmr", {"runs": "maybe"}, "must be yes or no"),
        *(("elo", {"k": bad}, "K must be a number") for bad in (0, "nan", "inf", "", None, [1])),
    ],
)
def test_a_bad_setting_is_refused_with_the_cause(name, settings, message):
    with pytest.raises(BadInput, match=message):
        create_system(name, settings)


@pytest.mark.parametrize("name", ["elo", "fit", "mmr"])
def test_every_setting_is_explained_and_works_at_its_limits(name):
    _, history = league(1, 8, players=5, sizes=[(2, 1), (1, 1)])
    for setting in describe(SYSTEMS[name].Settings):
        assert setting.help.endswith(".")
        assert setting.parse(setting.default) == setting.default
        limits = [True, False] if setting.kind is bool else [setting.low, setting.high]
        for value in setting.choices or limits:
            system = play(name, history, {0: 5}, **{setting.name: value})
            assert 0 <= system.forecast([[0], [1]])[0, 1] <= 1
