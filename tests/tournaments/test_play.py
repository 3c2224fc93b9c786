import io

import pytest

from league.backups.actions import restore_league
from league.backups.dump import write_backup
from league.core.refusal import Refusal
from league.matches.actions.cancelling import abandon_match
from league.matches.actions.play import finish_match
from league.matches.actions.writer import amend_match, current_document, delete_match, write_match
from league.models import Match, Side
from league.models.documents import load_document
from league.party.actions.events import set_attendance
from league.tournaments.actions import people, play, rounds, setup
from league.tournaments.engine.plan import Format
from league.tournaments.queries.calls import find_call
from league.tournaments.queries.state import State
from ratings.models import Rating
from ratings.replay import catch_up
from tests.factories import TESTER
from tests.tournaments.cups import begin, board_of, called, play_game, play_out, points, team_of


def rated_players():
    catch_up()
    return {rating.player for rating in Rating.objects.filter(matches__gt=0)}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("format", "options", "matches"),
    [
        (Format.ROUND_ROBIN, {}, 10),
        (Format.ROUND_ROBIN, {"groups": 2, "qualifiers": 2, "third_place": True}, 8),
        (Format.SWISS, {"rounds": 3}, 6),
        (Format.KNOCKOUT, {"best_of": 3, "third_place": True}, 10),
    ],
)
def test_results_alone_carry_a_tournament_to_its_podium(event, format, options, matches):
    tournament = begin(event, format, players=10, **options)
    assert len(play_out(tournament)) == matches
    assert [placing.place for placing in board_of(tournament).podium] == [1, 2, 3]


def test_two_taps_on_start_make_one_match(event):
    pairing = called(begin(event))[0]
    assert play.start_game(pairing, TESTER) == play.start_game(pairing, TESTER)


def test_a_drawn_or_abandoned_knockout_game_is_played_again(event):
    tournament = begin(event, players=4)
    [final] = called(tournament)
    abandon_match(play.start_game(final, TESTER).pk, TESTER)
    play_game(final, (1, 1))
    assert board_of(tournament).cards[final.pk].note == "Level: one more game decides"
    winners = load_document(play_game(final, (2, 1)).pk).teams[1]
    assert {player.pk for player in board_of(tournament).podium[0].competitor.players} == set(
        winners
    )


def test_a_match_out_of_turn_takes_the_station_until_it_is_in_use(event):
    tournament = begin(event, stations=1)
    first, second = tournament.pairings.all()
    play.start_game(second, TESTER)
    assert called(tournament) == [second]
    with pytest.raises(Refusal, match="Every station is in use"):
        play.start_game(first, TESTER)
    setup.adjust_plan(tournament, stations=2)
    assert [pairing.station for pairing in called(tournament)] == [2, 1]


def test_each_phone_says_what_its_player_does_next(event):
    board = board_of(begin(event, stations=1))
    first, second = board.queue
    call = find_call(board, first.players[0])
    assert (call.headline, call.mates) == ("You play next, at station 1", [first.players[1]])
    assert call.opponents[0].players == first.players[2:]
    assert find_call(board, second.players[0]).headline == "You are next in line"
    assert "reserve" in find_call(board, board.reserves[0]).headline


@pytest.mark.slow
@pytest.mark.parametrize("running", [False, True])
@pytest.mark.parametrize("for_good", [False, True])
def test_only_the_stand_in_is_rated(event, for_good, running):
    tournament = begin(event)
    board, pairing = board_of(tournament), called(tournament)[0]
    leaving, reserve = board.cards[pairing.pk].players[0], board.reserves[0]
    if running:
        play.start_game(pairing, TESTER)
    people.substitute(pairing, leaving, reserve, TESTER, for_good)
    play_game(pairing)
    assert rated_players() & {leaving, reserve} == {reserve}
    play_game(called(tournament)[0])
    [final] = board_of(tournament).queue
    assert {leaving, reserve} & set(final.players) == {reserve if for_good else leaving}


def test_a_reserve_stands_in_at_one_station_at_a_time(event):
    tournament = begin(event)
    board, (first, second) = board_of(tournament), called(tournament)
    [reserve], leaving = board.reserves, board.cards[first.pk].players[0]
    people.substitute(first, leaving, reserve, TESTER)
    with pytest.raises(Refusal, match="not a free reserve"):
        people.substitute(second, board.cards[second.pk].players[0], reserve, TESTER)
    people.substitute(first, reserve, leaving, TESTER)
    assert board_of(tournament).cards[first.pk].players == board.cards[first.pk].players


