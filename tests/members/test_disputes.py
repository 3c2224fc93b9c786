from datetime import timedelta

import pytest
from django.db.models import F

from league.matches.actions.writer import current_document
from league.models import League, Match
from tests.factories import ids, member

pytestmark = pytest.mark.usefixtures("confirming")


@pytest.fixture
def confirming(game):
    League.objects.create(confirm_hours=12)
    ids("Fox Moth")


def enter(name, winner="Fox", loser="Moth", **more):
    sent = {"game": "arena", "team": [winner, loser], "place": [1, 2]}
    return member(name).post("/play/enter/", sent | more)


def let_pass(minutes):
    gone = timedelta(minutes=minutes)
    Match.objects.update(played_at=F("played_at") - gone, reported_at=F("reported_at") - gone)


def stored():
    match = current_document(Match.objects.get().pk)
    return match.status, match.ranks


def tap(name, step, **sent):
    return member(name).post(f"/play/matches/{Match.objects.get().pk}/{step}/", sent)


def test_the_card_says_who_reported_it_and_that_it_is_a_friendly():
    enter("Moth", friendly="on")
    page = member("Fox").get("/play/").text
    assert "Reported by Moth" in page
    assert "Friendly: moves no rating" in page


def test_an_answer_is_refused_once_any_part_of_the_result_has_changed(bot):
    enter("Fox")
    path = f"matches/{Match.objects.get().pk}/"
    seen = bot("Moth", path, method="get").data["version"]
    tap("Fox", "margin", margin="one-sided")
    assert bot("Moth", f"{path}confirm/", {"version": seen}).status_code == 400
    assert stored() == ("waiting", (1, 2))


@pytest.mark.parametrize("minutes", [0, 15, 170])
@pytest.mark.parametrize(
    ("entry", "then"),
    [
        ({}, "finished"),
        ({"team": ["Moth", "Fox"], "place": [2, 1]}, "finished"),
        ({"place": [2, 1]}, "disputed"),
        ({"friendly": "on"}, "disputed"),
    ],
)
def test_an_opponents_entry_answers_a_waiting_result(minutes, entry, then):
    enter("Fox")
    let_pass(minutes)
    enter("Moth", **entry)
    assert stored() == (then, (1, 2))


def test_of_an_older_waiting_result_the_page_asks():
    enter("Fox")
    let_pass(300)
    assert "not confirmed yet" in enter("Moth").text
    enter("Moth", twin="same")
    assert stored() == ("finished", (1, 2))


@pytest.mark.parametrize(("ranks", "then"), [([1, 2], "finished"), ([2, 1], "disputed")])
def test_an_entry_through_the_bot_answers_too_and_can_be_sent_again(bot, ranks, then):
    enter("Fox")
    sent = {"game": "arena", "teams": [["Fox"], ["Moth"]], "ranks": ranks}
    for _try in range(2):
        assert bot("Moth", "matches/", sent, **{"Idempotency-Key": "k"}).data["status"] == then
    assert stored() == (then, (1, 2))


def test_tapping_the_other_winner_disputes_and_the_reporter_can_concede():
    enter("Fox", margin="one-sided")
    tap("Moth", "result", winner=1)
    tap("Moth", "dispute", reason="It was <2:1>")
    page = member("Fox").get("/play/").text
    assert "It was &lt;2:1&gt;" in page
    assert "Their result: Moth beat Fox." in page
    assert tap("Moth", "answer", concede="").status_code == 403
    tap("Fox", "answer", concede="")
    assert (stored(), Match.objects.get().margin) == (("finished", (2, 1)), "")


def test_conceding_a_dispute_with_no_other_result_takes_the_report_back():
    enter("Fox")
    assert "What is wrong with it?" in tap("Moth", "dispute").text
    assert stored() == ("waiting", (1, 2))
    tap("Moth", "dispute", reason="We never played")
    tap("Fox", "answer", concede="")
    assert not Match.objects.exists()


def test_whoever_disputed_it_can_confirm_after_all():
    enter("Fox"), enter("Moth", "Moth", "Fox")
    assert tap("Fox", "answer").status_code == 403
    tap("Moth", "answer")
    assert stored() == ("finished", (1, 2))


@pytest.mark.parametrize(
    ("sent", "then"),
    [
        ({"decision": "reported"}, ("finished", (1, 2))),
        ({"decision": "claimed"}, ("finished", (2, 1))),
        ({"decision": "void"}, ("abandoned", (1, 2))),
        ({"winner": "draw"}, ("finished", (1, 1))),
    ],
)
def test_a_moderator_decides_on_one_screen_and_the_players_cannot_undo_it(moderator, sent, then):
    enter("Fox"), enter("Moth", "Moth", "Fox")
    url = f"/moderate/matches/{Match.objects.get().pk}/"
    assert url in moderator.get("/moderate/").text
    assert "Moth disputes this." in moderator.get(url).text
    moderator.post(url, sent)
    tap("Fox", "undo"), tap("Moth", "result", winner=0, correct="yes")
    assert stored() == then


def test_an_organisers_correction_settles_a_dispute_and_binds_moderators(api, moderator, bot):
    enter("Fox"), enter("Moth", "Moth", "Fox")
    path = f"matches/{Match.objects.get().pk}/"
    assert api.patch(f"/api/v1/{path}", {"note": "Asking both"}).data["status"] == "disputed"
    assert api.patch(f"/api/v1/{path}", {"ranks": [2, 1]}).data["status"] == "finished"
    assert bot("Mink", f"{path}decide/", {"ranks": [1, 2]}).status_code == 403


def test_a_visitor_does_not_read_a_disputes_reason(client, api):
    enter("Fox"), tap("Moth", "dispute", reason="He cheated")
    match = Match.objects.get()
    assert "He cheated" in api.get("/api/v1/matches/").text
    for path in ("/api/v1/matches/", match.get_absolute_url()):
        assert "He cheated" not in client.get(path).text


def test_an_opponent_confirms_what_was_reported_and_adds_nothing_to_it():
    enter("Fox", margin="one-sided")
    assert tap("Moth", "margin", margin="even").status_code == 403
    tap("Moth", "result", winner=0, score=[100, 99])
    match = current_document(Match.objects.get().pk)
    assert (match.status, match.margin, match.scores) == ("finished", "one-sided", None)


@pytest.mark.parametrize("answer", [{}, {"place": [2, 1]}], ids=["confirmed", "disputed"])
def test_a_third_player_is_asked_whether_theirs_is_the_same_game(answer):
    teams = "Fox, Lynx", "Moth, Wren"
    ids("Lynx Wren")
    enter("Fox", *teams), enter("Moth", *teams, **answer)
    let_pass(15)
    assert "the same game, or a rematch?" in enter("Wren", *teams).text
    enter("Wren", *teams, twin="same")
    assert Match.objects.count() == 1
    enter("Wren", *teams, twin="rematch")
    assert Match.objects.count() == 2


def test_a_dispute_can_withdraw_its_result_and_a_decision_needs_every_score(api):
    enter("Fox"), enter("Moth", "Moth", "Fox")
    tap("Moth", "dispute", reason="We never finished", winner="")
    url = f"/api/v1/matches/{Match.objects.get().pk}/"
    assert api.get(url).data["dispute"]["instead"] is None
    assert list(api.post(f"{url}decide/", {"ranks": [1, 2], "scores": [1]}).data) == ["scores"]
