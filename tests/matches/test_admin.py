from datetime import UTC, datetime

import pytest

from league.core import limits
from league.games.actions import add_game, change_game
from league.matches.actions.starting import start_match
from league.matches.actions.writer import amend_match
from league.models import Change, League, Match, Pulse
from league.models.documents import load_document
from league.models.matches import UNDATED
from league.party.actions.events import open_event
from ratings.models import Rating
from tests.admin_forms import act_on, page_of, submit
from tests.factories import TESTER, at, ids, play
from tests.replayed import assert_ratings_are_fresh


@pytest.fixture
def match(game):
    """The oldest of three."""
    first = play(game, "Fox Moth", "Pike Wren", played_at=at(0), scores=(10, 7.5), note="a\nb")
    play(game, "Fox", "Pike", played_at=at(1))
    play(game, "Lynx", "Wren", played_at=at(2))
    return first


def test_a_correction_is_previewed_and_then_logged(organiser, match):
    before = load_document(match.pk)
    preview = submit(organiser, page_of(match), rank_0=2, rank_1=1, scores_are="right")
    assert load_document(match.pk) == before
    assert "Pike, Wren (7.5) beat Fox, Moth (10)" in preview.text
    assert "Lynx" in preview.text  # was not in it, and met Wren later

    version = Pulse.read()
    submit(organiser, preview, "confirmed")
    assert load_document(match.pk).ranks == (2, 1)
    assert str(Change.objects.first()) == f"Match {match.pk}: corrected (host)"
    assert Pulse.read() != version
    assert_ratings_are_fresh()


@pytest.mark.parametrize(
    ("answer", "scores"), [("swapped", (7.5, 10)), ("right", (10, 7.5)), ("wrong", None)]
)
def test_a_winner_with_the_lower_score_is_asked_about_once(organiser, match, answer, scores):
    asked = submit(organiser, page_of(match), rank_0=2, rank_1=1)
    assert "10 : 7.5 do not fit" in asked.text
    assert 'name="confirmed"' not in asked.text
    submit(organiser, submit(organiser, asked, scores_are=answer), "confirmed")
    assert (load_document(match.pk).ranks, load_document(match.pk).scores) == ((2, 1), scores)
    assert 'name="confirmed"' in submit(organiser, page_of(match), note="later").text


def test_a_new_match_is_asked_about_too(organiser, game):
    ids("Fox Moth")
    typed = {"players_0": "Fox", "players_1": "Moth", "score_0": "900", "score_1": "1,250"}
    asked = submit(organiser, "/admin/league/match/add/", **typed)
    assert not Match.objects.exists()
    submit(organiser, asked, scores_are="swapped")
    assert load_document(Match.objects.get().pk).scores == (1250, 900)


def test_emptied_scores_are_removed(organiser, api, game, match):
    submit(organiser, submit(organiser, page_of(match), score_0="", score_1=""), "confirmed")
    assert load_document(match.pk).scores is None
    for nothing in (None, []):
        amend_match(match.pk, TESTER, scores=(3, 1))
        assert api.patch(f"/api/v1/matches/{match.pk}/", {"scores": nothing}).data["scores"] is None


def test_what_changed_after_the_preview_is_previewed_again(organiser, match):
    preview = submit(organiser, page_of(match), rank_0=2, rank_1=1, scores_are="right")
    assert "Not saved yet" in submit(organiser, preview, "confirmed", note="other").text
    amend_match(match.pk, TESTER, margin="even")
    assert "Not saved yet" in submit(organiser, preview, "confirmed").text
    assert load_document(match.pk).ranks == (1, 2)


