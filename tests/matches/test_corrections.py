"""Whatever the history and the change: the preview is right, and the revert restores all."""

from dataclasses import replace

import pytest
from django.db import transaction
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from league.games.actions import add_game, set_levels
from league.matches.actions.corrections import apply_edits, plan_revert, void
from league.matches.queries.previews import preview_edits, preview_merge
from league.models import Change, Match
from league.models.documents import load_document, load_documents
from league.players.actions.merging import merge_players
from league.roster.actions import find_or_add_players
from ratings.engine.divisions import shown
from ratings.engine.registry import SYSTEMS
from ratings.models import Rating, RatingSnapshot
from ratings.replay import catch_up
from tests.factories import NAMES, TESTER, at, document, play
from tests.replayed import assert_ratings_are_fresh, rounded


@st.composite
def matches(draw):
    names = draw(st.permutations(NAMES[:6]))
    cuts = sorted(draw(st.sets(st.integers(1, 6), min_size=2, max_size=3)))
    teams = [names[start:end] for start, end in zip([0, *cuts], cuts, strict=False)]
    return teams, {
        "ranks": [draw(st.integers(1, 3)) for _ in teams],
        "played_at": at(draw(st.integers(0, 5))),
        "margin": draw(st.sampled_from(["", "even", "clear", "one-sided"])),
    }


histories = st.lists(matches(), min_size=1, max_size=6)


def all_ratings():
    catch_up()
    tables = (
        model.objects.values_list(*[field.name for field in model._meta.fields[1:]])
        for model in (Rating, RatingSnapshot)
    )
    return [set(map(rounded, table)) for table in tables]


def shown_ratings():
    catch_up()
    rows = Rating.objects.all()
    return {(row.game_id, row.player_id): (shown(row.rating), row.division) for row in rows}


def as_previewed(previews):
    ratings = shown_ratings()
    for preview in previews:
        for change in preview.changes:
            ratings[preview.game.pk, change.player.pk] = change.after, change.division_after
    return {key: value for key, value in ratings.items() if value[0] is not None}


@pytest.mark.slow
@pytest.mark.django_db
@pytest.mark.parametrize("system", SYSTEMS)
@settings(max_examples=8)
@given(histories, matches(), st.data())
def test_a_change_and_its_revert_restore_every_rating(system, history, other, data):
    with transaction.atomic():
        game = add_game("Arena", rating_system=system, placement_matches=1)
        played = [play(game, *teams, **details).pk for teams, details in history]
        match_id = data.draw(st.sampled_from(played))
        old = load_document(match_id)
        edits = {
            "rewritten": document(game, *other[0], **other[1]),
            "deleted": None,
            "voided": void(old),
            "moved": replace(old, game_id=add_game("Other").pk),
            "backdated": replace(old, played_at=at(-1)),
        }
        ratings, documents = all_ratings(), load_documents(Match.objects.all())
        verb = data.draw(st.sampled_from(list(edits)))
        assume(edits[verb] != old)

        expected = as_previewed(preview_edits({match_id: edits[verb]}))
        apply_edits({match_id: edits[verb]}, TESTER, verb)
        assert shown_ratings() == expected

        apply_edits(plan_revert(Change.objects.first()), TESTER, "reverted")
        assert load_documents(Match.objects.all()) == documents
        assert all_ratings() == ratings
        transaction.set_rollback(True)


@pytest.mark.slow
@pytest.mark.django_db
@settings(max_examples=12)
@given(st.sampled_from(list(SYSTEMS)), histories, st.sampled_from([None, 1, 5]), st.data())
def test_a_merge_gives_the_ratings_that_it_previewed(system, history, level, data):
    with transaction.atomic():
        game = add_game("Arena", rating_system=system, placement_matches=1)
        fox, foxx = find_or_add_players(["Fox", "Foxx"])
        set_levels(game, {fox: level, foxx: 4})
        for teams, details in history:
            spelling = data.draw(st.sampled_from(["Fox", "Foxx"]))
            play(game, *([name.replace("Fox", spelling) for name in t] for t in teams), **details)
        expected = as_previewed(preview_merge(foxx, fox))
        merge_players(foxx, fox)
        assert shown_ratings() == expected
        assert_ratings_are_fresh()
        transaction.set_rollback(True)


def test_reverting_a_new_match_deletes_it_and_that_reverts_too(game):
    play(game, "Fox", "Moth")
    for count in (0, 1):
        apply_edits(plan_revert(Change.objects.first()), TESTER, "reverted")
        assert Match.objects.count() == count
