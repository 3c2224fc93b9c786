"""Who reads what on a public server, and on a LAN."""

import pytest

from league.models import League
from league.party.actions.events import check_in_by_name
from league.party.actions.setup import choose_readers
from league.queues.actions.joining import join_queue
from league.teams.actions.drafts import begin_draft
from league.teams.engine.draft import Order
from tests.admin_forms import submit
from tests.factories import member, play, player

SETTINGS = "/admin/league/league/1/change/"
PARTY = {"league": "Attic", "time_zone": "UTC", "event": "LAN", "game": "Arena", "shape": "teams"}


@pytest.fixture
def public(settings):
    settings.PUBLIC_URL = "http://league.example"


def test_a_public_server_is_private_until_the_set_up_has_asked(public, organiser, client):
    assert client.get("/api/v1/players/").status_code == 401
    assert "private until you choose" in organiser.get("/admin/").text
    assert "Who can read this site?" in organiser.get("/events/new/").text
    organiser.post("/events/new/", PARTY | {"readers": "anyone"})
    assert client.get("/api/v1/players/").status_code == 200
    assert "Who can read this site?" not in organiser.get("/events/new/").text
    assert "private until you choose" not in organiser.get("/admin/").text


def test_being_open_on_a_lan_is_no_choice_for_a_server(organiser, client, settings):
    assert "Who can read this site?" not in organiser.get("/events/new/").text
    submit(organiser, SETTINGS, readers="anyone")
    assert client.get("/players/").status_code == 200
    settings.PUBLIC_URL = "http://league.example"
    assert client.get("/players/")["Location"] == "/j/"


@pytest.mark.parametrize("readers", League.Readers.values)
def test_search_engines_are_asked_to_keep_out_unless_wanted(public, organiser, client, readers):
    submit(organiser, SETTINGS, readers=readers)
    assert League.load().readers == readers
    asked = "noindex" in client.get("/players/").get("X-Robots-Tag", "")
    assert asked == (readers != "search")


@pytest.mark.parametrize("live", [{}, {"Live-Part": "1"}])
def test_only_its_people_see_attendance_and_notes(event, guest, client, reporter, settings, live):
    game, at = event.game, event.get_absolute_url()
    match = play(game, "Fox", "Moth", event=event, note="Zebedee was tipsy")
    game.queue_size = 4
    game.save()
    join_queue(game, player("Zebedee Jr"))
    check_in_by_name(event, ["Zebedee"])
    begin_draft(event, game, [player("Fox"), player("Moth")], Order.SNAKE)
    pages = [at, f"{at}tv/", f"{at}draft/", "/play/", f"/matches/{match.pk}/"]
    pages += [f"/games/arena/matches.{kind}" for kind in ("csv", "jsonl")]
    routes = ["matches/", f"matches/{match.pk}/", f"events/{event.slug}/attendance/", "drafts/"]
    pages += [f"/api/v1/{route}" for route in (*routes, "queues/", "games/arena/queue/")]

    def telling(viewer):
        return [url for url in pages if "Zebedee" in viewer.get(url, headers=live).text]

    assert telling(client) == pages
    settings.PUBLIC_URL = "http://league.example"
    choose_readers("anyone")
    assert telling(guest) == telling(member("Wren")) == pages
    assert telling(client) == telling(reporter) == []
    for url in ("/", "/events/", f"{at}tv/"):
        assert "</b> here" in member("Wren").get(url, headers=live).text
        assert "</b> here" not in client.get(url, headers=live).text
    assert "of 12 ha" in guest.get(f"{at}tv/", headers=live).text  # have ranked
    assert "of 12 ha" not in client.get(f"{at}tv/", headers=live).text
    assert "Fox" in client.get(at).text
