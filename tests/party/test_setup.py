import pytest
from django.contrib.auth.models import User

from league.accounts.actions import find_or_add_organiser, invite_organiser
from league.games.actions import set_levels
from league.models import Event, Game, League, Player

SAME = {"same_person": "yes"}
FIRST_RUN = {
    "league": "Basement",
    "time_zone": "Europe/Warsaw",
    "game": "Arena",
    "shape": "teams",
    "team_size": "6",
    "event": "Winter LAN",
    "names": "1. Fox\r\n\r\n- Moth, Pike; fox \nWren",
}
ACCOUNT = {"name": "host", "password": "a long password"}


def test_the_one_time_link_makes_one_organiser(client, db):
    link = f"/welcome/{invite_organiser()}/"
    assert client.post(link, ACCOUNT | {"password": "short"}).status_code == 400
    assert client.post(link, ACCOUNT).url == "/events/new/"
    assert client.post(link, ACCOUNT | {"name": "second"}).status_code == 400
    assert [user.username for user in User.objects.filter(is_staff=True)] == ["host"]


def test_only_the_last_printed_link_works_and_a_token_does_not_use_it_up(client, db):
    old, new = invite_organiser(), invite_organiser()
    find_or_add_organiser("bot")
    assert client.get(f"/welcome/{old}/").status_code == 400
    assert client.get(f"/welcome/{new}/").status_code == 200


def test_the_first_run_ends_on_an_open_event(organiser):
    assert "is already on the list" in organiser.post("/events/new/", FIRST_RUN).text
    for _ in range(2):  # a double tap
        reply = organiser.post("/events/new/", FIRST_RUN | SAME)
    event = Event.objects.get()
    assert (League.load().name, event.time_zone) == ("Basement", "Europe/Warsaw")
    assert (event.game.max_team_size, event.is_open) == (6, True)
    assert [player.name for player in Player.objects.all()] == ["Fox", "Moth", "Pike", "Wren"]
    fox = Player.objects.get(name="Fox")
    assert (
        organiser.post(reply.url, {"game": "arena", f"level-{fox.pk}": 4}).url
        == "/events/winter-lan/"
    )
    assert list(event.game.levels.values_list("player", "level")) == [(fox.pk, 4)]


@pytest.mark.parametrize("fault", [{"time_zone": "Mars/Olympus"}, {"event": "x" * 61}])
def test_a_refused_first_run_stores_nothing(organiser, fault):
    assert organiser.post("/events/new/", FIRST_RUN | SAME | fault).status_code == 400
    assert [model.objects.count() for model in (League, Game, Player)] == [0, 0, 0]


def test_a_guest_gives_missing_levels_and_changes_none(guest, event):
    fox, moth = Player.objects.filter(name__in=["Fox", "Moth"])
    set_levels(event.game, {fox: 5})
    levels = {"game": "arena", f"level-{fox.pk}": 1, f"level-{moth.pk}": 2}
    guest.post(f"/events/{event.slug}/levels/", levels)
    assert dict(event.game.levels.values_list("player__name", "level")) == {"Fox": 5, "Moth": 2}


def test_a_guest_adds_and_switches_games(guest, event):
    guest.post(f"/events/{event.slug}/games/new/", {"game": "Chess", "shape": "duel"})
    assert Event.objects.get().game.max_team_size == 1
    guest.post(f"/events/{event.slug}/games/arena/")
    assert Event.objects.get().game.name == "Arena"
