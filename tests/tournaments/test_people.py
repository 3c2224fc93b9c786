"""Stand-ins, replacements, late arrivals and people who have gone."""

import pytest

from league.core.refusal import Refusal
from league.games.actions import change_game
from league.matches.actions.writer import amend_match
from league.matches.queries.cards import match_cards
from league.models import Player, Side
from league.models.documents import load_document
from league.party.actions.events import set_attendance
from league.roster.actions import add_player, delete_players, set_retired
from league.teams.actions.picking import save_rule
from league.tournaments.actions import people, play, rounds, setup
from league.tournaments.engine.plan import Format, Plan
from league.tournaments.queries.stand_ins import suggest_stand_ins
from tests.factories import TESTER, join
from tests.tournaments.cups import (
    begin,
    board_of,
    called,
    play_game,
    play_out,
    points,
    prepare,
    team_of,
)


def next_pairing(tournament, player):
    board = board_of(tournament)
    return next(board.state.pairings[card.id] for card in board.queue if player in card.players)


def winner_of(match):
    return Player.objects.get(pk=load_document(match.pk).teams[0][0])


def replace(tournament, leaver):
    newcomer = people.join_tournament(tournament, "Ibis")
    people.substitute(next_pairing(tournament, leaver), leaver, newcomer, TESTER, for_good=True)
    return newcomer


def keepers(game, players):
    change_game(game, positions={"keeper": 1})
    for player in players:
        game.player_positions.create(player=player, name="keeper")


def test_replacing_a_racer_leaves_the_points_with_those_who_raced(event):
    tournament = begin(event, Format.HEATS, 4, 1, rounds=2, heat_size=4)
    winner = winner_of(play_game(called(tournament)[0], (1, 2, 3, 4)))
    before = points(tournament)
    newcomer = replace(tournament, winner)
    assert (before[winner.name], points(tournament)) == (4, before | {"Ibis": 0})
    [last] = play_out(tournament)
    assert {winner.pk, newcomer.pk} & set(load_document(last.pk).players) == {newcomer.pk}


def test_a_racer_who_wins_and_withdraws_keeps_the_place(event):
    tournament = begin(event, Format.HEATS, 4, 1, rounds=2, heat_size=4)
    [heat] = called(tournament)
    winner = winner_of(play_game(heat, (1, 2, 3, 4)))
    play.set_withdrawn(team_of(heat, 0), True)
    assert board_of(tournament).tables[0].lines[0].competitor.name == winner.name
    play_game(called(tournament)[0], (1, 2, 3))
    places = {team.name: place for place, team in board_of(tournament).places}
    assert (points(tournament)[winner.name], places[winner.name]) == (4, 3)


def test_a_heat_goes_on_without_a_racer_who_does_not_start(event):
    tournament = begin(event, Format.HEATS, 4, 1, rounds=1, heat_size=4)
    [heat] = called(tournament)
    play.give_walkover(heat, heat.teams[0])
    play_game(heat, (1, 2, 3))
    assert list(points(tournament).items())[-1] == (str(team_of(heat, 0)), 0)
    assert list(points(tournament).values()) == [4, 2.5, 1, 0]


@pytest.mark.slow
def test_the_preview_after_a_corrected_heat_has_the_new_finalist(event):
    tournament = begin(event, Format.HEATS, 8, 1, rounds=1, heat_size=4)
    first, _second = called(tournament)
    amend_match(play_out(tournament)[0].pk, TESTER, ranks=(1, 3, 2, 4))
    [final] = board_of(tournament).redrawn
    finalists = {team.id for team in final.starters}
    assert (len(finalists), finalists & {*first.teams}) == (4, {first.teams[0], first.teams[2]})


def test_a_replacement_gets_the_leavers_open_matches_and_none_of_the_wins(event):
    tournament = begin(event, Format.ROUND_ROBIN, 4, 1)
    winner = winner_of(play_game(called(tournament)[0]))
    replace(tournament, winner)
    assert (points(tournament)[winner.name], points(tournament)["Ibis"]) == (3, 0)
    assert len(play_out(tournament)) == 5
    played = {team.name: row.played for team, row in board_of(tournament).tables[0].lines}
    assert (played[winner.name], played["Ibis"]) == (1, 2)


def test_a_place_in_a_bracket_is_handed_over_only_before_its_holder_has_played(event):
    tournament = begin(event, Format.KNOCKOUT, 4, 1)
    first, second = called(tournament)
    finalist = winner_of(play_game(first))
    newcomer = replace(tournament, team_of(second, 0).players.get())
    assert winner_of(play_game(second)) == newcomer
    reserve = people.join_tournament(tournament, "Kite")
    with pytest.raises(Refusal, match="has earned this place"):
        people.substitute(called(tournament)[0], finalist, reserve, TESTER, for_good=True)


