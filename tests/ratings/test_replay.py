"""Whatever the route of an edit, ratings equal a replay from nothing."""

import random
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from unittest.mock import Mock

import pytest
from django.db import connection, transaction
from django.db.models import F
from django.utils import timezone

from league.games.actions import add_game, change_game, set_levels
from league.matches.actions.writer import (
    amend_match,
    delete_match,
    record_match,
    store_checked_matches,
)
from league.models import Game, Match, Player, Season, Seat, Side, StartingLevel
from league.models.matches import UNDATED
from league.party.actions.setup import name_league
from league.site.database import resume_ratings
from ratings import compute, current, inputs, marks, replay
from ratings.current import forecast_now
from ratings.engine.state import RatingState
from ratings.marks import due_progress
from ratings.models import Checkpoint, Progress, PublishedState, Rating, RatingSnapshot
from tests.factories import NAMES, TESTER, at, document, ids, play
from tests.replayed import assert_ratings_are_fresh


def fill(game, count, seed=0):
    rng = random.Random(seed)
    matches = []
    for number in range(count):
        some = rng.sample(NAMES[:8], 5)
        scores = [rng.randint(5, 9), rng.randint(0, 4)]
        time = at(number // 2 * 600)  # in pairs, so that the order of entry matters too
        matches.append(document(game, some[:2], some[2:], scores=scores, played_at=time))
    store_checked_matches(matches)
    replay.catch_up()
    return list(game.matches.all())


def saved(row, **values):
    for field, value in values.items():
        setattr(row, field, value)
    row.save()


def build_by_hand(match):
    new = Match.objects.create(game=match.game, played_at=match.played_at)
    for position, player in enumerate(ids("Fox Mole")):
        replay.catch_up()  # a match may be replayed before it has its sides
        side = Side.objects.create(match=new, position=position, rank=2 - position)
        Seat.objects.create(side=side, player_id=player)


def reverse_in_bulk(match):
    sides = list(match.sides.all())
    sides[0].rank = 3
    Side.objects.bulk_update(sides, ["rank"])


def add_then_remove_season(match, remove):
    season = Season.objects.create(name="Spring", first_day=date(2025, 3, 3), pull=0.5)
    replay.catch_up()
    remove(season)


EDITS = {
    "amend": lambda m: amend_match(m.pk, TESTER, ranks=[2, 1]),
    "delete action": lambda m: delete_match(m.pk, TESTER),
    "backdate": lambda m: saved(m, played_at=at(-5)),
    "postdate": lambda m: saved(m, played_at=at(10**5)),
    "undate": lambda m: saved(m, played_at=UNDATED),
    "move to another game": lambda m: saved(m, game=add_game("Other")),
    "make a friendly": lambda m: saved(m, rated=False),
    "abandon": lambda m: saved(m, status="abandoned"),
    "margin": lambda m: saved(m, margin="one-sided"),
    "delete": lambda m: m.delete(),
    "delete queryset": lambda m: Match.objects.filter(pk__gte=m.pk).delete(),
    "delete all": lambda m: Match.objects.all().delete(),
    "update": lambda m: Match.objects.filter(pk=m.pk).update(game=add_game("Other")),
    "save side": lambda m: saved(m.sides.first(), rank=2),
    "update sides": lambda m: m.sides.update(rank=3 - F("rank")),
    "bulk update sides": reverse_in_bulk,
    "delete side": lambda m: m.sides.first().delete(),
    "save seat": lambda m: saved(m.seats.first(), player_id=ids("Mole")[0]),
    "delete seat": lambda m: m.seats.first().delete(),
    "bulk create seat": lambda m: Seat.objects.bulk_create(
        [Seat(match=m, side=m.sides.first(), player_id=ids("Mole")[0])]
    ),
    "build by hand": build_by_hand,
    "level": lambda m: set_levels(m.game, {m.seats.first().player: 5}),
    "levels in bulk": lambda m: StartingLevel.objects.bulk_create(
        [StartingLevel(game=m.game, player=m.seats.last().player, level=1)], ignore_conflicts=True
    ),
    "system": lambda m: change_game(m.game, rating_system="mmr"),
    "passes": lambda m: change_game(m.game, rating_system="elo", rating_settings={"passes": 3}),
    "low score": lambda m: Game.objects.update(high_score_wins=False),
    "divisions": lambda m: change_game(m.game, division_floors=[990, 995, 1005, 1010]),
    "season": lambda m: add_then_remove_season(m, lambda season: None),
    "season removed": lambda m: add_then_remove_season(m, lambda season: season.delete()),
    "time zone": lambda m: add_then_remove_season(m, lambda _: name_league("L", "Pacific/Apia")),
}


@pytest.mark.slow
@pytest.mark.parametrize("index", [3, 19])
@pytest.mark.parametrize("edit", EDITS)
def test_any_edit_equals_a_replay_from_nothing(game, edit, index):
    EDITS[edit](fill(game, 20)[index])
    assert_ratings_are_fresh()
    play(game, "Fox", "Moth")
    assert_ratings_are_fresh()


@pytest.fixture
def steps(monkeypatch):
    """Every result that a rating state is given."""
    seen, apply = [], RatingState.apply
    monkeypatch.setattr(RatingState, "apply", lambda self, r: seen.append(r) or apply(self, r))
    return seen


@pytest.mark.slow
def test_a_new_result_and_its_margin_cost_one_step_each(game, steps):
    fill(game, 200)
    steps.clear()
    match = play(game, "Fox", "Moth")
    amend_match(match.pk, TESTER, margin="even")
    replay.catch_up()
    assert len(steps) == 2
    assert Checkpoint.objects.count() <= 2 * len(compute.CHECKPOINT_STRIDES)


def test_a_newcomers_level_replays_nothing_and_changes_the_forecast(game, steps):
    fill(game, 20)
    teams = [ids("Mole"), ids("Fox")]
    before = forecast_now(game, teams)[0]
    steps.clear()
    set_levels(game, {Player.objects.get(name="Mole"): 5})
    assert forecast_now(game, teams)[0] > before
    assert steps == []


def test_a_lock_that_cannot_be_opened_is_a_failure_with_its_cause(game, monkeypatch):
    play(game, "Fox", "Moth").delete()
    monkeypatch.setattr(replay, "exclusive", Mock(side_effect=PermissionError("not yours")))
    with pytest.raises(PermissionError):
        replay.refresh(game.pk)
    assert "not yours" in Progress.objects.get().failure
    assert not due_progress().exists()


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(compute, "BATCH_SIZE", 20)  # four matches
    monkeypatch.setattr(replay, "SHORT_REPLAY", 4)


def at_step(monkeypatch, number, write):
    """Another writer acts while a replay computes that step."""
    steps, apply = [], RatingState.apply

    def counting(self, result):
        steps.append(result)
        if len(steps) == number:
            write()
        return apply(self, result)

    monkeypatch.setattr(RatingState, "apply", counting)
    return steps


@pytest.mark.parametrize("deleted", [1, 5, 9, 13])
@pytest.mark.parametrize("step", [1, 6, 12])
def test_an_edit_during_a_long_replay_is_taken_in(game, small_batches, monkeypatch, step, deleted):
    matches = fill(game, 14)
    matches[0].delete()
    at_step(monkeypatch, step, matches[deleted].delete)
    assert_ratings_are_fresh()


def test_a_new_result_does_not_restart_a_long_replay(game, small_batches, monkeypatch):
    fill(game, 20)[0].delete()
    steps = at_step(monkeypatch, 10, lambda: record_match(document(game, "Fox", "Moth"), TESTER))
    replay.catch_up()
    assert len(steps) == 20
    assert_ratings_are_fresh()


def upgrade(monkeypatch):
    monkeypatch.setattr(inputs, "ENGINE_VERSION", "next")
    resume_ratings()


LONG_WORK = {
    "correction": lambda game, _: amend_match(game.matches.first().pk, TESTER, ranks=[2, 1]),
    "season": lambda *_: Season.objects.create(name="Later", first_day=date(2040, 1, 1)),
    "system": lambda game, _: change_game(game, rating_system="mmr"),
    "upgrade": lambda _, monkeypatch: upgrade(monkeypatch),
}


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("work", LONG_WORK)
def test_the_last_good_answer_stands_all_through_a_long_replay(
    game, small_batches, client, organiser, monkeypatch, work
):
    def answers():
        current._published_state.cache_clear()
        chance = forecast_now(game, [ids("Fox"), ids("Moth")])[0]
        return round(chance, 4), list(Rating.objects.values())

    def says_so():
        pages = client.get("/games/arena/"), organiser.get("/admin/")
        header = client.get("/api/v1/games/arena/standings/").get("Ratings-Behind")
        return {*("are being updated" in page.text for page in pages), header == "arena"}

    fill(game, 14)
    before, seen = answers(), []
    LONG_WORK[work](game, monkeypatch)
    assert (answers(), says_so()) == (before, {True})
    at_step(monkeypatch, 14, lambda: seen.append(answers()))
    replay.replay_due()
    assert (seen, says_so()) == ([before], {False})
    assert_ratings_are_fresh()


@pytest.mark.parametrize(
    "settings", [{"rating_system": "elo", "hide_ratings": True}, {"rating_system": "mmr"}]
)
def test_a_state_that_a_new_engine_cannot_read_gives_way_to_the_ratings(game, settings):
    change_game(game, placement_matches=1, **settings)
    fill(game, 14)
    teams = [ids("Fox"), ids("Moth")]
    before = forecast_now(game, teams)
    PublishedState.objects.update(state=b"older", state_version=0)
    Progress.objects.update(revision=marks.new_revision())
    assert forecast_now(game, teams) == pytest.approx(before) != [0.5, 0.5]


def test_a_new_engine_replays_everything_at_the_next_start(game, steps, monkeypatch):
    fill(game, 10)
    steps.clear()
    resume_ratings()
    assert steps == []
    upgrade(monkeypatch)
    assert len(steps) == 10


@pytest.mark.django_db(transaction=True)
class TestOnCommit:
    def test_saving_is_enough(self):
        record_match(document(add_game("Arena"), "Fox", "Moth"), TESTER)
        fox, moth = Rating.objects.order_by("player__name")
        assert fox.rating > 1000 > moth.rating

    def test_many_saves_in_one_transaction_replay_once(self, steps):
        game = add_game("Arena")
        with transaction.atomic():
            for minute in range(10, 0, -1):
                record_match(document(game, "Fox", "Moth", played_at=at(minute)), TESTER)
        assert len(steps) == 10

    def test_a_failed_replay_keeps_the_result_backs_off_and_tells_the_organiser(
        self, client, organiser, monkeypatch, caplog
    ):
        game = add_game("Arena")
        with monkeypatch.context() as patch:
            patch.setattr(RatingState, "apply", lambda *_: 1 / 0)
            record_match(document(game, "Fox", "Moth"), TESTER)
        assert len(caplog.records) == 1  # not once for each row that the action wrote
        replay.replay_due()
        assert (Match.objects.count(), RatingSnapshot.objects.count()) == (1, 0)
        assert "ZeroDivisionError" in organiser.get("/admin/").text
        assert "ZeroDivisionError" not in client.get("/games/arena/").text
        Progress.objects.update(due_at=timezone.now())
        replay.replay_due()
        assert len(client.get("/api/v1/games/arena/standings/").json()["results"]) == 2

    def test_simultaneous_results_are_all_rated(self):
        game = add_game("Arena")
        matches = [
            document(game, NAMES[n % 5], NAMES[5 + n % 3], played_at=at(-n)) for n in range(24)
        ]

        def record(match):
            record_match(match, TESTER)
            connection.close()

        with ThreadPoolExecutor(6) as pool:
            list(pool.map(record, matches))
        assert not Progress.objects.get().stale
        assert RatingSnapshot.objects.count() == 48
        assert_ratings_are_fresh()
