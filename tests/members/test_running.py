"""Cancelling a match between members, replacing one of its players, and its host."""

from datetime import timedelta

import pytest
from django.db.models import F

from league.games.actions import add_game, change_game
from league.joining.actions import choose_admission
from league.matches.actions.starting import start_match
from league.matches.actions.writer import current_document
from league.models import League, Match
from league.models.discipline import Miss
from league.models.drafts import Draft
from league.models.running import Hosting, MatchVote
from league.queues.actions.joining import join_queue
from league.teams.actions.drafts import take_step
from tests.factories import NAMES, TESTER, ids, member, player
from tests.servers.reports import send


def tap(name, match, step, **sent):
    return member(name).post(f"/play/matches/{match.pk}/{step}/", sent)


def status(match):
    return current_document(match.pk).status


def seated(match):
    return set(match.seats.values_list("player__name", flat=True))


def let_pass(minutes):
    Match.objects.update(played_at=F("played_at") - timedelta(minutes=minutes))
    MatchVote.objects.update(at=F("at") - timedelta(minutes=minutes))


def test_a_ranked_match_is_cancelled_by_most_of_each_team(running):
    for name in ("Pike", "Wren", "Crow", "Fox", "Fox"):
        tap(name, running, "abandon")
    assert status(running) == "playing"
    assert "It takes 1 more vote." in member("Moth").get("/play/").text
    tap("Fox", running, "abandon", keep="")
    tap("Moth", running, "abandon")
    assert status(running) == "playing"
    tap("Lynx", running, "abandon")
    assert (status(running), MatchVote.objects.count()) == ("abandoned", 0)
    assert "Abandoned" in member("Fox").get("/play/").text


def test_the_winner_reports_while_the_losers_ask_to_cancel(running, bot):
    asked = bot("Pike", f"matches/{running.pk}/abandon/").data
    assert (asked["status"], asked["cancel_votes"]) == ("playing", ["Pike"])
    assert bot("Newt", f"matches/{running.pk}/abandon/").status_code == 403
    tap("Fox", running, "result", winner=0)
    assert status(running) == "finished"


def test_one_player_ends_a_friendly_and_a_moderator_any_match(game, running, moderator):
    friendly = start_match(None, game, [ids("Newt"), ids("Hare")], TESTER, rated=False)
    tap("Newt", friendly, "abandon")
    moderator.post(f"/moderate/matches/{running.pk}/", {"decision": "void"})
    assert (status(friendly), status(running)) == ("abandoned", "abandoned")


def test_a_loser_cannot_turn_a_ranked_match_into_a_friendly(running):
    teams = ["Fox, Moth, Lynx", "Pike, Wren, Crow"]
    sent = {"game": "arena", "team": teams, "place": [1, 2], "friendly": "on", "twin": "same"}
    assert member("Pike").post("/play/enter/", sent).status_code == 403
    assert (status(running), Match.objects.get().rated) == ("playing", True)


def test_among_strangers_only_the_queue_starts_a_ranked_match(game, bot):
    change_game(game, queue_size=2)
    choose_admission(League.Admission.APPROVAL)
    teams = {"game": "arena", "teams": [["Fox"], [player("Moth").name]]}
    assert "starts from its queue" in bot("Fox", "matches/start/", teams).text
    assert "Make teams" not in member("Fox").get("/play/").text
    join_queue(game, player("Moth"))
    assert bot("Fox", "matches/start/", teams | {"rated": False}).status_code == 403
    assert bot("Moth", "matches/start/", teams | {"rated": False}).status_code == 200


def test_among_strangers_captains_start_the_queues_draft(game):
    change_game(game, queue_size=4, queue_drafts=True)
    choose_admission(League.Admission.APPROVAL)
    for name in NAMES[:4]:
        join_queue(game, player(name))
    take_step(draft := Draft.objects.get(), 0, "finish", TESTER)
    member("Fox").post(f"/play/draft/{draft.pk}/start/", {"version": 1})
    assert Match.objects.get().status == "playing"


def test_only_the_reporters_side_deletes_an_entered_match(game):
    player("Moth")
    member("Fox").post("/play/enter/", {"game": "arena", "team": ["Fox", "Moth"], "place": [1, 2]})
    match = Match.objects.get()
    assert tap("Moth", match, "undo").status_code == 403
    tap("Fox", match, "undo")
    assert not Match.objects.exists()


def test_votes_on_secret_roles_are_counted_over_the_whole_table(db, bot):
    wolves = add_game("Wolves", "hidden-roles")
    match = start_match(None, wolves, [ids("Fox Moth Pike Wren"), ids("Lynx")], TESTER)
    replies = [bot(name, f"matches/{match.pk}/abandon/").data for name in ("Fox", "Moth", "Pike")]
    assert [reply["cancel_votes_needed"] for reply in replies] == [2, 1, None]


def vote_out(match, name, voters="Fox Moth Pike Wren"):
    for voter in voters.split():
        tap(voter, match, "absent", out=name.lower())


def test_most_of_each_team_open_a_no_shows_seat_for_any_free_member(running):
    vote_out(running, "Lynx", "Fox Pike Wren Crow")
    assert tap("Newt", running, "take-seat", out="lynx").status_code == 403
    vote_out(running, "Lynx", "Moth")
    let_pass(25)
    assert "the result moves your rating" in member("Newt").get("/play/").text
    for name in ("Newt", "Newt", "Hare"):
        tap(name, running, "take-seat", out="lynx")
    assert seated(running) == {"Fox", "Moth", "Newt", "Pike", "Wren", "Crow"}
    assert list(Miss.objects.values_list("player__name", "kind")) == [("Lynx", "no-show")]
    assert tap("Lynx", running, "result", winner=1).status_code == 403


