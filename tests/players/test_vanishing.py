"""Something is merged or deleted while something else still names it."""

import pytest
from django.core.management import CommandError, call_command

from league.accounts.actions import issue_personal_links
from league.core.actions import Actor
from league.core.refusal import Refusal
from league.games.actions import change_game, set_levels
from league.matches.actions.play import finish_match
from league.matches.actions.starting import start_match, start_rematch
from league.matches.actions.writer import delete_match
from league.matches.api.routes import Matches
from league.models import Event, Game, Match, Player
from league.models.rankings import Ranking
from league.models.tournaments import Pairing, Team, Tournament
from league.party.actions import events
from league.players.actions.anonymising import anonymise_player
from league.players.actions.merging import merge_players
from league.queues.actions.joining import join_queue
from league.rankings.actions import give_ranking
from league.roster.actions import (
    delete_players,
    find_or_add_players,
    rename_player,
    set_aliases,
    set_discord_id,
)
from league.teams.actions.picking import save_rule
from league.tournaments.actions.people import join_tournament
from league.tournaments.actions.play import start_game
from league.tournaments.actions.setup import create_tournament, rename_team, start_tournament
from league.tournaments.engine.plan import Format, Plan
from league.votes.actions import open_vote
from tests.factories import TESTER, party, play, player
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


def assert_refused(*attempts):
    for attempt in attempts:
        with pytest.raises(Refusal, match="deleted"):
            attempt()


def test_actions_refuse_a_player_who_has_gone(transactional_db, game, event, people):
    foxx, fox, moth, pike = people
    change_game(game, queue_size=4)
    merge_players(foxx, fox)
    assert_refused(
        lambda: events.set_attendance(event, [foxx], "here"),
        lambda: set_levels(game, {foxx: 3}),
        lambda: join_queue(game, foxx),
        lambda: save_rule(event, "apart", [foxx, moth]),
        lambda: issue_personal_links(None, [foxx]),
        lambda: rename_player(foxx, "Vixen"),
        lambda: set_aliases(foxx, ["Vixen"]),
        lambda: set_discord_id(foxx, "7"),
        lambda: anonymise_player(foxx),
        lambda: start_match(event, game, [[moth.pk], [pike.pk]], Actor("a guest", foxx)),
    )
    assert not Match.objects.exists()


def test_actions_refuse_an_event_or_a_game_that_has_gone(transactional_db, game, event):
    Event.objects.all().delete()
    assert_refused(
        lambda: events.check_in_by_name(event, ["Vole"]),
        lambda: events.close_event(event),
        lambda: events.switch_game(event, game),
        lambda: open_vote(event),
        lambda: create_tournament(event, game, "Cup", 1),
    )
    other = party(game)
    Game.objects.all().delete()
    assert_refused(
        lambda: events.switch_game(other, game),
        lambda: change_game(game, seats=4),
        lambda: set_levels(game, {player("Fox"): 3}),
    )
    assert not Player.objects.filter(name="Vole").exists()


def test_actions_refuse_a_tournament_or_a_match_that_has_gone(transactional_db, game, event):
    cup, match = create_tournament(event, game, "Cup", 2), play(game, "Fox", "Moth")
    start_tournament(cup, Plan(Format.KNOCKOUT))
    pairing, team = Pairing.objects.last(), Team.objects.first()
    Tournament.objects.all().delete()
    delete_match(match.pk, TESTER)
    assert_refused(
        lambda: join_tournament(cup, "Vole"),
        lambda: start_game(pairing, TESTER),
        lambda: rename_team(team, "Owls"),
        lambda: finish_match(match.pk, [1, 2], TESTER),
        lambda: start_rematch(match, TESTER),
    )


def test_the_api_refuses_a_result_for_a_match_that_has_just_gone(api, game, monkeypatch):
    match = play(game, "Fox", "Moth")
    delete_match(match.pk, TESTER)
    monkeypatch.setattr(Matches, "get_object", lambda view: match)
    reply = api.post(f"/api/v1/matches/{match.pk}/finish/", {"ranks": [1, 2]}, format="json")
    assert "has been deleted" in reply.json()["detail"]
