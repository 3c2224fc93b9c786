import re
from datetime import timedelta

import pytest
from django.conf import settings
from django.utils import timezone

from league.core.refusal import Refusal
from league.games.actions import add_game, change_game
from league.matches.actions.starting import start_match
from league.models import Change, Match, Player
from league.models.documents import load_document
from league.party.actions.events import set_attendance
from ratings.models import Rating
from tests.admin_forms import FormReader, submit
from tests.factories import NAMES, TESTER, ids, join, party, play


@pytest.fixture
def match(event):
    return start_match(event, event.game, [ids(NAMES[:6]), ids(NAMES[6:11])], TESTER)


def tap(client, match, step, **data):
    url = f"/events/{match.event.slug}/matches/{match.pk}/{step}/"
    return client.post(url, data, follow=True, headers={"HX-Request": "true"})


def test_a_result_shows_each_change_and_stands_without_a_margin(guest, match):
    page = tap(guest, match, "result", winner=1).text
    assert load_document(match.pk).ranks == (2, 1)
    assert "Orange won" in page
    assert "How did it go?" in page
    assert Rating.objects.get(player__name="Newt").rating > 1000


def test_the_margin_is_logged_under_the_guests_name(guest, match):
    tap(guest, match, "result", winner=0)
    for margin in ("clear", "one-sided"):
        tap(guest, match, "margin", margin=margin)
        assert load_document(match.pk).margin == margin
    assert Change.objects.first().who == "Fox"


@pytest.mark.slow
def test_double_taps_store_once(guest, event, match):
    assert start_match(event, event.game, [ids(NAMES[6:11]), ids(NAMES[:6])], TESTER) == match
    for step, data in [("result", {"winner": 0}), ("margin", {"margin": "even"}), ("rematch", {})]:
        for _ in range(2):
            assert tap(guest, match, step, **data).status_code == 200
    assert list(Match.objects.values_list("status", flat=True)) == ["finished", "playing"]
    assert Change.objects.count() == 4


def test_a_late_copy_of_the_result_keeps_the_margin(guest, match):
    tap(guest, match, "result", winner=0)
    tap(guest, match, "margin", margin="even")
    tap(guest, match, "result", winner=0)
    assert load_document(match.pk).margin == "even"


def test_a_second_phone_that_disagrees_sees_the_first_and_may_correct_it(guest, event, match):
    tap(guest, match, "result", winner=0)
    other = join(event, "Moth")
    page = tap(other, match, "result", winner=1).text
    assert "Blue won" in page
    assert "Correct it to mine" in page
    assert load_document(match.pk).ranks == (1, 2)
    tap(other, match, "result", place=[2, 1], correct="yes")
    assert load_document(match.pk).ranks == (2, 1)
    assert Match.objects.count() == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("high_wins", "data", "ranks"),
    [
        (True, {"winner": "draw"}, (1, 1)),
        (True, {"score": [3, 10]}, (2, 1)),
        (True, {"score": [4, 4]}, (1, 1)),
        (True, {"score": [9, 1], "winner": 1}, (2, 1)),
        (False, {"score": [-8, -7]}, (1, 2)),
        (True, {"place": ["", 1]}, (2, 1)),
    ],
)
def test_scores_decide_only_where_no_winner_is_named(guest, match, high_wins, data, ranks):
    change_game(match.game, high_score_wins=high_wins)
    tap(guest, match, "result", **data)
    assert load_document(match.pk).ranks == ranks


@pytest.mark.parametrize("score", ["nan", "inf", "1e999", "ten"])
def test_a_score_must_be_finite(guest, match, score):
    reply = tap(guest, match, "result", score=[score, 1])
    assert (reply.status_code, "is not a number" in reply.text) == (422, True)
    assert load_document(match.pk).status == "playing"


def sent_by(page, action):
    """What the page's form with that address holds."""
    form = re.search(rf'<form[^>]*action="[^"]*/{action}/[^>]*>.*?</form>', page.text, re.DOTALL)
    return FormReader(form[0]).values