def test_a_late_arrival_in_a_swiss_meets_whoever_had_the_bye(event):
    tournament = begin(event, Format.SWISS, 5, 1, rounds=2)
    [bye] = (card for card in board_of(tournament).fixtures if card.status == "bye")
    play_game(called(tournament)[0])
    newcomer = people.join_tournament(tournament, "Ibis")
    assert board_of(tournament).cards[bye.id].players == [*bye.players, newcomer]
    assert len(play_out(tournament)) == 5
    assert {row.played for _team, row in board_of(tournament).tables[0].lines} == {2}


def test_a_late_team_plays_the_next_swiss_round_and_gets_no_bye_in_it(event, guest):
    tournament = begin(event, Format.SWISS, 8, 2, rounds=2)
    play_game(called(tournament)[0])
    assert "Sign up a team" in guest.get(tournament.get_absolute_url()).text
    people.enter_team(tournament, "Latecomers", ["Ibis", "Kite"])
    play_game(called(tournament)[0])
    assert any("Latecomers" in card.title for card in board_of(tournament).queue)
    play_out(tournament)
    with pytest.raises(Refusal, match="already started"):
        people.enter_team(tournament, "", ["Rook", "Tern"])


def test_a_reshuffle_fills_the_seat_of_anyone_who_cannot_play(event):
    tournament = begin(event, Format.RESHUFFLE, 11, rounds=1)
    first, second = board_of(tournament).queue
    gone, retired, resting = first.players[0], first.players[2], second.players[0]
    set_attendance(event, [gone], "gone")
    set_retired([retired], True)
    set_attendance(event, [resting], "skipping")
    shown = {player.pk for card in board_of(tournament).queue for player in card.players}
    matches = [play.start_game(pairing, TESTER) for pairing in called(tournament)]
    seated = {player for match in matches for player in load_document(match.pk).players}
    assert (
        seated == shown == {*board_of(tournament).state.players} - {gone.pk, retired.pk, resting.pk}
    )
    play_out(tournament)
    assert list(points(tournament).values()) == [3] * 4 + [0] * 7
    assert {team.name for _place, team in board_of(tournament).places[-3:]} == {
        player.name for player in (gone, retired, resting)
    }


def test_someone_who_is_back_in_time_keeps_their_reshuffled_seat(event):
    tournament = begin(event, Format.RESHUFFLE, 5, rounds=1)
    [card] = board_of(tournament).queue
    set_attendance(event, card.players[:1], "away")
    rounds.advance(tournament.pk)
    match, bench = board_of(tournament).fixtures
    assert (card.players[0] in match.players, bench.players) == (False, [])
    set_attendance(event, card.players[:1], "here")
    assert board_of(tournament).queue == [card]


def test_a_reshuffled_match_that_cannot_be_filled_gives_its_players_to_the_others(event, guest):
    tournament = begin(event, Format.RESHUFFLE, 8, rounds=1)
    first, second = board_of(tournament).queue
    set_attendance(event, [first.players[0], second.players[0]], "gone")
    page = f"{tournament.get_absolute_url()}fixtures/{first.id}/"
    assert "Call the match off" in guest.get(page).text
    assert "Too few are here" in guest.post(f"{page}start/", follow=True).text
    [match] = play_out(tournament)
    assert (
        len({player.pk for player in first.players[1:]} & {*load_document(match.pk).players}) == 1
    )
    assert list(points(tournament).values()) == [3, 3, 1.5, 1.5, 0, 0, 0, 0]


def test_a_team_that_lacks_a_player_is_led_to_a_stand_in(event):
    tournament = begin(event)
    board = board_of(tournament)
    card, [reserve] = board.queue[0], board.reserves
    gone, mate = card.players[:2]
    phone, page = join(event, mate.name), f"{tournament.get_absolute_url()}fixtures/{card.id}/"
    set_attendance(event, [gone], "gone")
    assert f'href="{page}">Find a stand-in' in phone.get(tournament.get_absolute_url()).text
    assert f"Put in {reserve} for {gone}" in phone.get(page).text
    phone.post(f"{page}substitute/", {"leaving": gone.slug, "reserve": reserve.slug})
    assert reserve.pk in load_document(play_game(called(tournament)[0]).pk).players


def test_the_suggested_stand_in_is_here_keeps_the_rules_and_fills_the_position(event, game):
    tournament = begin(event, players=4)
    keeper, mate = board_of(tournament).queue[0].players[:2]
    names = ("Absent", "Back", "Foe", "Glove")
    absent, _back, foe, glove = (people.join_tournament(tournament, name) for name in names)
    keepers(game, [keeper, absent, foe, glove])
    save_rule(event, "apart", [mate, foe])
    set_attendance(event, [keeper, absent], "gone")
    state = board_of(tournament).state
    assert suggest_stand_ins(state, state.fixtures[0]) == {keeper.pk: glove.pk}


