import pytest

from league.games.actions import change_game
from league.models import Game, Season, StartingLevel
from ratings.engine.registry import SYSTEMS
from ratings.engine.settings import describe
from ratings.inputs import fingerprint
from tests.admin_forms import act_on, page_of, submit
from tests.factories import play, player
from tests.replayed import assert_ratings_are_fresh


def test_a_new_game_starts_from_its_shape(organiser):
    page = submit(organiser, "/admin/league/game/add/", name="Chess", shape="duel")
    assert Game.objects.get().max_team_size == 1
    assert "These are its rules" in page.text
    assert "already a game" in submit(organiser, "/admin/league/game/add/", name="CHESS").text


@pytest.mark.parametrize("name", SYSTEMS)
def test_every_setting_is_offered_and_an_untouched_form_replays_nothing(organiser, game, name):
    change_game(game, rating_system=name, division_floors=[700.3, 851, 1051, 1251])
    form = organiser.get(page_of(game)).context["adminform"].form
    for setting in describe(SYSTEMS[name].Settings):
        assert setting.help in form[f"{name}_{setting.name}"].help_text
    assert "changed successfully" in submit(organiser, page_of(game)).text
    assert fingerprint(Game.objects.get()) == fingerprint(game)


def test_a_system_and_its_settings_replay_the_history(organiser, game):
    play(game, "Fox", "Moth")
    submit(organiser, page_of(game), rating_system="elo", elo_k="10")
    assert Game.objects.get().rating_settings == {"k": 10}
    assert sorted(game.ratings.values_list("rating", flat=True)) == [
        SYSTEMS["elo"].centre - 5,
        SYSTEMS["elo"].centre + 5,
    ]


def test_what_was_typed_before_another_system_was_chosen_is_kept(organiser, game):
    change_game(game, rating_system="elo", rating_settings={"k": 20})
    typed = {"elo_divisions": "Low\nHigh: 1200", "elo_k": "10", "fit_pull": "0.5"}
    submit(organiser, page_of(game), rating_system="mmr", **typed)
    game.refresh_from_db()
    assert (game.division_names, game.divisions.floors) == (["Low", "High"], (3400,))
    assert [game.settings_of(name) for name in ("elo", "fit")] == [{"k": 10}, {"pull": 0.5}]


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ({"elo_divisions": "A\nB: 900", "mmr_divisions": "A\nB: 2000"}, "a game has one set"),
        ({"elo_divisions": "A\nB"}, "Choose the rating system “Elo”"),
        ({"elo_k": "-1"}, "Choose the rating system “Elo”"),
    ],
)
def test_a_fault_under_another_system_stops_the_save(organiser, game, typed, words):
    assert words in submit(organiser, page_of(game), rating_system="mmr", **typed).text
    assert Game.objects.get().rating_system == "adaptive"


def test_a_level_can_be_added_as_a_guess(organiser, game):
    add = "/admin/league/startinglevel/add/"
    submit(organiser, add, game=game.pk, player=player("Fox").name, level=4, guessed="on")
    assert StartingLevel.objects.get().guessed


@pytest.mark.parametrize("name", SYSTEMS)
def test_limits_are_typed_on_the_systems_own_scale(organiser, game, name):
    centre = round(SYSTEMS[name].centre)
    lines = f"Division 3\n\nDivision 2: {centre}\nTop flight {centre + 333}"
    typed = {f"{name}_divisions": lines, "side_names": "Attack\nDefence", "hide_ratings": "on"}
    submit(organiser, page_of(game), rating_system=name, placement_matches=2, **typed)
    game.refresh_from_db()
    assert game.division_names == ["Division 3", "Division 2", "Top flight"]
    assert game.divisions.floors == (centre, centre + 333)
    assert game.division_floors[0] == 1000
    assert (game.side_names, game.hide_ratings) == (["Attack", "Defence"], True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"rating_system": "elo", "elo_k": "inf"}, "K must be a number"),
        ({"rating_system": "chance"}, "Select a valid choice"),
        ({"adaptive_divisions": ""}, "Give 2 to 8 divisions"),
        ({"adaptive_divisions": "Low\nHigh"}, "needs a whole rating"),
        ({"adaptive_divisions": "Low\nHigh: 1,200"}, "needs a whole rating"),
        ({"adaptive_divisions": "Low\nHigh: 900.5"}, "needs a whole rating"),
        ({"adaptive_divisions": "Low: 0\nHigh: 900"}, "has no limit"),
        ({"adaptive_divisions": "Low\nMid: 900\nHigh: 900"}, "must start above"),
        ({"min_team_size": 3, "max_team_size": 2}, "cannot be under"),
        ({"side_names": "x" * 61}, "at most 60"),
        ({"placement_matches": "9" * 20}, "less than or equal"),
    ],
)
def test_bad_settings_are_refused_and_kept(organiser, game, typed, cause):
    page = submit(organiser, page_of(game), name="Renamed", **typed)
    assert cause in page.text
    assert 'value="Renamed"' in page.text
    assert Game.objects.get().name == "Arena"


def test_a_game_with_matches_is_not_deleted(organiser, game):
    play(game, "Fox", "Moth")
    assert "Matches: 1" in organiser.post(page_of(game, "delete"), {"post": "yes"}).text
    assert "Matches: 1" in act_on(organiser, "game", "delete_selected", [game], post="yes").text
    assert Game.objects.exists()


def test_a_level_is_given_by_name_and_replays(organiser, game):
    play(game, "Fox", "Moth")
    add = "/admin/league/startinglevel/add/"
    assert (
        "no player called Owl" in submit(organiser, add, game=game.pk, player="Owl", level=5).text
    )
    submit(organiser, add, game=game.pk, player="fox", level=5)
    assert "already exists" in submit(organiser, add, game=game.pk, player="Fox", level=4).text
    submit(organiser, page_of(StartingLevel.objects.get()), level=1)
    assert StartingLevel.objects.get().level == 1
    assert_ratings_are_fresh()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("first", "last", "fits"),
    [
        ("2025-04-01", "", True),
        ("2024-01-01", "2024-12-31", True),
        ("2025-03-31", "2025-06-30", False),
        ("2024-01-01", "", False),
        ("2025-02-01", "2025-02-02", False),
        ("2026-02-01", "2026-01-01", False),
    ],
)
def test_seasons_cannot_overlap(organiser, first, last, fits):
    add = "/admin/league/season/add/"
    submit(organiser, add, name="Winter", first_day="2025-01-01", last_day="2025-03-31")
    page = submit(organiser, add, name="Next", first_day=first, last_day=last)
    assert Season.objects.count() == 1 + fits
    assert fits or 'value="Next"' in page.text
    assert "successfully" in submit(organiser, page_of(Season.objects.get(name="Winter"))).text