def result_of(match):
    stored = load_document(match.pk)
    return stored.ranks, stored.scores


@pytest.mark.parametrize("place", [["", ""], [1, 2]])
def test_a_correction_with_emptied_scores_removes_them(guest, match, place):
    tap(guest, match, "result", score=["1,250", "900"])
    assert result_of(match) == ((1, 2), (1250, 900))
    tap(guest, match, "result", correct="yes", place=place, score=["", ""])
    assert result_of(match) == ((1, 2), None)


@pytest.mark.parametrize(
    ("scores", "winner", "answer", "result"),
    [
        ([4, 4], 1, None, ((2, 1), (4, 4))),
        ([10, 7], 1, "swapped", ((2, 1), (7, 10))),
        ([10, 7], 1, "right", ((2, 1), (10, 7))),
        ([10, 7], "draw", "wrong", ((1, 1), None)),
    ],
)
def test_another_winner_keeps_scores_that_fit_and_else_asks(
    guest, match, scores, winner, answer, result
):
    tap(guest, match, "result", score=scores)
    mine = sent_by(tap(guest, match, "result", winner=winner), "result")
    page = tap(guest, match, "result", correct="yes", **mine)
    if answer:
        assert result_of(match) == ((1, 2), (10, 7))
        tap(guest, match, "result", scores_are=answer, **sent_by(page, "result"))
    assert result_of(match) == result


def test_a_correction_that_only_names_the_winner_asks_about_the_scores(guest, match):
    tap(guest, match, "result", score=[10, 7])
    assert "do not fit" in tap(guest, match, "result", correct="", winner=1).text
    assert result_of(match) == ((1, 2), (10, 7))


def test_a_decimal_score_comes_through_a_german_disagreement_unchanged(guest, match):
    guest.cookies[settings.LANGUAGE_COOKIE_NAME] = "de"
    tap(guest, match, "result", winner=0)
    mine = sent_by(tap(guest, match, "result", score=["1,125", "1.250"]), "result")
    tap(guest, match, "result", correct="yes", **mine)
    assert result_of(match) == ((2, 1), (1.125, 1250))


def test_the_star_is_saved_with_the_scoreboard_and_only_if_it_was_changed(guest, match):
    def best():
        return [seat.player for team in load_document(match.pk).seats for seat in team if seat.best]

    tap(guest, match, "result", winner=0)
    url, (fox, moth) = f"/events/{match.event.slug}/matches/{match.pk}/details/", ids("Fox Moth")
    opened_early = guest.get(url)
    assert not FormReader(opened_early.text).buttons.keys() & {"best"}
    for chosen in (fox, moth):
        submit(guest, url, best=chosen)
        assert best() == [chosen]
    submit(guest, opened_early, **{f"{fox}-score": "1,250"})
    assert (best(), load_document(match.pk).seats[0][0].score) == ([moth], 1250)
    submit(guest, url, best="")
    assert best() == []


def test_undo_lets_a_started_match_play_on_and_deletes_an_entered_one(guest, event, match):
    entered = play(event.game, "Fox", "Moth", event=event)
    tap(guest, match, "result", winner=0)
    for each in (match, match, entered, entered):
        assert tap(guest, each, "undo").status_code == 200
    assert list(Match.objects.values_list("pk", "status")) == [(match.pk, "playing")]
    assert not Rating.objects.exists()


def test_an_old_result_is_for_organisers_to_change(guest, organiser, match):
    tap(guest, match, "result", winner=0)
    Match.objects.update(reported_at=timezone.now() - timedelta(hours=1))
    assert tap(guest, match, "undo").status_code == 403
    assert tap(guest, match, "result", winner=1, correct="yes").status_code == 403
    assert tap(organiser, match, "undo").status_code == 200


