"""A season's fresh start and its new qualification."""

from datetime import date

import pytest
from django.core.management import call_command

from league.dashboard.queries.race import race_chart
from league.dashboard.queries.summary import summarise
from league.games.actions import add_game, change_game
from league.history.queries import career
from league.matches.queries.previews import preview_edits
from league.models import Season
from league.site.database import resume_ratings
from league.site.worker import all_jobs
from ratings.current import forecast_now
from ratings.engine.registry import SYSTEMS
from ratings.replay import catch_up, ratings_stored, start_due_seasons
from ratings.verify import stored_ratings_hold
from tests.factories import at, ids, party, play
from tests.replayed import assert_ratings_are_fresh


def summer(**rules):
    Season.objects.create(name="Summer", first_day=date(2025, 3, 10), **rules)
    catch_up()


def fox_wins(game, count, **details):
    return [play(game, "Fox", "Moth", **details) for _ in range(count)]


def fox_in(client, game):
    rows = client.get(f"/api/v1/games/{game.slug}/standings/").json()["results"]
    return next(row for row in rows if row["player"] == "Fox")


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_worker_shows_the_fresh_start_before_anyone_has_played(db, on_day, system):
    game = add_game("Arena", rating_system=system, placement_matches=1)
    summer(pull=1)
    fox_wins(game, 3)
    on_day(9)
    assert forecast_now(game, [ids("Fox"), ids("Moth")])[0] > 0.55

    on_day(10)
    assert start_due_seasons in all_jobs()
    assert forecast_now(game, [ids("Fox"), ids("Moth")])[0] == pytest.approx(0.5)
    assert [row.rating for row in game.ratings.all()] == pytest.approx([game.system.centre] * 2)
    assert stored_ratings_hold(game)


@pytest.mark.parametrize("system", SYSTEMS)
def test_results_from_either_side_of_the_start_equal_a_replay(db, on_day, system):
    game = add_game("Arena", rating_system=system, placement_matches=2)
    summer(pull=0.5, qualify_again=True)
    fox_wins(game, 3)
    for day, minutes in [(10, 60), (10, 9 * 24 * 60), (11, 120), (5, 180)]:
        on_day(day)  # at last, the clock is put back
        late = play(game, "Moth", "Fox", played_at=at(minutes))
        assert_ratings_are_fresh()
    late.delete()
    assert_ratings_are_fresh()


@pytest.mark.parametrize(
    "start",
    [
        resume_ratings,
        lambda: call_command("doctor"),
        lambda: call_command("standings", "--game", "Flat"),
    ],
)
def test_a_season_starts_also_where_no_worker_ran(flat, on_day, start):
    summer(pull=0.5)
    fox_wins(flat, 2)
    on_day(10, worker_runs=False)
    start()
    assert flat.ratings.get(player__name="Fox").rating == 1020


def test_a_preview_shows_only_what_the_correction_changes(flat, on_day):
    summer(pull=0.5)
    fox_wins(flat, 2)
    other = play(flat, "Pike", "Wren")
    on_day(10)
    [preview] = preview_edits({other.pk: None})
    assert {change.player.name for change in preview.changes} == {"Pike", "Wren"}


def test_the_start_is_announced_as_nobodys_relegation(flat, on_day):
    summer(qualify_again=True)
    fox_wins(flat, 2)
    compared = []

    def note(before, **_):
        compared.append(len(before))

    ratings_stored.connect(note)
    on_day(10)
    fox_wins(flat, 1)
    ratings_stored.disconnect(note)
    assert compared == [0, 2]


def test_everyone_qualifies_again(flat, on_day, client):
    summer(qualify_again=True)
    fox_wins(flat, 3)
    on_day(10)
    assert fox_in(client, flat)["provisional"]
    assert "0 of 2" in client.get("/games/flat/").text
    fox_wins(flat, 1)
    assert "1 more match gives a division" in client.get("/players/fox/").text
    fox_wins(flat, 1)
    assert fox_in(client, flat)["division"] == "Diamond"
    assert "Qualified again: Diamond" in client.get("/players/fox/").text


def test_mmr_hides_the_rating_while_qualifying_again(db, on_day, client):
    game = add_game("Arena", rating_system="mmr", placement_matches=2)
    summer(pull=0.5, qualify_again=True)
    fox_wins(game, 3)
    on_day(10)
    hidden = [str(round(game.ratings.get(player__name="Fox").rating))]
    pages = client.get("/players/fox/").text
    [match] = fox_wins(game, 1)
    hidden.append(str(round(game.ratings.get(player__name="Fox").rating)))
    season = Season.objects.get().pk
    for url in (
        *("/players/fox/", "/games/arena/", f"/games/arena/?season={season}"),
        *(match.get_absolute_url(), f"/api/v1/seasons/{season}/standings/?game=arena"),
    ):
        pages += client.get(url).text
    assert "Fresh start: Summer" in pages
    assert not [number for number in hidden if number in pages]
    assert fox_in(client, game)["rating"] is None
    assert forecast_now(game, [ids("Fox"), ids("Moth")]) == pytest.approx([0.5, 0.5])


@pytest.mark.parametrize("later_matches", [0, 6])
@pytest.mark.parametrize(
    "url", ["/players/fox/", "/players/fox/?by=date", "/players/compare/?a=fox&b=moth"]
)
def test_the_chart_names_the_fresh_start(flat, on_day, client, monkeypatch, url, later_matches):
    monkeypatch.setattr(career, "CURVE_POINTS", 3)
    summer(pull=0.5)
    fox_wins(flat, 5)
    assert "Summer" not in str(client.get(url).context["chart"])
    on_day(10)
    fox_wins(flat, later_matches)
    chart = str(client.get(url).context["chart"])
    assert chart.count("Fresh start: Summer") == 1
    assert "of Summer on 10 Mar 2025 moved the rating from 1100 to 1050." in chart


def test_a_chart_of_divisions_gives_no_number_for_the_fresh_start(flat, on_day, client):
    change_game(flat, hide_ratings=True)
    summer(pull=0.5)
    fox_wins(flat, 5)
    on_day(10)
    page = client.get("/players/fox/").text
    assert "Summer began with a fresh start" in page
    assert "1050" not in page


def test_an_events_race_names_the_fresh_start(flat, on_day):
    summer(pull=0.5)
    event = party(flat)
    for day, is_named in [(9, False), (10, True)]:
        on_day(day)
        fox_wins(flat, 5, event=event)
        assert ("Fresh start: Summer" in str(race_chart(summarise(event).boards[0]))) == is_named
