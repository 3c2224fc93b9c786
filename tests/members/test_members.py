from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.db.models import F

from league.games.actions import add_game, change_game
from league.matches.actions.confirming import confirm_overdue
from league.matches.actions.starting import start_match
from league.models import League, Match
from league.models.drafts import Draft
from league.models.queues import QueueEntry
from league.party.actions.events import close_event
from league.queues.actions.filling import settle_queues
from league.queues.actions.joining import join_queue, leave_queue
from league.queues.queries import queue_of
from league.teams.actions.drafts import begin_draft
from league.teams.engine.draft import Order
from ratings.models import Rating
from ratings.replay import catch_up
from tests.counting import assert_same_count, counted
from tests.factories import NAMES, TESTER, ids, member, play, player

QUEUE = "/api/v1/games/arena/queue/"


def report(client, winner="Fox", loser="Moth"):
    return client.post("/play/enter/", {"game": "arena", "team": [winner, loser], "place": [1, 2]})


def status():
    catch_up()
    return Match.objects.get().status, Rating.objects.count()


def waiting(game):
    return [entry.player.name for entry in game.queue.all()]


def test_a_member_reports_their_own_matches_until_their_link_is_revoked(game):
    fox = member("Fox")
    player("Moth"), player("Pike")
    assert report(fox, "Pike", "Moth").status_code == 403
    report(fox)
    assert status() == ("finished", 2)
    player("Fox").personal_links.all().delete()
    assert report(fox, "Fox", "Pike").status_code == 403


@pytest.mark.parametrize(
    ("step", "then"), [("answer", ("finished", 2)), ("dispute", ("disputed", 0))]
)
def test_a_result_waits_for_the_other_side(game, step, then):
    League.objects.create(confirm_hours=12)
    fox, moth = member("Fox"), member("Moth")
    report(fox)
    assert status() == ("waiting", 0)
    assert "Is this result right?" in moth.get("/play/").text
    url, sent = f"/play/matches/{Match.objects.get().pk}/{step}/", {"reason": "We won"}
    assert [each.post(url, sent).status_code for each in (fox, member("Pike"))] == [403, 403]
    moth.post(url, sent | {"seen": [1, 2]})
    assert status() == then


def test_an_opponent_cannot_take_back_a_waiting_result(game):
    League.objects.create(confirm_hours=12)
    fox, moth = member("Fox"), member("Moth")
    report(fox)
    assert moth.post(f"/play/matches/{Match.objects.get().pk}/undo/").status_code == 403
    assert status() == ("waiting", 0)


def test_reporting_the_same_result_confirms_it(game):
    League.objects.create(confirm_hours=12)
    fox, moth = member("Fox"), member("Moth")
    report(fox)
    for client, then in (fox, "waiting"), (moth, "finished"):
        client.post(f"/play/matches/{Match.objects.get().pk}/result/", {"winner": 0})
        assert status()[0] == then


def test_a_result_that_counts_can_get_a_margin_but_cannot_be_undone(game):
    League.objects.create(confirm_hours=12)
    match = play(game, "Fox", "Moth")
    Match.objects.update(reported_at=datetime.now(UTC))
    member("Moth").post(f"/play/matches/{match.pk}/margin/", {"margin": "even"})
    assert member("Moth").post(f"/play/matches/{match.pk}/undo/").status_code == 403
    assert (Match.objects.get().margin, status()) == ("even", ("finished", 2))


def test_an_answer_to_a_result_that_has_changed_is_refused(game, api):
    League.objects.create(confirm_hours=12)
    member("Moth"), report(member("Fox"))
    reply = api.post(f"/api/v1/matches/{Match.objects.get().pk}/confirm/", {"ranks": [2, 1]})
    assert (reply.status_code, status()) == (400, ("waiting", 0))


def test_a_result_that_nobody_answers_counts_in_time(game):
    League.objects.create(confirm_hours=12)
    player("Moth")
    report(member("Fox"))
    for hours, then in [(11, "waiting"), (2, "finished")]:
        Match.objects.update(reported_at=F("reported_at") - timedelta(hours=hours))
        confirm_overdue()
        assert status()[0] == then


def test_the_last_seat_starts_a_match_and_clears_other_queues(game, api):
    change_game(game, queue_size=2)
    join_queue(darts := add_game("Darts", queue_size=2), player("Fox"))
    member("Fox").post("/play/games/arena/queue/")
    assert api.get(QUEUE).data["waiting"] == ["Fox"]
    assert api.post(QUEUE, {"player": player("Moth").name}).data["waiting"] == []
    assert (Match.objects.get().status, waiting(darts)) == ("playing", [])