@pytest.mark.parametrize(
    "played_at",
    [
        UNDATED,
        datetime(2025, 10, 26, 1, 30, 5, 123456, UTC),
        datetime(2025, 10, 26, 0, 30, 0, 1, UTC),
    ],
)
def test_an_untouched_form_changes_nothing_even_as_the_clocks_go_back(organiser, game, played_at):
    League.objects.create(time_zone="Europe/Warsaw")
    teams = ["Smith, J", "<b>x"], ["李"], ["Żółć"]
    match = play(game, *teams, ranks=(0, 5, 5), sides=("A", "", "C"), played_at=played_at)
    assert "Nothing has been changed" in submit(organiser, page_of(match)).text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"players_1": "fox"}, "Fox is on both sides"),
        ({"players_1": ""}, "at least two sides"),
        ({"players_1": "Nobody"}, "no player called Nobody"),
        ({"rank_1": ""}, "for every side"),
        ({"rank_0": "", "rank_1": ""}, "needs a rank"),
        ({"rank_0": "9" * 30}, "A rank must be"),
        ({"score_0": "nan"}, "is not a number"),
        ({"name_0": "x" * 61}, "at most 60"),
        ({"played_at": "2999-01-01T10:00"}, "in the future"),
        ({"played_at": "0001-01-01T00:00"}, "too long ago"),
        ({"played_at": "2025-02-30T00:00"}, "Give a date"),
        ({"status": "playing"}, "is over"),
        ({"win_probability": "2"}, "between 0 and 1"),
        ({"rank_1": "1"}, "cannot end in a draw"),
    ],
)
def test_a_refusal_names_its_cause_and_keeps_the_form(organiser, game, match, typed, cause):
    change_game(game, allow_draws=False)
    page = submit(organiser, page_of(match), note="typed with care", **typed)
    assert cause in page.text
    assert "typed with care" in page.text
    assert 'name="confirmed"' not in page.text


def test_a_match_is_added_once_with_a_third_side(organiser, match):
    form = submit(organiser, "/admin/league/match/add/", "add_side", players_0="Fox")
    for _ in range(2):
        submit(organiser, form, players_1="Moth", players_2="pike\n\nWREN", rank_2=3)
    assert Match.objects.count() == 4
    teams = load_document(Match.objects.last().pk).teams
    assert [list(team) for team in teams] == [ids("Fox"), ids("Moth"), ids("Pike Wren")]


def test_a_running_match_can_be_given_its_result(organiser, game, event):
    match = start_match(event, game, [ids("Fox"), ids("Moth")], TESTER)
    preview = submit(organiser, page_of(match), status="finished", rank_0=1, rank_1=2)
    submit(organiser, preview, "confirmed")
    assert load_document(match.pk).reported_at
    assert Rating.objects.count() == 2


@pytest.mark.slow
def test_matches_are_voided_and_restored_together(organiser, match):
    matches = list(Match.objects.all())
    submit(organiser, act_on(organiser, "match", "void_matches", matches), "confirmed")
    assert not Rating.objects.exists()
    submit(organiser, act_on(organiser, "match", "restore_matches", matches), "confirmed")
    assert Rating.objects.count() == 5
    assert_ratings_are_fresh()


def test_matches_move_to_an_event_and_a_game(organiser, match):
    for field, place in (("event", open_event("Spring")), ("game", add_game("Other"))):
        question = act_on(organiser, "match", f"move_to_{field}", [match])
        submit(organiser, submit(organiser, question, **{field: place.pk}), "confirmed")
        assert list(place.matches.all()) == [match]
    assert_ratings_are_fresh()


def test_one_refused_match_stops_the_whole_move(organiser, match):
    duel = add_game("Chess", "duel")
    question = act_on(organiser, "match", "move_to_game", Match.objects.all())
    page = submit(organiser, question, game=duel.pk)
    assert f"Match {match.pk}: A team in Chess has at most 1" in page.text
    assert not duel.matches.exists()


def test_too_many_at_once_are_refused(organiser, match, monkeypatch):
    monkeypatch.setattr(limits, "PAGE_SIZE", 2)
    page = act_on(organiser, "match", "void_matches", [match], select_across=1)
    assert "at most 2 matches" in page.text


def test_a_deletion_is_reverted_even_after_its_event_has_gone(organiser, game, event):
    match = play(game, "Fox", "Moth", event=event)
    submit(organiser, page_of(match, "delete"), "confirmed")
    assert not Match.objects.exists()
    submit(organiser, page_of(event, "delete"), "post")

    assert f"Match {match.pk}: deleted" in organiser.get(page_of(match), follow=True).text
    deletion = page_of(Change.objects.first())
    submit(organiser, deletion, "confirmed")
    assert Match.objects.get().pk == match.pk
    assert "already as it was" in organiser.get(deletion).text
    assert_ratings_are_fresh()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("query", "count"),
    [("q=FOX", 2), ("q=fox, wren", 1), ("q=lynx wre", 1), ("q=nobody", 0), ("q=,", 3)],
)
def test_search(organiser, match, query, count):
    assert organiser.get(f"/admin/league/match/?{query}").context["cl"].result_count == count


def test_a_players_own_matches(organiser, match):
    page = organiser.get(f"/admin/league/match/?player={ids('Moth')[0]}")
    assert list(page.context["cl"].result_list) == [match]