def test_a_walkover_counts_in_the_table_and_not_in_the_ratings(event):
    tournament = begin(event, Format.ROUND_ROBIN)
    pairing = called(tournament)[0]
    play.give_walkover(pairing, pairing.teams[0])
    assert points(tournament)[team_of(pairing, 1).name] == 3
    assert not rated_players()
    play.take_back_walkover(pairing)
    assert points(tournament)[team_of(pairing, 1).name] == 0


def test_a_withdrawn_team_keeps_its_results_and_concedes_the_rest(event):
    tournament = begin(event, Format.ROUND_ROBIN)
    pairing = called(tournament)[0]
    play_game(pairing)
    play.set_withdrawn(team_of(pairing, 0), True)
    assert sorted(points(tournament).values()) == [0, 3, 3, 3]
    play.set_withdrawn(team_of(pairing, 0), False)
    assert sorted(points(tournament).values()) == [0, 0, 0, 3]


def test_two_teams_that_withdraw_from_one_match_both_go_out(event):
    tournament = begin(event)
    pairing, other = called(tournament)
    play.set_withdrawn(team_of(pairing, 0), True)
    play.set_withdrawn(team_of(pairing, 1), True)
    play_game(other)
    podium = [place.competitor.id for place in board_of(tournament).podium]
    assert podium[:2] == [other.teams[0], other.teams[1]]


def test_a_correction_redraws_a_final_that_has_not_begun(event):
    tournament = begin(event)
    first, second = called(tournament)
    match = play_game(first)
    play_game(second)
    finish_match(match.pk, (2, 1), TESTER, correct=True)
    assert [final.teams for final in called(tournament)] == [[first.teams[1], second.teams[0]]]


@pytest.mark.slow
@pytest.mark.parametrize("replay", [False, True])
def test_the_organiser_chooses_when_play_followed_from_a_corrected_result(event, replay):
    tournament = begin(event)
    semi_final = called(tournament)[0]
    amend_match(play_out(tournament)[0].pk, TESTER, ranks=(2, 1))
    board = board_of(tournament)
    assert ([card.stage for card in board.disputed], board.podium) == (["Final"], [])
    rounds.resolve_dispute(tournament, replay)
    play_out(tournament)
    board = board_of(tournament)
    assert board.podium[0].competitor.id == (semi_final.teams[1] if replay else semi_final.teams[0])
    assert len(board.set_aside) == replay
    assert Match.objects.filter(status="finished", rated=True).count() == 3 + replay


@pytest.mark.slow
def test_a_second_grand_final_that_a_correction_makes_needless_is_set_aside(event, organiser):
    tournament = begin(event, Format.DOUBLE_ELIMINATION, 3, 1)
    for _match in range(3):
        play_game(called(tournament)[0])
    [grand_final] = called(tournament)
    losers = {fixture.loser for fixture in State(tournament.pk).fixtures}
    [unbeaten] = set(grand_final.teams) - losers
    ranks = [1 + (team == unbeaten) for team in grand_final.teams]
    first = play_game(grand_final, ranks)
    [second] = called(tournament)
    play_game(second, [1 + (team == unbeaten) for team in second.teams])
    amend_match(first.pk, TESTER, ranks=ranks[::-1])
    assert "Keep them" not in organiser.get(tournament.get_absolute_url()).text
    rounds.resolve_dispute(tournament, replay=False)
    board = board_of(tournament)
    assert (board.podium[0].competitor.id, board.set_aside[0].id) == (unbeaten, second.pk)


def test_a_deleted_result_counts_again_when_it_is_brought_back(event):
    tournament = begin(event, Format.ROUND_ROBIN)
    match = play_game(called(tournament)[0])
    before, document = points(tournament), current_document(match.pk)
    delete_match(match.pk, TESTER)
    assert set(points(tournament).values()) == {0}
    write_match(document, TESTER, "restored", match.pk)
    assert points(tournament) == before