def test_taking_a_vote_back_closes_the_seat_and_clears_the_no_show(running):
    vote_out(running, "Lynx")
    tap("Fox", running, "absent", out="lynx", take_back="")
    assert tap("Newt", running, "take-seat", out="lynx").status_code == 403
    assert not Miss.objects.exists()


@pytest.mark.parametrize("voters", ["Lynx", "Fox Moth Pike Wren"])
def test_after_ten_minutes_the_result_stays_with_the_one_who_left(game, running, api, voters):
    change_game(game, queue_size=4)
    let_pass(11)
    vote_out(running, "Lynx", voters)
    tap("Newt", running, "take-seat", out="lynx")
    assert seated(running) & {"Lynx", "Newt"} == {"Lynx"}
    assert "does not count for Newt" in member("Newt").get("/play/").text
    elsewhere = {"game": "arena", "teams": [["Newt"], [player("Hare").name]]}
    assert api.post("/api/v1/matches/start/", elsewhere).status_code == 400
    assert api.post("/api/v1/games/arena/queue/", {"player": "Newt"}).status_code == 400
    assert Miss.objects.get().player.name == "Lynx"


def test_an_opponent_alone_cannot_call_someone_a_no_show(game):
    duel = start_match(None, game, [ids("Fox"), ids("Moth")], TESTER)
    assert tap("Fox", duel, "absent", out="moth").status_code == 403


def test_whoever_waits_for_a_substitute_is_not_needed_to_cancel(game):
    match = start_match(None, game, [ids("Fox Lynx"), ids("Pike Wren")], TESTER)
    for name in ("Fox", "Pike", "Wren"):
        tap(name, match, "abandon")
    vote_out(match, "Lynx", "Fox Pike Wren")
    assert status(match) == "abandoned"


def test_a_substitute_takes_the_position_and_a_busy_one_is_refused(game, api):
    change_game(game, positions={"keeper": 1})
    sent = {"teams": [["Fox"], ["Moth"]], "positions": [["keeper"], ["keeper"]], "game": "arena"}
    ids("Fox Moth Newt")
    url = f"/api/v1/matches/{api.post('/api/v1/matches/start/', sent).data['id']}/substitute/"
    assert list(api.post(url, {"out": "Fox", "in": "Moth"}).data) == ["in"]
    match = api.post(url, {"out": "Fox", "in": "Newt"}).data
    assert (match["teams"], match["positions"]) == ([["Newt"], ["Moth"]], sent["positions"])


def test_only_its_players_see_a_matchs_server_and_password(game, moderator, bot, api, client):
    change_game(game, names_host=True, usual_server="10.0.0.5:27015")
    match = start_match(None, game, [ids("Fox Moth"), ids("Pike Wren")], TESTER)
    tap("Fox", match, "host", server="10.0.0.6", password="sesame")
    api.post(f"/api/v1/matches/{match.pk}/substitute/", {"out": "Fox", "in": player("Newt").name})
    route = f"matches/{match.pk}/host/"
    for name, may_see in ("Pike", True), ("Newt", True), ("Fox", False), ("Mink", False):
        assert ("sesame" in member(name).get("/play/").text) == may_see
        assert ("sesame" in bot(name, route, method="get").text) == may_see
    assert api.get(f"/api/v1/{route}").data["host"] == "Newt"
    for path in (f"/api/v1/{route}", "/api/v1/games/", "/api/v1/matches/", "/play/"):
        assert "10.0.0." not in client.get(path).text
    tap("Pike", match, "result", winner=0)
    assert not Hosting.objects.exists()


def test_a_game_server_leaves_the_result_with_the_one_who_left_late(game, running):
    let_pass(20)
    tap("Lynx", running, "absent", out="lynx")
    tap("Newt", running, "take-seat", out="lynx")
    send(game, "Fox Moth Newt", "Pike Wren Crow")
    assert (status(running), seated(running) & {"Lynx", "Newt"}) == ("finished", {"Lynx"})


def test_a_game_server_disputes_a_waiting_result_that_it_saw_otherwise(game, running):
    League.objects.create(confirm_hours=12)
    tap("Pike", running, "result", winner=1)
    send(game, "Fox Moth Lynx", "Pike Wren Crow")
    tap("Pike", running, "answer", concede="")
    assert current_document(running.pk).ranks == (1, 2)


def test_a_moderator_cannot_give_themselves_a_seat(running, bot, moderator):
    sent = {"out": "Fox", "in": "Mink", "no_show": True}
    assert bot("Mink", f"matches/{running.pk}/substitute/", sent).status_code == 403


def test_with_a_no_show_on_each_side_those_who_came_decide(game):
    match = start_match(None, game, [ids("Fox Lynx"), ids("Pike Wren")], TESTER)
    vote_out(match, "Lynx", "Fox Pike")
    assert not Miss.objects.exists()
    vote_out(match, "Wren", "Fox Pike")
    assert Miss.objects.count() == 2
    for name in ("Fox", "Pike"):
        tap(name, match, "abandon")
    assert status(match) == "abandoned"


def test_leaving_is_counted_also_if_the_match_is_cancelled_for_it(running):
    tap("Lynx", running, "absent", out="lynx")
    for name in ("Fox", "Moth", "Pike", "Wren"):
        tap(name, running, "abandon")
    assert list(Miss.objects.values_list("player__name", "kind")) == [("Lynx", "left")]
