from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from league.games.actions import change_game
from league.matches.actions.play import finish_match
from league.matches.actions.starting import start_match, start_rematch
from league.models import Event, Match, Player
from league.models.documents import load_document
from league.party.actions.setup import name_league
from ratings.models import Rating
from tests.factories import TESTER, at, ids, play

MATCH = {"game": "arena", "team": ["Fox, Moth", "Pike\nWren"], "place": [1, 2]}


@pytest.fixture
def enter(guest, event):
    def post(**changes):
        url = f"/events/{event.slug}/enter/"
        return guest.post(url, MATCH | changes, follow=True, headers={"HX-Request": "true"})

    return post


@pytest.fixture(autouse=True)
def opened_long_ago(event):
    event.opened_at = at(-100_000)
    event.save()


def test_a_free_for_all_with_a_tie_an_earlier_time_and_a_note(enter):
    Event.objects.update(time_zone="Europe/Warsaw")
    enter(team=["Fox", "moth", "PIKE"], place=[1, 3, 1], played_at="2025-03-04T20:15", note="Late")
    match = load_document(Match.objects.get().pk)
    assert (match.ranks, match.note) == ((1, 3, 1), "Late")
    assert match.played_at == datetime(2025, 3, 4, 19, 15, tzinfo=UTC)


def test_a_friendly_is_not_rated(enter):
    enter(friendly="on")
    assert (Match.objects.count(), Rating.objects.count()) == (1, 0)


def test_save_and_add_another_keeps_the_time(enter):
    page = enter(another="yes", played_at="2025-03-04T20:15").text
    assert "Saved. Fox, Moth beat Pike, Wren." in page
    assert 'value="2025-03-04T20:15"' in page


def test_a_result_sent_again_is_stored_once_and_asks_nothing(enter):
    enter(key="abc")
    assert "Is this the same game, or a rematch?" not in enter(key="abc").text
    assert Match.objects.count() == 1


def test_a_copy_from_minutes_ago_asks_whether_it_is_a_rematch(enter):
    enter(key="one")
    assert "Is this the same game, or a rematch?" in enter(key="two").text
    enter(key="two", twin="same")
    assert Match.objects.count() == 1
    enter(key="two", twin="rematch")
    assert Match.objects.count() == 2


def test_the_same_game_finishes_the_running_match(enter, event):
    match = start_match(event, event.game, [ids("Wren Pike"), ids("Fox Moth")], TESTER)
    enter(twin="same", score=[10, 7])
    stored = load_document(match.pk)
    assert (Match.objects.count(), stored.ranks, stored.scores) == (1, (2, 1), (7, 10))


def test_the_same_game_keeps_the_rest_of_the_form(enter, event):
    match = start_match(event, event.game, [ids("Wren Pike"), ids("Fox Moth")], TESTER)
    page = enter(twin="same", note="Late", friendly="on", another="yes").text
    stored = load_document(match.pk)
    assert (stored.note, stored.rated) == ("Late", False)
    assert "Saved. Fox, Moth beat Wren, Pike." in page


@pytest.mark.parametrize(("minutes_ago", "asks"), [(60, False), (40, True), (20, True)])
def test_a_copy_may_carry_any_time_at_which_the_match_ran(enter, event, minutes_ago, asks):
    match = start_match(event, event.game, [ids("Wren Pike"), ids("Fox Moth")], TESTER)
    Match.objects.update(played_at=timezone.now() - timedelta(minutes=40))
    finish_match(match.pk, [2, 1], TESTER)
    page = enter(played_at=(timezone.now() - timedelta(minutes=minutes_ago)).isoformat()).text
    assert ("Is this the same game, or a rematch?" in page) == asks


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"team": ["Fox, Moth", "fox"]}, "Fox is on both sides"),
        ({"team": ["Fox, FOX", "Moth"]}, "Fox is twice on one side"),
        ({"team": ["Fox", " "]}, "Side 2 has no players"),
        ({"team": ["Fox"], "place": [1]}, "at least two sides"),
        ({"team": ["Fox", "Nobody"]}, "no player called Nobody"),
        ({"played_at": "2199-01-01T12:00"}, "in the future"),
        ({"played_at": "0001-01-01T00:00"}, "too long ago"),
        ({"played_at": "soon"}, "Give a date and a time"),
        ({"score": ["nan", "1"]}, "is not a number"),
        ({"score": ["3", ""]}, "every side"),
        ({"team": ["Fox", "Newcomer"], "add_players": "on", "note": "x" * 3000}, "at most 2000"),
    ],
)
def test_a_bad_match_is_refused_with_its_cause_and_stores_nothing(enter, changes, cause):
    reply = enter(**changes)
    assert reply.status_code == 422
    assert cause in reply.text
    assert (Match.objects.count(), Player.objects.count()) == (0, 11)


def test_an_organiser_enters_a_match_outside_any_event(organiser, game):
    name_league("League", "UTC")
    reply = organiser.post("/matches/new/", MATCH | {"add_players": "on"})
    assert reply.url == Match.objects.get(event=None).get_absolute_url()


def test_a_rematch_changes_named_sides(event):
    match = play(event.game, "Fox Moth", "Pike", event=event, sides=["Attack", "Defence"])
    again = load_document(start_rematch(Match.objects.get(pk=match.pk), TESTER).pk)
    assert again.teams == (tuple(ids("Fox Moth")), tuple(ids("Pike")))
    finish_match(Match.objects.get(status="playing").pk, [1, 2], TESTER)
    change_game(event.game, side_names=["Attack", "Defence"])
    again = load_document(start_rematch(Match.objects.get(pk=match.pk), TESTER).pk)
    assert (again.teams[0], again.sides[0]) == (tuple(ids("Pike")), "Attack")
