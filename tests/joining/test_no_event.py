"""A league that never holds an event."""

import pytest

from league.joining.actions import choose_admission
from league.models import Event, Game, League
from league.party.actions.events import close_event
from tests.factories import member, party, play

SET_UP = {
    "league": "Inhouse",
    "time_zone": "Europe/Warsaw",
    "game": "Arena",
    "shape": "teams",
    "team_size": "5",
    "queue_size": "10",
    "admission": "approval",
}
FOR_PARTIES = ("No event", "I am the organiser")


def test_the_first_run_needs_no_event(organiser, private_server):
    assert "/setup/" in organiser.get("/", follow=True).text
    for _ in range(2):  # a double tap
        reply = organiser.post("/setup/", SET_UP | {"readers": "people"}, follow=True)
    assert "https://league.example/join/" in reply.text
    league = League.load()
    assert (league.name, league.admission, league.private) == ("Inhouse", "approval", True)
    assert (Game.objects.get().queue_size, Event.objects.count()) == (10, 0)
    assert "0 of 10 waiting" in organiser.get("/").text


def test_a_refused_first_run_stores_nothing(organiser):
    assert "from 2 to 10 players" in organiser.post("/setup/", SET_UP | {"queue_size": 12}).text
    assert (League.objects.count(), Game.objects.count()) == (0, 0)


@pytest.mark.parametrize("admission", ["links", "approval"])
def test_the_home_page_has_queues_and_results(organiser, client, admission):
    organiser.post("/setup/", SET_UP | {"admission": admission})
    play(Game.objects.get(), "Fox", "Moth")
    for viewer in (member("Fox"), client):
        page = viewer.get("/").text
        assert "0 of 10 waiting" in page
        assert "Latest results" in page
        assert not any(text in page for text in FOR_PARTIES)


def test_a_member_of_a_league_that_a_script_made_is_not_asked_to_set_it_up(game):
    page = member("Fox").get("/").text
    assert not any(text in page for text in FOR_PARTIES)


def test_join_leads_to_the_way_in_that_there_is(client, game):
    def landing():
        return client.get("/j/", follow=True).text

    choose_admission("links")
    assert "Open your personal link" in landing()
    event = party(game)
    assert 'name="code"' in landing()
    assert not any("/join/" in client.get(page).text for page in ("/j/", "/", "/play/"))
    choose_admission("approval")
    assert 'name="code"' in landing()
    assert all("/join/" in client.get(page).text for page in ("/j/", "/play/"))
    close_event(event)
    assert "Ask to join" in landing()


def test_a_private_league_sends_a_stranger_to_ask(approval, client):
    assert "Ask to join" in client.get("/", follow=True).text
    assert "Join the league first" in client.post("/play/games/arena/queue/").text


def test_a_league_that_opens_to_strangers_confirms_its_results(organiser, api):
    League.objects.create()
    api.put("/api/v1/league/admission/", {"admission": "open"})
    assert League.load().confirm_hours == 12
    League.objects.update(admission="links", confirm_hours=None)
    sent = {"name": "Open", "time_zone": "UTC", "readers": "anyone", "admission": "approval"}
    for hours in (12, None):  # once it is open, an empty field is the organiser's choice
        organiser.post("/admin/league/league/1/change/", sent)
        assert (League.load().admission, League.load().confirm_hours) == ("approval", hours)