def test_a_ready_check_drops_who_does_not_answer(game):
    change_game(game, queue_size=3, ready_seconds=30)
    for name in ("Fox", "Moth", "Pike", "Fox"):
        join_queue(game, player(name))
    game.queue.update(answer_by=F("answer_by") - timedelta(seconds=31))
    settle_queues()
    assert (sorted(waiting(game)), Match.objects.count()) == (["Fox", "Pike"], 0)
    join_queue(game, player("Wren"))
    assert Match.objects.count() == 1


def let_pass(game, seconds):
    gone = timedelta(seconds=seconds)
    game.queue.update(answer_by=F("answer_by") - gone, joined_at=F("joined_at") - gone)
    settle_queues()


@pytest.mark.parametrize(
    "drop_out",
    [
        lambda game: leave_queue(game, player("Fox")),
        lambda game: let_pass(game, 11),
        lambda game: start_match(None, game, [ids("Fox"), ids("Newt")], TESTER),
    ],
    ids=["leaves", "does not answer", "plays elsewhere"],
)
def test_answers_stay_when_someone_drops_out_and_the_next_gets_the_full_time(game, drop_out):
    change_game(game, queue_size=3, ready_seconds=60)
    for name in ("Fox", "Moth", "Pike", "Wren", "Lynx", "Moth"):
        join_queue(game, player(name))
    let_pass(game, 50)
    drop_out(game)
    settle_queues()
    let_pass(game, 50)
    assert queue_of(game).unready == [player("Wren")]
    let_pass(game, 11)
    assert queue_of(game).unready == [player("Lynx")]
    join_queue(game, player("Lynx"))
    assert set(Match.objects.latest("id").seats.values_list("player", flat=True)) == set(
        ids("Moth Pike Lynx")
    )


def test_an_old_answer_is_asked_for_again(game):
    change_game(game, queue_size=2, ready_seconds=60)
    for name in ("Fox", "Moth"):
        join_queue(game, player(name))
    leave_queue(game, player("Fox"))
    let_pass(game, 11 * 60)
    join_queue(game, player("Pike"))
    assert queue_of(game).unready == [player("Moth")]


def test_a_place_in_the_queue_runs_out(game):
    change_game(game, queue_size=4)
    join_queue(game, player("Fox"))
    QueueEntry.objects.update(joined_at=F("joined_at") - timedelta(minutes=121))
    settle_queues()
    assert waiting(game) == []


def test_a_queue_can_start_a_draft(game):
    change_game(game, queue_size=4, queue_drafts=True)
    for name in NAMES[:4]:
        join_queue(game, player(name))
    assert Draft.objects.get().live
    assert "/play/draft/" in member("Fox").get("/play/").text
    Draft.objects.update(begun_at=F("begun_at") - timedelta(minutes=11))
    settle_queues()
    assert Match.objects.get(status="playing").seats.count() == 4


def test_a_draft_takes_its_players_out_of_queues_until_its_event_closes(game, event):
    change_game(game, queue_size=4)
    join_queue(game, player("Fox"))
    begin_draft(event, game, [player("Fox"), player("Moth")], Order.SNAKE)
    assert waiting(game) == []
    close_event(event)
    join_queue(game, player("Fox"))
    assert waiting(game) == ["Fox"]


@pytest.mark.slow
def test_many_who_take_the_last_seat_at_once_make_one_match(transactional_db):
    game = add_game("Arena", queue_size=4)
    players = list(map(player, NAMES[:7]))

    def join(each):
        join_queue(game, each)
        connection.close()

    with ThreadPoolExecutor(7) as pool:
        list(pool.map(join, players))
    assert (Match.objects.count(), len(waiting(game))) == (1, 3)


def test_weeks_follow_the_leagues_time_zone_and_name_who_was_away(game, api, client):
    League.objects.create(time_zone="Europe/Warsaw")
    play(game, "Fox", "Moth", played_at=datetime(2025, 3, 2, 22, 30, tzinfo=UTC))
    play(game, "Pike", "Fox", played_at=datetime(2025, 3, 2, 23, 30, tzinfo=UTC))  # Monday there
    table = api.get("/api/v1/games/arena/table/?period=2025-W10").data
    assert [(row["player"], row["wins"]) for row in table["rows"]] == [("Pike", 1), ("Fox", 0)]
    assert table["away"] == ["Moth"]
    assert "period=2025-W09" in client.get("/games/arena/?period=2025-W10").text
    assert client.get("/games/arena/?period=soon").status_code == 400


def test_every_queue_is_read_at_once(game, api):
    def count_at(size):
        for number in range(size):
            queued = add_game(f"Game {number}", queue_size=2)
            for name in ("Fox", "Moth", "Pike"):
                join_queue(queued, player(f"{name} {number}"))
        queues = api.get("/api/v1/queues/").json()["results"]
        assert [queue["waiting"] for queue in queues] == [[f"Pike {n}"] for n in range(size)]
        assert queues[-1]["matches"] == [queued.matches.get().pk]
        return counted(api.get, "/api/v1/queues/")

    assert_same_count(count_at)
