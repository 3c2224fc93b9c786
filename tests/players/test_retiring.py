"""However someone is retired, they are out of play until they are brought back."""

from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection

from league.games.actions import add_game
from league.models import Attendance, Match, Player
from league.models.drafts import Draft
from league.party.actions.events import set_attendance
from league.party.queries import players_here
from league.players.actions.anonymising import anonymise_player
from league.players.actions.merging import merge_players
from league.players.actions.unmerging import undo_merge
from league.queues.actions.filling import settle_queues
from league.queues.actions.joining import join_queue
from league.queues.queries import queue_of
from league.roster.actions import set_retired
from league.teams.actions.drafts import begin_draft
from league.teams.engine.draft import Order
from league.tournaments.actions.setup import create_tournament
from league.tournaments.queries.state import State
from league.votes.actions import cast_vote, open_vote
from league.votes.queries import count_votes
from tests.factories import NAMES, join, player
from tests.tournaments import cups

EVENT = "/events/winter-lan/"


@pytest.fixture(params=["admin", "bulk", "api", "anonymise", "upgrade"])
def retire(request, organiser, api):
    def upgrade(who):
        Player.objects.filter(pk=who.pk).update(retired=True)
        migration = import_module("league.migrations.0016_retired_players_leave")
        migration.clear_retired(apps, connection.schema_editor())
        settle_queues()

    players = "/admin/league/player/"
    return {
        "admin": lambda who: organiser.post(
            f"{players}{who.pk}/change/", {"name": who.name, "retired": "on"}
        ),
        "bulk": lambda who: organiser.post(
            players, {"action": "retire", "_selected_action": who.pk}
        ),
        "api": lambda who: api.patch(f"/api/v1/players/{who.slug}/", {"retired": True}),
        "anonymise": anonymise_player,
        "upgrade": upgrade,
    }[request.param]


def queued(name, names, **settings):
    game = add_game(name, **settings)
    for each in names:
        join_queue(game, player(each))
    return game


def test_they_leave_the_event_with_its_vote_draft_and_coming_tournament(retire, event, game):
    cup = create_tournament(event, game, "Cup", 2)
    leaver = Player.objects.get(pk=next(iter(State(cup.pk).members.values()))[0])
    add_game("Darts")
    open_vote(event)
    cast_vote(event, leaver, "darts")
    begin_draft(event, game, [player("Pike"), player("Wren")], Order.SNAKE)
    retire(leaver)
    assert event.attendance.get(player=leaver).status == "gone"
    assert (count_votes(event).winner, Draft.objects.count()) == (None, 0)
    state = State(cup.pk)
    seated = [each for members in state.members.values() for each in members]
    assert sorted(seated) == sorted(state.present) == sorted(p.pk for p in players_here(event))


def test_queues_go_on_without_them(retire):
    fox = player("Fox")
    checking = queued("Darts", ["Fox", "Lynx", "Crow"], queue_size=2, ready_seconds=60)
    retire(fox)
    assert queue_of(checking).players == [player("Lynx"), player("Crow")]
    assert queue_of(checking).unready == [player("Crow")]
    drafting = queued("Arena", ["Moth", "Pike", "Wren", "Newt"], queue_size=4, queue_drafts=True)
    retire(player("Moth"))
    assert set(map(str, queue_of(drafting).players)) == {"Pike", "Wren", "Newt"}


def test_a_queue_seats_none_of_several_who_retire_at_once(db):
    game = queued("Arena", NAMES[:3], queue_size=2, ready_seconds=60)
    set_retired([player("Fox"), player("Pike")], True)
    assert (queue_of(game).players, Match.objects.count()) == ([player("Moth")], 0)


def test_a_running_tournament_keeps_its_teams_and_loses_the_reserve(event):
    before = State(cups.begin(event).pk)
    set_retired(Player.objects.filter(pk__in=before.present), True)
    after = State(before.tournament.pk)
    assert (after.members, len(before.reserves), after.reserves) == (before.members, 1, [])


def test_undoing_a_merge_leaves_no_retired_player_checked_in(event):
    set_retired([player("Fox")], True)
    undo_merge(merge_players(player("Moth"), player("Fox")))
    assert player("Moth") in players_here(event)
    merge = merge_players(player("Moth"), player("Fox"))
    set_attendance(event, [player("Fox")], "here")
    undo_merge(merge)
    assert player("Fox").retired
    assert player("Fox") not in players_here(event)


def test_they_cannot_queue_or_be_checked_in(api, guest, organiser, event):
    add_game("Darts", queue_size=4)
    set_retired([moth := player("Moth")], True)
    row = Attendance.objects.get(player=moth)
    for reply in (
        api.post("/api/v1/games/darts/queue/", {"player": "Moth"}),
        api.put("/api/v1/events/winter-lan/attendance/", {"Moth": "here"}, format="json"),
        guest.post(f"{EVENT}people/moth/", {"status": "here"}),
        organiser.post(
            f"/admin/league/attendance/{row.pk}/change/",
            {"event": event.pk, "player": "Moth", "status": "here"},
        ),
    ):
        assert "Moth has retired. An organiser can bring them back." in reply.text
    assert "Moth" not in guest.get(EVENT).text


@pytest.mark.parametrize(("page", "field"), [("me/", "name"), ("people/", "names")])
def test_typing_their_name_at_an_event_asks_and_then_brings_them_back(event, page, field):
    set_retired([player("Moth")], True)
    phone = join(event)
    assert "Are they playing again?" in phone.post(EVENT + page, {field: "Moth"}).text
    for answer, is_back in ("no", False), ("yes", True):
        assert phone.post(EVENT + page, {field: "Moth", "playing_again": answer}).status_code == 302
        assert (player("Moth") in players_here(event)) == is_back != player("Moth").retired