def test_the_only_reserve_can_step_into_a_running_game_against_a_rule(event):
    tournament = begin(event, players=5)
    board, [final] = board_of(tournament), called(tournament)
    (leaving, mate), [reserve] = board.queue[0].players[:2], board.reserves
    save_rule(event, "apart", [mate, reserve])
    match = play.start_game(final, TESTER)
    people.substitute(final, leaving, reserve, TESTER)
    assert load_document(match.pk).teams[0] == (reserve.pk, mate.pk)


def test_every_team_gets_a_keeper_also_when_one_leaves_before_the_start(event, game):
    able = [add_player(name) for name in ("P00", "P01", "P02")]
    keepers(game, able)
    tournament = prepare(event, 11, 3)
    assert [len({*team.players} & {*able}) for team in board_of(tournament).teams] == [1, 1, 1]
    spare = people.join_tournament(tournament, "Tern")
    keepers(game, [spare])
    people.leave_tournament(tournament, able[0])
    assert spare not in board_of(tournament).reserves


def test_a_match_shows_its_teams_names_without_storing_them_as_sides(event):
    [final] = called(begin(event, players=4))
    match = play_game(final)
    setup.rename_team(team_of(final, 0), "Night Owls")
    amend_match(match.pk, TESTER, teams=load_document(match.pk).teams[::-1], ranks=(2, 1))
    [card] = match_cards([match])
    assert [side.name for side in card.sides] == [team_of(final, 1).name, "Night Owls"]
    assert set(Side.objects.values_list("name", flat=True)) == {""}


def test_someone_who_is_edited_into_a_reshuffled_match_gets_its_points(event):
    tournament = begin(event, Format.RESHUFFLE, 2, 1, rounds=1)
    match = play_game(called(tournament)[0])
    winner, loser = winner_of(match), load_document(match.pk).teams[1]
    amend_match(match.pk, TESTER, teams=[[add_player("Ibis").pk], loser])
    assert (points(tournament)["Ibis"], points(tournament)[winner.name]) == (3, 0)


@pytest.mark.slow
def test_heats_take_as_many_racers_as_a_tournament_has_players(event):
    tournament = prepare(event, 500, 1)
    with pytest.raises(Refusal, match="at most 128 teams"):
        setup.start_tournament(tournament, Plan(Format.KNOCKOUT))
    setup.start_tournament(tournament, Plan(Format.HEATS, rounds=2, heat_size=8))
    assert len(board_of(tournament).fixtures) == 2 * 63


@pytest.mark.parametrize("mistaken", [1, 2])
def test_a_result_stays_when_stand_ins_are_edited_out_and_deleted(event, mistaken):
    tournament = begin(event, Format.KNOCKOUT, 4, 1)
    pairing = called(tournament)[0]
    own = [team_of(pairing, side).players.get() for side in range(2)]
    typos = [people.join_tournament(tournament, f"Typo {n}") for n in range(mistaken)]
    for player, typo in zip(own, typos, strict=False):
        people.substitute(pairing, player, typo, TESTER)
    amend_match(play_game(pairing, (2, 1)).pk, TESTER, teams=[[each.pk] for each in own])
    delete_players(typos)
    assert board_of(tournament).state.find_fixture(pairing.pk).winner == pairing.teams[1]


def test_a_racer_who_is_edited_into_their_heat_gets_the_points(event):
    tournament = begin(event, Format.HEATS, 4, 1, rounds=1, heat_size=4)
    [heat] = called(tournament)
    late = team_of(heat, 3)
    play.give_walkover(heat, late.pk)
    match = play_game(heat, (1, 2, 3))
    raced = load_document(match.pk).teams
    amend_match(match.pk, TESTER, teams=[*raced, [add_player("Ibis").pk]], ranks=[2, 3, 4, 1])
    assert points(tournament)[str(late)] == 0
    amend_match(match.pk, TESTER, teams=[*raced, [late.players.get().pk]])
    assert list(points(tournament).values()) == [4, 3, 2, 1]
    assert board_of(tournament).places[0].competitor.id == late.pk


def test_swapping_two_players_in_an_edit_leaves_the_winner(event):
    tournament = begin(event, Format.KNOCKOUT, 8, 2)
    pairing = called(tournament)[0]
    match = play_game(pairing)
    (a, b), (c, d) = load_document(match.pk).teams
    amend_match(match.pk, TESTER, teams=[[c, b], [a, d]])
    assert board_of(tournament).state.find_fixture(pairing.pk).winner == pairing.teams[0]
