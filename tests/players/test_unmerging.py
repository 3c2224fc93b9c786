import io
import json
from datetime import timedelta
from itertools import permutations

import pytest
from django.apps import apps

from league.accounts.actions import issue_personal_links
from league.backups.actions import restore_league
from league.backups.dump import write_backup
from league.core.actions import Actor
from league.core.refusal import Refusal
from league.faces.actions import keep_portrait
from league.games.actions import add_game, set_levels
from league.matches.actions.corrections import apply_edits, plan_revert
from league.matches.actions.play import finish_match
from league.matches.actions.writer import amend_match, delete_match
from league.members.actions import revoke_access
from league.models import Change, Event, Player, Season
from league.models.documents import load_document
from league.models.drafts import Draft
from league.models.picking import BenchRound
from league.models.players import find_player, player_at
from league.models.rankings import Ranking
from league.models.references import references_to
from league.models.roles import Deal
from league.models.running import Dispute, Hosting
from league.models.tournaments import Appearance, StandIn
from league.models.votes import Poll
from league.party.actions.events import set_attendance
from league.players.actions.merging import merge_players
from league.players.actions.unmerging import undo_merge
from league.roster.actions import (
    add_player,
    delete_players,
    find_or_add_players,
    rename_player,
    set_aliases,
    set_discord_id,
    set_retired,
)
from league.tournaments.actions.play import start_game
from tests.factories import TESTER, at, ids, play, player
from tests.replayed import assert_ratings_are_fresh
from tests.tournaments.cups import begin, board_of, called, team_of


@pytest.fixture
def pair(db):
    return find_or_add_players(["Foxx", "Fox"])


def stored():
    models = apps.get_app_config("league").get_models(include_auto_created=True)
    return {
        model.__name__: list(model._base_manager.order_by("pk").values())
        for model in models
        if model.__name__ != "Pulse"
    }


def rank(game, by, *groups):
    order = list(map(ids, groups))
    return Ranking.objects.create(game=game, player=player(by), given_at=at(0), order=order)


