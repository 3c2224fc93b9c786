"""Friends, several queues in one game, and matching by skill."""

from datetime import timedelta

import pytest
from django.db.models import F

from league.core.refusal import Refusal
from league.games.actions import change_game, set_levels
from league.matches.actions.writer import current_document
from league.models import Match, Pulse
from league.models.drafts import Draft
from league.models.queues import QueueInvite
from league.queues.actions.filling import settle_queues
from league.queues.actions.joining import join_queue
from league.queues.queries import queue_of
from tests.factories import NAMES, ids, member, player

QUEUE = "/play/games/arena/queue/"


def join(game, *entries, size=None):
    for names in entries:
        first, *friends = map(player, names.split())
        join_queue(game, first, size, friends)


def teams():
    return {frozenset(team) for team in current_document(Match.objects.get().pk).teams}


def test_friends_share_a_team_however_unfair_and_no_captain_parts_them(game):
    change_game(game, queue_size=4, queue_drafts=True)
    set_levels(game, {player("Fox"): 5, player("Moth"): 5, player("Pike"): 1, player("Wren"): 1})
    join(game, "Fox Moth", "Pike", "Wren")
    assert teams() == {frozenset(ids("Fox Moth")), frozenset(ids("Pike Wren"))}
    assert not Draft.objects.exists()


def test_three_pairs_wait_for_those_who_make_two_teams_of_three(game):
    change_game(game, queue_size=6)
    join(game, "Fox Moth", "Pike Wren", "Lynx Crow", "Newt")
    assert not Match.objects.exists()
    join(game, "Hare")
    assert queue_of(game).group_names == ["Lynx + Crow"]


def test_a_group_must_fit_into_a_team(game):
    change_game(game, queue_size=4)
    with pytest.raises(Refusal, match="room for 2"):
        join(game, "Fox Moth Pike")
    assert queue_of(game).players == []


@pytest.mark.parametrize(
    ("answer", "left"),
    [
        (lambda: member("Moth").post(QUEUE, {"with": "Fox"}), ["Lynx"]),
        (lambda: member("Moth").post(QUEUE, {"decline": ""}), []),
        (lambda: QueueInvite.objects.update(answer_by=F("answer_by") - timedelta(minutes=4)), []),
    ],
    ids=["accepts", "declines", "does not answer"],
)
def test_a_member_invites_a_friend_and_is_in_no_match_until_they_answer(game, answer, left):
    change_game(game, queue_size=4)
    player("Moth")
    member("Fox").post(QUEUE, {"with": "moth"})
    join(game, "Pike", "Wren", "Lynx")
    assert not Match.objects.exists()
    assert "Fox asks you to queue together." in member("Moth").get("/play/").text
    answer()
    settle_queues()
    assert (Match.objects.count(), len(queue_of(game).players)) == (1, len(left))


def test_a_game_has_several_queues_and_a_match_clears_them_all(game, api):
    api.patch("/api/v1/games/arena/", {"queue_size": 8, "other_queue_sizes": [4]})
    game.refresh_from_db()
    join(game, "Fox", "Lynx")
    for name in NAMES[:4]:
        api.post("/api/v1/games/arena/queue/", {"player": player(name).name, "size": 4})
    listed = api.get("/api/v1/queues/").data["results"]
    assert [(each["name"], each["waiting"]) for each in listed] == [
        ("Arena 4v4", ["Lynx"]),
        ("Arena 2v2", []),
    ]
    assert api.get("/api/v1/games/arena/queue/?size=6").status_code == 400
    assert api.patch("/api/v1/games/arena/", {"other_queue_sizes": [8]}).status_code == 400


def test_nobody_is_in_two_ready_checks_at_once(game):
    change_game(game, queue_size=2, other_queue_sizes=[3], ready_seconds=30)
    join(game, "Fox", "Pike", size=3)
    join(game, "Fox", "Moth")
    join(game, "Wren", size=3)
    assert (len(queue_of(game).called), queue_of(game, 3).called) == (2, [])


def test_by_skill_the_unlike_meet_only_after_waiting(game):
    change_game(game, queue_size=2, queue_by_skill=True)
    set_levels(game, {player("Fox"): 5, player("Moth"): 1})
    join(game, "Fox", "Moth")
    version = Pulse.read()
    settle_queues()
    assert (Match.objects.count(), Pulse.read()) == (0, version)
    game.queue.update(first_joined_at=F("first_joined_at") - timedelta(minutes=10))
    settle_queues()
    assert Match.objects.count() == 1
