"""Changing many matches at once: in the queries that a few take, and with all that follows."""

import re
from dataclasses import replace

import pytest

from league.core.actions import action
from league.core.refusal import Refusal
from league.games.actions import add_game
from league.matches.actions.confirming import confirm_overdue
from league.matches.actions.corrections import apply_edits, plan_edits, void
from league.matches.actions.writer import amend_match
from league.matches.queries.changes import versions_of
from league.models import Change, Match
from league.models.documents import load_document
from league.models.picking import BenchRound
from league.models.webhooks import EVENTS, Delivery, Webhook
from league.party.actions.events import check_in_by_name
from ratings.models import Checkpoint
from ratings.replay import catch_up
from tests.admin_forms import act_on
from tests.counting import assert_same_count, counted, names
from tests.factories import TESTER, at, play
from tests.replayed import assert_ratings_are_fresh
from tests.tournaments import cups


@pytest.fixture
def webhook(db):
    return Webhook.objects.create(url="http://127.0.0.1:9/", events=list(EVENTS))


@pytest.mark.parametrize(
    ("chosen", "status", "news"),
    [
        ("void_matches", "finished", "match.corrected"),
        ("void_matches", "playing", None),
        ("restore_matches", "abandoned", "match.finished"),
        ("confirm_matches", "waiting", "match.finished"),
        ("move_to_event", "finished", "match.corrected"),
        ("move_to_game", "finished", "match.corrected"),
        ("move_to_game", "playing", None),
        ("delete_selected", "finished", "match.corrected"),
    ],
)
def test_a_bulk_correction_logs_announces_and_rates_each_match(
    organiser, game, event, webhook, chosen, status, news
):
    target = {"event": event.pk, "game": add_game("Other").pk}

    def count_at(size):
        matches = [play(game, name, f"{name}b", status=status) for name in names(size)]
        before = {match.pk: load_document(match.pk) for match in matches}
        preview = act_on(organiser, "match", chosen, matches, **target).text
        assert f"Confirm for {size} matches" in preview
        [digest] = re.findall(r'name="confirmed" value="(\w+)"', preview)
        form = {"action": chosen, "_selected_action": list(before), "confirmed": digest, **target}
        for model in Change, Delivery:
            model.objects.all().delete()
        queries = counted(organiser.post, "/admin/league/match/", form)
        assert {change.match_id: versions_of(change) for change in Change.objects.all()} == {
            pk: (old, load_document(pk)) for pk, old in before.items()
        }
        sent = [(each.type, each.data["id"]) for each in Delivery.objects.order_by("id")]
        assert sent == [(news, pk) for pk in before if news]
        catch_up()
        assert_ratings_are_fresh()
        return queries

    assert_same_count(count_at)


def test_a_change_just_before_the_lock_is_not_overwritten(organiser, game, monkeypatch):
    match = play(game, "Fox", "Moth")
    preview = act_on(organiser, "match", "void_matches", [match]).text
    [digest] = re.findall(r'name="confirmed" value="(\w+)"', preview)

    def overtaken():
        amend_match(match.pk, TESTER, note="Late")
        return action()

    monkeypatch.setattr("league.matches.admin.previews.action", overtaken)
    form = {"action": "void_matches", "_selected_action": match.pk, "confirmed": digest}
    assert "Not saved yet" in organiser.post("/admin/league/match/", form).text
    assert Match.objects.values_list("status", "note").get() == ("finished", "Late")


def test_a_bulk_correction_keeps_the_checkpoints_before_it(game):
    matches = [play(game, "Fox", "Moth", played_at=at(minute)).pk for minute in range(11)]
    apply_edits(plan_edits(Match.objects.filter(pk__in=matches[8:]), void), TESTER, "voided")
    assert [each.position for each in Checkpoint.objects.all()] == [8]


def test_a_tournament_follows_a_bulk_correction(event):
    tournament = cups.begin(event, players=8)
    cups.play_out(tournament)
    apply_edits(plan_edits(Match.objects.all(), void), TESTER, "voided")
    assert [pairing.round for pairing in cups.called(tournament)] == [1, 1]


def test_one_change_cannot_seat_a_player_in_two_running_matches(game):
    matches = [play(game, "Fox", other).pk for other in ("Moth", "Pike")]
    edits = {pk: replace(load_document(pk), status="playing", ranks=None) for pk in matches}
    with pytest.raises(Refusal, match="Fox is in a running match"):
        apply_edits(edits, TESTER, "reverted")


def test_overdue_results_are_confirmed_together(game):
    def count_at(size):
        for name in names(size):
            play(game, "Fox", name, status="waiting")
        queries = counted(confirm_overdue)
        assert Match.objects.filter(status="finished", ruled=True).count() == size
        return queries

    assert_same_count(count_at)


def test_matches_that_start_together_share_one_round(guest, game, event):
    def count_at(size):
        players = check_in_by_name(event, names(2 * size))
        duels = [f"{a.pk}-{b.pk}" for a, b in zip(players[::2], players[1::2], strict=True)]
        url = f"{event.get_absolute_url()}teams/start/"
        form = {"game": game.pk, "split": duels, "key": "key"}
        queries = counted(guest.post, url, form)
        first, *others = BenchRound.objects.order_by("match")
        assert (len(first.playing), len(first.benched)) == (2 * size, 11)
        assert [each.playing for each in others] == [[]] * (size - 1)
        assert guest.post(url, form).status_code == 302
        assert Match.objects.count() == size
        return queries

    assert_same_count(count_at)
