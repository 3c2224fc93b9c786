import pytest
from django.test import Client

from league.accounts.actions import issue_personal_links
from league.core.refusal import Refusal
from league.games.actions import change_game
from league.joining.actions import link_discord
from league.members.actions import revoke_access
from league.models import Event, League
from league.models.drafts import Draft
from league.party.actions.events import close_event, reopen_event
from league.queues.actions.joining import join_queue
from league.queues.queries import queue_of
from league.roster.actions import set_discord_id
from tests.admin_forms import submit
from tests.conftest import client_with_token
from tests.factories import join, member, party, player


@pytest.fixture(autouse=True)
def private(db):
    League.objects.create(private=True)


def reads(*clients):
    return [client.get("/players/").status_code == 200 for client in clients]


def by_link(event, name):
    issue_personal_links(event, [player(name)])
    (client := Client()).get(player(name).personal_links.get(event=event).path)
    return client


def test_one_page_says_what_happens_and_then_ends_every_way_in(organiser, event):
    elsewhere = party(event.game, ["Mole"], "Elsewhere")
    theirs = [member("Fox"), by_link(event, "Fox"), join(event, "Fox"), join(event, "Moth")]
    others = [member("Crow"), by_link(event, "Wren"), join(elsewhere, "Mole")]
    asked = submit(organiser, "/admin/league/event/members/", "revoke")
    assert "has to scan the new one" in asked.text
    assert all(reads(*theirs))

    done = submit(organiser, asked, "all")
    assert not any(reads(*theirs))
    assert all(reads(*others))
    assert Client().post("/j/", {"code": event.code}).status_code == 400
    assert Event.objects.get(pk=event.pk).code in done.text
    assert event.attendance.get(player=player("Fox")).status == "gone"


def test_the_api_previews_and_takes_the_events_to_renew(api, event):
    elsewhere = party(event.game, ["Mole"], "Elsewhere")
    fox, url = member("Fox"), "/api/v1/players/fox/revoke/"
    assert api.get(url).json() == {"links": 1, "queues": [], "drafts": [], "events": [event.slug]}
    assert api.post(url, {"events": ["nowhere"]}, format="json").status_code == 400
    assert reads(fox) == [True]
    assert api.post(url, {"events": ["elsewhere"]}, format="json").json()["events"] == ["elsewhere"]
    assert reads(fox, join(elsewhere), join(event)) == [False, False, True]
    assert api.post(url).json()["events"] == [event.slug]


def test_their_discord_account_comes_back_only_with_a_link(db):
    set_discord_id(player("Fox"), "7")
    revoke_access(player("Fox"))
    assert player("Fox").discord_id is None
    with pytest.raises(Refusal, match="ended this account's access"):
        link_discord("7", "", "Not Fox")
    member("Fox")
    assert link_discord("7", player("Fox").personal_links.get().secret, "") == player("Fox")


def test_the_bot_reads_a_private_league_no_more_for_them(game):
    set_discord_id(player("Fox"), "7")
    revoke_access(player("Fox"))
    bot = client_with_token(for_bot=True)
    replies = [bot.get("/api/v1/games/arena/standings/", HTTP_DISCORD_USER=each) for each in "78"]
    assert [reply.status_code for reply in replies] == [403, 200]


def queue_up(game, names, **settings):
    change_game(game, **settings)
    for name in names.split():
        join_queue(game, player(name))


def test_a_ready_check_goes_on_with_the_next_in_line(game):
    queue_up(game, "Fox Moth Pike", queue_size=2, ready_seconds=60)
    revoke_access(player("Fox"))
    assert [entry.player.name for entry in queue_of(game).called] == ["Moth", "Pike"]


def test_the_others_of_a_draft_go_back_into_the_queue(game):
    queue_up(game, "Fox Moth Pike Wren", queue_size=4, queue_drafts=True)
    assert Draft.objects.exists()
    revoke_access(player("Fox"))
    assert not Draft.objects.exists()
    assert sorted(map(str, queue_of(game).players)) == ["Moth", "Pike", "Wren"]


def test_a_closed_event_lets_the_others_read_on_and_reopens_with_a_new_code(event):
    fox, moth, code = join(event, "Fox"), join(event, "Moth"), event.code
    close_event(event)
    revoke_access(player("Fox"))
    assert reads(fox, moth) == [False, True]
    reopen_event(event)
    assert event.code != code
    assert reads(fox) == [False]
