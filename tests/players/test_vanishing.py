"""A player is merged or deleted while something else still names them."""

import pytest
from django.core.management import CommandError, call_command

from league.core.refusal import Refusal
from league.models import Player
from league.models.rankings import Ranking
from league.players.actions.merging import merge_players
from league.rankings.actions import give_ranking
from league.roster.actions import delete_players, find_or_add_players
from tests.factories import play
from tests.replayed import assert_ratings_are_fresh


@pytest.fixture
def people(db):
    return find_or_add_players(["Foxx", "Fox", "Moth", "Pike"])


@pytest.mark.parametrize("part", ["by", "order", "unknown"])
def test_a_ranking_that_a_merge_overtook_is_refused(game, people, part):
    foxx, fox, moth, pike = people
    stale = {"by": foxx, "order": [[moth], [pike, foxx]], "unknown": [foxx]}
    merge_players(foxx, fox)
    with pytest.raises(Refusal, match="“Foxx” has just been merged or deleted"):
        give_ranking(game, **{"by": moth, "order": [[moth], [pike]], part: stale[part]})
    assert not Ranking.objects.exists()


def test_a_deleted_player_leaves_the_rankings(game, people):
    foxx, fox, moth, pike = people
    give_ranking(game, moth, [[fox], [foxx], [moth, pike]])
    give_ranking(game, pike, [[fox], [moth]], [foxx])
    play(game, "Fox", "Moth")
    delete_players([foxx])
    assert list(Ranking.objects.values_list("order", "unknown")) == [
        ([[fox.pk], [moth.pk, pike.pk]], []),
        ([[fox.pk], [moth.pk]], []),
    ]
    assert_ratings_are_fresh()


def test_doctor_finds_a_dead_id_and_mends_it(game, people):
    foxx, fox, moth, _pike = people
    give_ranking(game, moth, [[fox], [foxx], [moth]])
    Player.objects.filter(pk=foxx.pk).delete()
    with pytest.raises(CommandError, match="names a player who was merged or deleted"):
        call_command("doctor")
    call_command("doctor", rebuild=True)
    assert Ranking.objects.get().order == [[fox.pk], [moth.pk]]
