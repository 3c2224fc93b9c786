from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from league.backups.grants import KINDS, read_grants
from league.core.refusal import NotAllowed
from league.discipline.actions import ban_player
from league.games.actions import change_game
from league.matches.actions.starting import start_match
from league.members.actions import revoke_access
from league.models import League, Match
from league.models.discipline import Ban, Miss, Moderator
from league.models.drafts import Draft
from league.queues.actions.filling import settle_queues
from league.queues.actions.joining import join_queue
from league.queues.queries import queue_of
from league.roster.actions import set_retired
from tests.factories import NAMES, TESTER, ids, member, player

QUEUE = "/play/games/arena/queue/"


def ban(name):
    return ban_player(player(name), timezone.now() + timedelta(hours=1), "Left <three> matches")


def test_a_banned_player_leaves_the_queue_and_sees_why_until_it_ends(game, moderator):
    change_game(game, queue_size=4)
    fox = member("Fox")
    fox.post(QUEUE)
    moderator.post("/moderate/bans/", {"player": "fox", "hours": 1, "reason": "Left <three>"})
    assert (queue_of(game).players, fox.post(QUEUE).status_code) == ([], 403)
    assert "Left &lt;three&gt;" in fox.get("/play/").text
    Ban.objects.update(until=timezone.now())
    fox.post(QUEUE)
    assert queue_of(game).players == [player("Fox")]


def test_a_ban_holds_on_every_way_into_a_match_outside_events(game, event, api, bot):
    change_game(game, queue_size=4)
    ban("Fox")
    teams = {"game": "arena", "teams": [["Fox"], ["Moth"]]}
    other = start_match(None, game, [ids("Pike"), ids("Wren")], TESTER)
    replies = [
        api.post("/api/v1/matches/start/", teams),
        api.post("/api/v1/games/arena/queue/", {"player": "Moth", "with": ["Fox"]}),
        api.post(f"/api/v1/matches/{other.pk}/substitute/", {"out": "Pike", "in": "Fox"}),
        bot("Moth", "matches/", teams | {"ranks": [2, 1]}),
    ]
    assert all("Fox is banned until" in reply.text for reply in replies)
    assert not any("three" in reply.text for reply in replies)
    assert api.post("/api/v1/matches/start/", teams | {"event": event.slug}).status_code == 200


def test_a_banned_player_still_reports_the_match_that_they_are_in(running, bot):
    ban("Fox")
    assert bot("Fox", f"matches/{running.pk}/finish/", {"ranks": [1, 2]}).status_code == 200


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("reason", " "),
        ("until", "2020-01-01T00:00Z"),
        ("until", "2999-01-01T00:00Z"),
        ("player", "X"),
    ],
)
def test_a_bad_ban_names_its_field(api, field, value):
    until = timezone.now() + timedelta(days=1)
    sent = {"player": player("Fox").name, "until": until.isoformat(), "reason": "Rude"}
    reply = api.post("/api/v1/bans/", sent | {field: value})
    assert (reply.status_code, list(reply.data), Ban.objects.count()) == (400, [field], 0)


def test_only_a_moderator_reads_bans_through_the_bot(moderator, bot):
    assert [bot(name, "bans/", method="get").status_code for name in ("Fox", "Mink")] == [403, 200]


@pytest.mark.parametrize(
    "end",
    [
        lambda: ban("Mink"),
        lambda: revoke_access(player("Mink")),
        lambda: set_retired([player("Mink")], True),
    ],
    ids=["banned", "revoked", "retired"],
)
def test_a_moderator_who_is_shut_out_moderates_no_more(moderator, end):
    assert moderator.get("/moderate/").status_code == 200
    end()
    assert member("Mink").get("/moderate/").status_code == 403


def test_a_restore_can_take_a_moderators_post_away_again(moderator):
    [key] = [key for kind, key in read_grants() if kind == "moderator"]
    KINDS["moderator"].set(key, None)
    assert not Moderator.objects.exists()


def miss_a_check(game, late_by=1):
    Miss.objects.update(wait_until=None)
    for name in ("Fox", "Moth"):
        join_queue(game, player(name))
    game.queue.update(answer_by=F("answer_by") - timedelta(seconds=30 + late_by))
    settle_queues()
    game.queue.all().delete()
    return Miss.objects.first()


def test_each_missed_check_doubles_the_wait_up_to_a_day(game, moderator):
    change_game(game, queue_size=2, ready_seconds=30)
    League.objects.create(wait_minutes=400)
    waits = [(miss := miss_a_check(game)).wait_until - miss.at for _ in range(3)]
    assert waits == [timedelta(minutes=minutes) for minutes in (400, 800, 1440)]
    assert {each.player.name for each in Miss.objects.all()} == {"Fox"}
    with pytest.raises(NotAllowed, match="can queue again at"):
        join_queue(game, player("Fox"))
    assert "3 times in two weeks" in moderator.get("/moderate/").text
    moderator.post(f"/moderate/misses/{miss.pk}/forgive/")
    join_queue(game, player("Fox"))
    assert queue_of(game).players == [player("Fox")]


def test_by_default_a_miss_is_only_counted_and_not_while_the_site_was_off(game):
    change_game(game, queue_size=2, ready_seconds=30)
    assert miss_a_check(game, late_by=600) is None
    assert miss_a_check(game).wait_until is None


def test_calling_off_a_queues_draft_takes_only_oneself_out(game, bot):
    change_game(game, queue_size=6, other_queue_sizes=[4], queue_drafts=True)
    for name in NAMES[:4]:
        join_queue(game, player(name), 4)
    member("Fox").post(f"/play/draft/{Draft.objects.get().pk}/call-off/")
    assert {each.name for each in queue_of(game, 4).players} == set(NAMES[1:4])
    assert (Miss.objects.get().player.name, Match.objects.count()) == ("Fox", 0)