def refer_in_every_way(foxx, game, event):
    """Rows that the two both have, and rows that only the duplicate has."""
    fox, chess = player("Fox"), add_game("Chess")
    cup = begin(event, players=4)
    [final] = called(cup)
    team_of(final, 0).players.add(foxx)
    cup.entrants.create(player=foxx)
    leg = final.legs.create(match_id=10**6)  # of a match that has been deleted
    leg.appearances.create(team_id=final.teams[0], player=foxx)
    StandIn.objects.create(pairing=final, absent=foxx, reserve=player("Owl"))
    StandIn.objects.create(pairing=final, absent=player("Owl"), reserve=foxx)
    for team in cup.teams.all():
        team.players.remove(fox)

    merge_players(player("F0xx"), foxx)
    set_aliases(foxx, ["F0xx", "Dropped"])
    set_aliases(foxx, ["F0xx", "Foxy"])
    set_discord_id(foxx, "1")
    set_retired([fox], True)
    set_levels(game, {foxx: 1, fox: 4})
    set_levels(chess, {foxx: 2})
    chess.levels.create(player=fox, level=3, guessed=True)
    set_attendance(event, [foxx], "gone")
    issue_personal_links(event, [foxx, fox])
    game.player_positions.create(player=foxx, name="keeper")
    game.in_game_names.create(player=foxx, name="xX_F0x_Xx")
    game.in_game_names.create(player=fox, name="Reynard", account="steam:1")
    game.queue.create(player=foxx)
    game.queue.create(player=player("Owl")).invites.create(friend=foxx, answer_by=at(0))
    foxx.moderator_posts.create()
    foxx.bans.create(until=at(0), reason="Late", moderator=foxx)
    foxx.misses.create(game=game, kind="no-show")
    (match := play(game, "Foxx", "Owl")).votes.create(voter=foxx, replace=foxx)
    match.substitutions.create(left=foxx, joined=foxx, took_seat=True)
    Hosting.objects.create(match=match, host=foxx)
    Dispute.objects.create(match=match, player=foxx)
    season = Season.objects.create(name="Spring", first_day="2020-01-01")
    table = season.tables.create(game=game, division_names=[], placement_matches=5)
    for each in (foxx, fox):
        table.lines.create(player=each, wins=1, draws=0, losses=0, qualifying_matches=1)
    foxx.revocations.create()
    for each in (foxx, fox):
        keep_portrait(each, each.name.encode())
    foxx.join_requests.create(name="Foxx", earlier=foxx)
    poll, draft = Poll.objects.create(event=event), Draft.objects.create(game=game, live=False)
    for place, each in enumerate((foxx, fox)):
        poll.votes.create(player=each, choice=str(place))
        draft.seats.create(player=each, place=place)
    event.team_rules.create(kind="apart").players.set([foxx, fox])
    event.team_rules.create(kind="together").players.set(ids("Foxx Fox Moth"))
    rank(game, "Foxx", "Moth", "Foxx Pike", "Fox")
    rank(game, "Moth", "Foxx", "Pike")
    for who, judges, weaker in [(foxx, "Fox Moth Wren", "Pike"), (fox, "Foxx Moth Wren", "Pike")]:
        game.verdicts.create(
            player=who, given_at=at(0), judges=ids(judges), better_than=ids(weaker)
        )

    BenchRound.objects.create(match=play(game, "Foxx", "Moth"), playing=ids("Foxx Moth"))
    Deal.objects.create(match=play(game, "Foxx", "Wren")).roles.create(player=foxx)
    Deal.objects.create(match=play(game, "Fox", "Wren"), narrator=foxx)
    foxx.summonses.create(key="match-1", caller=foxx)
    event.phones.create(player=foxx, device="phone")
    foxx.revocations.create()
    amend_match(play(game, "Foxx Fox", "Moth").pk, TESTER, teams=[ids("Fox"), ids("Moth")])
    delete_match(play(game, "Foxx", "Pike").pk, Actor("a guest", foxx))


def test_every_row_is_as_before(pair, game, event):
    foxx, fox = pair
    refer_in_every_way(foxx, game, event)
    unused = [
        str(field)
        for field in references_to(Player)
        if not field.model._base_manager.filter(**{field.name: foxx}).exists()
    ]
    assert not unused, "Give the duplicate such a row in `refer_in_every_way`."
    before = stored()
    merge = merge_players(foxx, fox)
    write_backup(backup := io.BytesIO())
    restore_league(backup)
    assert undo_merge(merge) == player_at("foxx") == foxx
    assert stored() == before
    assert_ratings_are_fresh()


def test_later_results_and_corrections_stay(pair, game, event):
    foxx, fox = pair
    corrected, given_away, deleted, revived = (play(game, "Foxx", "Moth") for _ in range(4))
    delete_match(revived.pk, TESTER)
    merge = merge_players(foxx, fox)
    apply_edits(plan_revert(Change.objects.first()), TESTER, "reverted")
    later = play(game, "Foxx", "Pike")
    amend_match(corrected.pk, TESTER, ranks=[2, 1])
    amend_match(given_away.pk, TESTER, teams=[ids("Wren"), ids("Moth")])
    delete_match(deleted.pk, TESTER)
    rename_player(fox, "Vixen")

    undo_merge(merge)
    apply_edits(plan_revert(Change.objects.first()), TESTER, "reverted")
    assert set(foxx.seats.values_list("match", flat=True)) == {corrected.pk, deleted.pk, revived.pk}
    assert fox.seats.get().match == later
    assert load_document(corrected.pk).ranks == (2, 1)
    assert find_player("Fox").name == "Vixen"
    assert_ratings_are_fresh()


