import pytest

from league.core.refusal import Refusal
from league.games.actions import set_levels
from league.matches.actions.corrections import apply_edits, plan_revert
from league.matches.actions.play import finish_match
from league.matches.actions.starting import start_match
from league.matches.actions.writer import amend_match, delete_match
from league.models import Change
from league.models.documents import load_document
from league.models.drafts import Draft
from league.models.picking import BenchRound
from league.models.players import find_player, player_at
from league.models.roles import Deal
from league.models.tournaments import Appearance
from league.party.actions.events import set_attendance
from league.players.actions.merging import merge_players
from league.roster.actions import add_player, delete_players, find_or_add_players, set_aliases
from league.tournaments.actions.play import start_game
from tests.factories import TESTER, ids, play
from tests.replayed import assert_ratings_are_fresh
from tests.tournaments.cups import begin, board_of, called, team_of


@pytest.fixture
def pair(db):
    return find_or_add_players(["Foxx", "Fox"])


def test_names_and_addresses_follow_through_two_merges(pair):
    foxx, fox = pair
    set_aliases(foxx, ["F0x"])
    merge_players(foxx, fox)
    vixen = add_player("Vixen")
    merge_players(fox, vixen)
    assert {find_player(name) for name in ("foxx", "fox", "f0x")} == {vixen}

    set_aliases(vixen, [])
    assert add_player("Foxx").slug != "foxx"
    assert player_at("foxx") == player_at("fox") == vixen


def test_the_change_log_can_still_be_reverted(pair, game):
    deleted, corrected = play(game, "Foxx", "Moth"), play(game, "Foxx Fox", "Moth")
    delete_match(deleted.pk, TESTER)
    amend_match(corrected.pk, TESTER, teams=[ids("Pike"), ids("Moth")])
    merge_players(*pair)
    for change in Change.objects.exclude(verb="recorded"):
        apply_edits(plan_revert(change), TESTER, "reverted")
        assert load_document(change.match_id).players == ids("Fox Moth")
    assert_ratings_are_fresh()


def test_the_kept_level_and_the_later_attendance_stay(pair, game, event):
    foxx, fox = pair
    set_levels(game, {foxx: 1, fox: 4})
    set_attendance(event, [foxx], "gone")
    merge_players(foxx, fox)
    assert (fox.levels.get().level, fox.attendance.get().status) == (4, "gone")


def test_rules_and_bench_turns_follow(pair, game, event):
    foxx, fox = pair
    event.team_rules.create(kind="apart").players.set(pair)
    event.team_rules.create(kind="together").players.set(ids("Foxx Moth"))
    BenchRound.objects.create(match=play(game, "Pike", "Moth"), benched=ids("Foxx Wren"))
    merge_players(foxx, fox)
    assert [player.name for player in event.team_rules.get().players.all()] == ["Fox", "Moth"]
    assert BenchRound.objects.get().benched == ids("Fox Wren")


def test_nobody_ends_up_in_two_running_matches(pair, game, event):
    for name, rival in (("Fox", "Moth"), ("Foxx", "Pike")):
        start_match(event, game, [ids(name), ids(rival)], TESTER)
    with pytest.raises(Refusal, match="both in running matches"):
        merge_players(*pair)


def test_no_player_becomes_the_narrator_of_their_own_match(pair, game, event):
    match = start_match(event, game, [ids("Fox"), ids("Moth")], TESTER)
    Deal.objects.create(match=match, narrator=pair[0])
    with pytest.raises(Refusal, match="both in running matches"):
        merge_players(*pair)


def test_a_live_draft_loses_no_captain(pair, game, event):
    draft = Draft.objects.create(event=event, game=game)
    for place, player in enumerate(pair):
        draft.seats.create(player=player, place=place)
    with pytest.raises(Refusal, match="in a draft"):
        merge_players(*pair)
    with pytest.raises(Refusal, match="in a draft"):
        delete_players([pair[0]])


def test_a_tournament_goes_on_with_the_kept_player(event):
    tournament = begin(event, players=4)
    [final] = called(tournament)
    member, kept = team_of(final, 0).players.first(), add_player("Owl")
    with pytest.raises(Refusal, match="both have a place"):
        merge_players(member, team_of(final, 1).players.first())
    match = start_game(final, TESTER)
    merge_players(member, kept)
    assert Appearance.objects.get(player=kept).team_id == final.teams[0]
    finish_match(match.pk, (1, 2), TESTER)
    assert board_of(tournament).podium[0].competitor.id == final.teams[0]
    assert kept in team_of(final, 0).players.all()


def test_a_tournaments_team_loses_no_member(event):
    with pytest.raises(Refusal, match="is in a team"):
        delete_players([begin(event).teams.first().players.first()])
