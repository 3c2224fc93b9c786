"""Events, links, tokens and organisers: who gets in."""

from django.contrib.auth.models import User
from django.test import Client

from league.matches.actions.starting import start_match
from league.models import ApiToken, Event, Invite, League
from league.models.accounts import PersonalLink
from tests.admin_forms import act_on, page_of, submit
from tests.factories import TESTER, ids, join


def viewer_of(client):
    return client.get("/j/").wsgi_request.viewer


def test_an_event_closes_and_reopens(organiser, event):
    submit(organiser, page_of(event, "close"))
    assert not Event.objects.get().is_open
    submit(organiser, page_of(event, "reopen"))
    assert Event.objects.get().is_open


def test_a_running_match_keeps_its_event_open(organiser, event, game):
    start_match(event, game, [ids("Fox"), ids("Moth")], TESTER)
    assert "has a running match" in submit(organiser, page_of(event, "close")).text
    assert "has a running match" in act_on(organiser, "event", "close", [event]).text


def test_a_new_code_turns_the_guests_out(organiser, event, guest):
    submit(organiser, page_of(event, "new-code"))
    assert Event.objects.get().code != event.code
    assert viewer_of(guest).event is None


def test_a_standing_event_is_added(organiser):
    typed = {"name": "All year", "check_in_hours": 4, "personal_links_only": "on"}
    submit(organiser, "/admin/league/event/add/", **typed)
    event = Event.objects.get()
    assert (event.check_in_hours, event.personal_links_only, event.is_open) == (4, True, True)


def test_a_personal_link_gives_a_name_until_it_is_replaced_or_revoked(organiser, event):
    submit(organiser, page_of(event), personal_links_only="on")
    page = submit(organiser, page_of(event, "links"), names="owl\nOwl")
    old = PersonalLink.objects.get().path
    assert old in page.text
    assert viewer_of(join(event, "Owl")).player is None

    phone = Client()
    assert phone.get(old).url == event.get_absolute_url()
    assert viewer_of(phone).player.name == "owl"
    submit(organiser, page, "replace")
    assert viewer_of(phone).event is None
    assert "replaced or revoked" in phone.get(old).text

    phone.get(PersonalLink.objects.get().path)
    assert viewer_of(phone).event == event
    asked = submit(organiser, page, "revoke")
    assert viewer_of(phone).event == event
    submit(organiser, asked, "only_link")
    assert viewer_of(phone).event is None


def test_a_link_does_not_open_a_closed_event(organiser, event, client):
    submit(organiser, page_of(event, "links"))
    assert PersonalLink.objects.count() == 11
    submit(organiser, page_of(event, "close"))
    assert "is closed" in client.get(PersonalLink.objects.first().path).text


def test_the_league_becomes_private(organiser, client):
    submit(organiser, organiser.get("/admin/league/league/", follow=True), readers="people")
    assert League.load().private
    assert client.get("/").url == "/j/"


def test_a_token_is_shown_once_and_revoked(organiser, client):
    page = submit(organiser, "/admin/league/apitoken/add/", label="Bot", results_only="on")
    secret, token = page.context["secret"], ApiToken.objects.get()
    header = {"Authorization": f"Token {secret}"}
    assert token.results_only
    assert client.get("/api/v1/games/", headers=header).status_code == 200
    assert secret not in organiser.get(page_of(token)).text
    submit(organiser, page_of(token, "delete"), "post")
    assert client.get("/api/v1/games/", headers=header).status_code == 401


def test_an_invitation_works_until_it_is_withdrawn(organiser, client):
    link = submit(organiser, "/admin/league/invite/add/").context["secret"]
    assert client.get(link).status_code == 200
    submit(organiser, page_of(Invite.objects.get(), "delete"), "post")
    assert client.get(link).status_code == 400


def test_an_organiser_cannot_lock_themselves_out(organiser):
    host, other = User.objects.get(), User.objects.create_superuser("other")
    assert "cannot switch yourself off" in submit(organiser, page_of(host), is_active=None).text
    assert organiser.post(page_of(host, "delete"), {"post": "yes"}).status_code == 403
    everyone = {"action": "delete_selected", "post": "yes", "_selected_action": [host.pk, other.pk]}
    organiser.post("/admin/auth/user/", everyone)
    submit(organiser, page_of(other), is_active=None)
    assert dict(User.objects.values_list("username", "is_active")) == {"host": True, "other": False}