def test_what_was_set_or_revoked_since_stays_so(pair, game):
    foxx, fox = pair
    set_levels(game, {foxx: 1})
    set_aliases(foxx, ["Foxy", "Reynard"])
    set_discord_id(foxx, "1")
    issue_personal_links(None, [foxx])
    merge = merge_players(foxx, fox)
    set_levels(game, {fox: 5})
    set_aliases(fox, ["Red"])
    add_player("Reynard")
    revoke_access(fox)

    foxx = undo_merge(merge)
    assert (foxx.levels.get().level, fox.levels.get().level) == (1, 5)
    assert (foxx.aliases.get().name, fox.aliases.get().name) == ("Foxy", "Red")
    assert (foxx.discord_id, foxx.personal_links.count()) == (None, 0)
    assert foxx.revocations.exists()


def test_attendance_follows_what_happened_since(pair, game, event):
    foxx, fox = pair
    other, gone = (Event.objects.create(name=name) for name in ("Other", "Gone"))
    set_attendance(other, [foxx], "here")
    set_attendance(gone, pair, "here")
    event.attendance.create(player=foxx, changed_at=at(0))
    merge = merge_players(foxx, fox)
    play(game, "Fox", "Moth", event=other)
    gone.delete()
    Event.objects.filter(pk=event.pk).update(attendance_day=event.today() + timedelta(days=1))
    undo_merge(merge)
    assert dict(foxx.attendance.values_list("event", "status")) == {
        other.pk: "here",
        event.pk: "away",
    }
    assert fox.attendance.filter(event=other).exists()


@pytest.mark.parametrize("order", list(permutations(range(3))), ids=str)
def test_merges_of_different_people_are_undone_in_any_order(game, order):
    ranking = rank(game, "Owl", "Ghost", "Foxx", "Mothh", "Pikee Wren", "Fox", "Moth")
    play(game, "Foxx Mothh", "Pikee")
    names = [("Foxx", "Fox"), ("Mothh", "Moth"), ("Pikee", "Pike")]
    merges = [merge_players(*find_or_add_players(two)) for two in names]
    delete_players([player("Ghost")])
    for index in order:
        undo_merge(merges[index])
    assert Ranking.objects.get().order == ranking.order[1:]
    assert Change.objects.get().after["teams"] == [ids("Foxx Mothh"), ids("Pikee")]
    assert_ratings_are_fresh()


def test_a_place_in_a_tournament_goes_back_with_its_matches(event):
    tournament = begin(event, players=4)
    [final] = called(tournament)
    member, kept = team_of(final, 0).players.first(), add_player("Owl")
    merge = merge_players(member, kept)
    match = finish_match(start_game(called(tournament)[0], TESTER).pk, (1, 2), TESTER)
    undo_merge(merge)
    assert member in team_of(final, 0).players.all()
    assert Appearance.objects.get(player=member).team_id == final.teams[0]
    assert (member.seats.get().match, kept.seats.count()) == (match, 0)
    assert board_of(tournament).podium[0].competitor.id == final.teams[0]


def test_a_merge_on_top_is_undone_first(pair, game):
    play(game, "Foxx", "Moth")
    vixen = add_player("Vixen")
    before = json.dumps(stored(), default=str)
    first, second = merge_players(*pair), merge_players(pair[1], vixen)
    with pytest.raises(Refusal, match="Fox was merged into Vixen after this"):
        undo_merge(first)
    undo_merge(second)
    undo_merge(first)
    assert json.dumps(stored(), default=str) == before
    with pytest.raises(Refusal, match="undone already"):
        undo_merge(first)


@pytest.mark.parametrize("taker", ["Fox", "Moth"])
def test_a_name_that_is_in_use_again_is_not_taken_away(pair, taker):
    merge = merge_players(*pair)
    set_aliases(pair[1], [])
    rename_player(player(taker), "FOXX")
    with pytest.raises(Refusal, match="now belongs to FOXX"):
        undo_merge(merge)