def test_an_edit_that_lists_the_sides_the_other_way_changes_nothing(event):
    tournament = begin(event, Format.ROUND_ROBIN)
    match = play_game(called(tournament)[0])
    before = points(tournament)
    amend_match(match.pk, TESTER, teams=current_document(match.pk).teams[::-1], ranks=(2, 1))
    assert points(tournament) == before


def test_a_change_that_bypasses_the_actions_is_followed_by_the_worker(event):
    tournament = begin(event)
    first, second = called(tournament)
    match = play_game(first)
    play_game(second)
    Side.objects.filter(match=match, position=0).update(rank=3)
    rounds.settle_tournaments()
    assert State(tournament.pk).fixtures[-1].teams[0] == first.teams[1]


@pytest.mark.slow
def test_a_swiss_can_be_cut_short_but_not_into_a_round_that_has_begun(event):
    tournament = begin(event, Format.SWISS, rounds=3)
    for _ in range(4):
        play_game(called(tournament)[0])
    with pytest.raises(Refusal, match="Round 2 has already begun"):
        setup.adjust_plan(tournament, None, rounds=1)
    setup.adjust_plan(tournament, None, rounds=2)
    assert board_of(tournament).status == "finished"


@pytest.mark.slow
def test_people_join_and_leave_between_reshuffled_rounds(event):
    tournament = begin(event, Format.RESHUFFLE, rounds=2)
    first = board_of(tournament)
    [sitter], leaver = first.reserves, first.queue[0].players[0]
    with pytest.raises(Refusal, match="not ready"):
        rounds.draw_next_round(tournament, 2)
    play_out(tournament)
    assert points(tournament)[sitter.name] == 1.5
    newcomer = people.join_tournament(tournament, "Ibis")
    people.leave_tournament(tournament, leaver)
    rounds.draw_next_round(tournament, 2, seed=1)
    rounds.draw_next_round(tournament, 2)
    playing = [player for card in board_of(tournament).queue for player in card.players]
    assert len(playing) == 8
    assert {sitter, newcomer, leaver} & set(playing) == {sitter, newcomer}
    play_out(tournament)
    assert board_of(tournament).podium[0].place == 1
    assert points(tournament)[leaver.name] == 3


def test_a_reshuffle_leaves_out_those_who_are_away_from_the_event(event):
    tournament = begin(event, Format.RESHUFFLE, rounds=2)
    [sitter] = board_of(tournament).reserves
    play_out(tournament)
    set_attendance(event, [sitter], "away")
    rounds.draw_next_round(tournament, 2)
    assert all(sitter not in card.players for card in board_of(tournament).queue)
    play_out(tournament)
    assert points(tournament)[sitter.name] == 1.5


def test_in_a_reshuffle_the_points_go_with_the_seat(event):
    tournament = begin(event, Format.RESHUFFLE, rounds=1)
    board, pairing = board_of(tournament), called(tournament)[0]
    leaving, [sitter] = board.cards[pairing.pk].players[-1], board.reserves
    people.substitute(pairing, leaving, sitter, TESTER)
    play_out(tournament)
    assert (points(tournament)[sitter.name], points(tournament)[leaving.name]) == (0, 0)


def test_a_reshuffled_round_is_drawn_again_only_before_it_begins(event):
    tournament = begin(event, Format.RESHUFFLE, players=7, rounds=1)
    people.join_tournament(tournament, "Ibis")
    rounds.redraw_round(tournament)
    assert len(called(tournament)) == 2
    assert tournament.teams.count() == 4
    play.start_game(called(tournament)[0], TESTER)
    with pytest.raises(Refusal, match="has not begun"):
        rounds.redraw_round(tournament)


def test_deleting_a_tournament_keeps_its_matches(event):
    tournament = begin(event)
    play_out(tournament)
    setup.delete_tournament(tournament)
    assert event.matches.count() == 3


@pytest.mark.slow
def test_a_restored_backup_carries_on_where_it_was(event):
    tournament = begin(event, Format.SWISS, rounds=2)
    board, (first, second) = board_of(tournament), called(tournament)
    people.substitute(second, board.cards[second.pk].players[0], board.reserves[0], TESTER)
    play_game(first)
    before = board_of(tournament).fixtures
    write_backup(backup := io.BytesIO())
    setup.delete_tournament(tournament)
    restore_league(io.BytesIO(backup.getvalue()))
    assert board_of(tournament).fixtures == before
    assert len(play_out(tournament)) == 3
