import re
from datetime import UTC, datetime

import pytest
from django.utils import timezone

from league.games.actions import add_game
from league.models import Event
from league.party.actions.events import close_event
from league.party.actions.setup import repeat_event
from league.party.queries import games_on_offer, next_name, players_expected, players_here
from league.players.actions.anonymising import anonymise_player
from league.players.actions.merging import merge_players
from league.roster.actions import set_retired
from tests.factories import join, party, play, player

AGAIN = "/events/winter-lan/again/"


def names(players):
    return [each.name for each in players]


@pytest.fixture
def earlier(game):
    event, zoo = party(game, ["Fox", "Moth", "Pike"]), add_game("Zoo")
    for played in (game, zoo, zoo):
        play(played, "Fox", "Wren", event=event)
    add_game("Bowls")
    player("Stranger")
    close_event(event)
    return event


def test_it_offers_last_times_games_and_people_and_checks_nobody_in(earlier, organiser):
    assert AGAIN in organiser.get(earlier.get_absolute_url()).text
    assert "Wren" in organiser.get(AGAIN).text
    for _tap in range(2):
        organiser.post(AGAIN, {"event": "Next"})

    event = Event.objects.get(closed_at=None)
    assert not event.attendance.exists()
    assert event.code != earlier.code
    assert (event.game.name, names(games_on_offer(event))) == ("Zoo", ["Zoo", "Arena", "Bowls"])
    page = join(event).get("/events/next/me/").text.split("Others in the league")[0]
    assert re.findall(r'name="name" value="(\w+)"', page) == ["Fox", "Moth", "Pike", "Wren"]
    assert "From last time" in join(event, "Fox").get("/events/next/").text
    assert names(players_expected(event)) == ["Moth", "Pike", "Wren"]


def test_the_host_can_say_who_is_here(earlier, organiser):
    organiser.post(AGAIN, {"event": "Some", "here": [player("Moth").pk]})
    organiser.post(AGAIN, {"event": "All", "everyone": "on"})

    assert names(players_here(Event.objects.get(name="Some"))) == ["Moth"]
    assert players_here(Event.objects.get(name="All")).count() == 4


def test_bad_input_opens_nothing(earlier, organiser):
    for sent in ({"event": " "}, {"event": "X", "here": [0]}, {"event": "X", "game": "chess"}):
        assert organiser.post(AGAIN, sent).status_code == 400
    assert Event.objects.count() == 1


def test_the_people_follow_retiring_merging_and_anonymising(earlier):
    event = repeat_event(earlier, "Next")

    set_retired([player("Moth")], True)
    anonymise_player(player("Pike"))
    merge_players(player("Wren"), player("Stranger"))

    assert names(players_expected(event)) == ["Fox", "Stranger"]


def test_the_api_repeats_an_event_with_its_settings(earlier, api):
    Event.objects.update(time_zone="Asia/Tokyo", personal_links_only=True)

    made = api.post("/api/v1/events/", {"name": "Next", "repeats": "winter-lan"}, "json").json()

    assert (made["game"], made["time_zone"], made["repeats"]) == ("zoo", "Asia/Tokyo", "winter-lan")
    assert Event.objects.get(slug="next").personal_links_only
    assert api.get("/api/v1/events/next/attendance/").json() == {}
    assert api.patch("/api/v1/events/next/", {"repeats": "next"}, "json").status_code == 400


@pytest.mark.parametrize(
    ("name", "year", "suggested"),
    [
        ("Easter 2026 LAN", 2026, "Easter 2027 LAN"),
        ("LAN 2026/2027", 2026, "LAN 2027/2028"),
        ("March 2026 LAN", 2026, "April 2027 LAN"),
        ("Cyberpunk 2077", 2026, "Cyberpunk 2077 2027"),
        ("LAN #7", 2026, "LAN #8"),
        ("LAN 2027 2", 2027, "LAN 2027 3"),
        ("Basement", 2026, "Basement 2027"),
        ("Basement", 2027, "Basement 2"),
    ],
)
def test_the_name_moves_on(monkeypatch, name, year, suggested):
    monkeypatch.setattr(timezone, "now", lambda: datetime(2027, 4, 2, tzinfo=UTC))
    event = Event(name=name, time_zone="UTC", opened_at=datetime(year, 3, 2, tzinfo=UTC))

    assert next_name(event) == suggested