def test_a_guest_cannot_reach_another_events_match_through_their_own(game, match):
    other = party(game, ["Mole"], "Elsewhere")
    reply = join(other).post(f"/events/{other.slug}/matches/{match.pk}/result/", {"winner": 0})
    assert reply.status_code == 404


def test_an_abandoned_match_is_not_rated(guest, match):
    assert "Abandoned" in tap(guest, match, "abandon").text
    assert not Rating.objects.exists()


def test_nobody_is_in_two_running_matches(event, match):
    with pytest.raises(Refusal, match="Fox is in a running match"):
        start_match(event, add_game("Chess"), [ids("Fox"), ids("Mole")], TESTER)


def test_make_teams_first_offers_to_end_a_forgotten_match_then_asks_for_levels(guest, event, match):
    assert "A match has no result yet" in guest.get(f"/events/{event.slug}/prepare/").text
    url = f"/events/{event.slug}/matches/{match.pk}/abandon/?then=teams"
    assert "How good are they at Arena?" in guest.post(url, follow=True).text


def test_make_teams_points_to_a_match_forgotten_at_another_event(game, match):
    later = party(game, ["Fox", "Mole", "Dodo"], "Spring LAN")
    page = join(later).get(f"/events/{later.slug}/prepare/").text
    assert 'abandon it. <a href="/events/winter-lan/">' in page


def test_skipping_lasts_one_game(guest, event):
    set_attendance(event, Player.objects.filter(name="Wasp"), "skipping")
    match = start_match(event, event.game, [ids("Fox"), ids("Moth")], TESTER)
    assert event.attendance.get(player__name="Wasp").status == "skipping"
    tap(guest, match, "result", winner=0)
    assert event.attendance.get(player__name="Wasp").status == "here"


def test_a_clock_that_jumps_back_keeps_the_order_of_play(guest, event, match, monkeypatch):
    tap(guest, match, "result", winner=0)
    earlier = timezone.now() - timedelta(days=400)
    monkeypatch.setattr(timezone, "now", lambda: earlier)
    tap(guest, match, "rematch")
    first, second = Match.objects.all()
    assert first == match
    assert "Orange won" in tap(guest, second, "result", winner=1).text


@pytest.mark.slow
@pytest.mark.parametrize(("step", "data"), [("undo", {}), ("margin", {"margin": "one-sided"})])
def test_a_phone_that_is_behind_cannot_change_a_result_it_never_showed(guest, match, step, data):
    page = tap(guest, match, "result", winner=0).text
    shown = re.findall(r'name="seen" value="(\d)"', page)[:2]
    tap(guest, match, "result", winner=1, correct="yes")

    assert "Someone has changed this result" in tap(guest, match, step, seen=shown, **data).text
    stored = load_document(match.pk)
    assert (stored.ranks, stored.margin) == ((2, 1), "")
    assert tap(guest, match, step, seen=[2, 1], **data).status_code == 200


def test_a_wrong_result_can_be_corrected_on_its_page_once_the_next_match_runs(guest, client, match):
    tap(guest, match, "result", winner=0)
    tap(guest, match, "rematch")
    assert "Correct this result" in guest.get(match.get_absolute_url()).text
    assert "Correct this result" not in client.get(match.get_absolute_url()).text
    tap(guest, match, "result", place=["", 1], score=["", ""], correct="yes")
    assert load_document(match.pk).ranks == (2, 1)

    Match.objects.filter(pk=match.pk).update(reported_at=timezone.now() - timedelta(hours=1))
    assert "Correct this result" not in guest.get(match.get_absolute_url()).text


def test_a_free_for_all_is_shown_in_finishing_order(guest, event):
    match = play(event.game, "Fox", "Moth", "Pike", ranks=[3, 1, 2], event=event)
    page = guest.get(match.get_absolute_url()).text
    assert re.findall(r'class="side-name">\s*<a .*?<bdi>(\w+)', page) == ["Moth", "Pike", "Fox"]
