"""Random mixes of everything that organisers do, each checked against a plain replay."""

import json
from contextlib import suppress

import pytest
from django.db import transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from league.core.refusal import Refusal
from league.files.actions import import_matches, undo_import
from league.files.queries.imports import ImportChoices
from league.games.actions import add_game, change_game, set_levels
from league.matches.actions import play
from league.matches.actions.corrections import apply_edits, plan_revert
from league.matches.actions.starting import start_match
from league.matches.actions.writer import amend_match, delete_match, record_match
from league.models import Change, ImportBatch, Match, Merge
from league.models.matches import UNDATED
from league.players.actions.merging import merge_players
from league.players.actions.unmerging import undo_merge
from league.roster.actions import find_or_add_players
from tests.factories import NAMES, TESTER, at, document, ids
from tests.match_files import read_matches
from tests.replayed import assert_ratings_are_fresh

names = st.sampled_from(NAMES[:8])
games = st.sampled_from([0, 0, 1])
choices = st.integers(0, 1000)
times = st.sampled_from([UNDATED, *(at(days * 1440) for days in (0, 0, 1, 2, 30, 400))])
systems = st.sampled_from(
    [("adaptive", {}), ("elo", {}), ("elo", {"passes": 3}), ("mmr", {}), ("fit", {})]
)


@st.composite
def results(draw):
    players = draw(st.lists(names, min_size=2, max_size=5, unique=True))
    sides = draw(st.integers(2, min(3, len(players))))
    ranks = draw(st.lists(st.integers(1, 3), min_size=sides, max_size=sides))
    return [players[side::sides] for side in range(sides)], ranks


def one_of(rows, choice):
    return rows.order_by("pk")[choice % rows.count()]


def unless_refused(work, *arguments, **options):
    """After a merge two names are one player, so some steps are rightly refused."""
    with suppress(Refusal):
        work(*arguments, **options)


has_matches = precondition(lambda _: Match.objects.exists())


class Organiser(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.start = transaction.savepoint()
        self.games = [add_game("Arena"), add_game("Chess", rating_system="elo")]

    def teardown(self):
        transaction.savepoint_rollback(self.start)

    @rule(game=games, result=results(), time=times, assumed=st.booleans())
    def record(self, game, result, time, assumed):
        teams, ranks = result
        match = document(self.games[game], *teams, ranks=ranks, played_at=time, assumed=assumed)
        unless_refused(record_match, match, TESTER)

    @rule(game=games, result=results(), margin=st.sampled_from(["", "even", "clear", "one-sided"]))
    def start_and_finish(self, game, result, margin):
        with suppress(Refusal):
            match = start_match(None, self.games[game], list(map(ids, result[0])), TESTER)
            play.finish_match(match.pk, result[1], TESTER, margin=margin)

    @has_matches
    @rule(choice=choices, result=results())
    def edit(self, choice, result):
        changes = {"teams": list(map(ids, result[0])), "ranks": result[1], "status": "finished"}
        unless_refused(amend_match, one_of(Match.objects, choice).pk, TESTER, **changes)

    @has_matches
    @rule(choice=choices, game=games, time=times)
    def move(self, choice, game, time):
        match = one_of(Match.objects, choice)
        unless_refused(amend_match, match.pk, TESTER, game_id=self.games[game].pk, played_at=time)

    @has_matches
    @rule(choice=choices, remove=st.sampled_from([play.undo_result, delete_match]))
    def undo(self, choice, remove):
        unless_refused(remove, one_of(Match.objects, choice).pk, TESTER)

    @precondition(lambda _: Change.objects.exists())
    @rule(choice=choices)
    def revert(self, choice):
        with suppress(Refusal):
            apply_edits(plan_revert(one_of(Change.objects, choice)), TESTER, "reverted")

    @rule(one=names, other=names)
    def merge(self, one, other):
        unless_refused(merge_players, *find_or_add_players([one, other]))

    @precondition(lambda _: Merge.objects.exists())
    @rule(choice=choices)
    def undo_a_merge(self, choice):
        unless_refused(undo_merge, one_of(Merge.objects, choice))

    @rule(game=games, lines=st.lists(results(), min_size=1, max_size=10))
    def import_file(self, game, lines):
        log = "\n".join(json.dumps({"teams": teams, "ranks": ranks}) for teams, ranks in lines)
        reading, where = read_matches(log.encode()), ImportChoices(self.games[game].name)
        unless_refused(import_matches, reading, where, "log.jsonl", TESTER)

    @precondition(lambda _: ImportBatch.objects.exists())
    @rule(choice=choices)
    def undo_an_import(self, choice):
        unless_refused(undo_import, one_of(ImportBatch.objects, choice).pk)

    @rule(game=games, name=names, level=st.sampled_from([None, 1, 5]))
    def set_level(self, game, name, level):
        set_levels(self.games[game], {find_or_add_players([name])[0]: level})

    @rule(game=games, system=systems, placement=st.integers(0, 5))
    def change_settings(self, game, system, placement):
        chosen = {"rating_system": system[0], "rating_settings": system[1]}
        change_game(self.games[game], placement_matches=placement, **chosen)

    @invariant()
    def ratings_equal_a_replay(self):
        assert_ratings_are_fresh()


@pytest.mark.slow
@pytest.mark.django_db
def test_any_mix_of_changes_equals_a_plain_replay():
    run_state_machine_as_test(Organiser, settings=settings(max_examples=12, stateful_step_count=25))
