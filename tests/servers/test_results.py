"""What a server's result does to the league's matches."""

from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from league.core.refusal import Refusal
from league.games.actions import add_game, change_game
from league.matches.actions.cancelling import abandon_match
from league.matches.actions.play import describe_seats, finish_match, undo_result
from league.matches.actions.starting import start_match, start_rematch
from league.matches.actions.writer import delete_match
from league.matches.queries.cards import match_cards
from league.models import Event, League, Match, Player
from league.models.documents import load_document
from league.models.servers import ServerResult
from league.queues.actions.joining import join_queue
from league.roster.actions import set_aliases
from league.servers.actions.results import (
    NEW_PLAYER,
    NOBODY,
    answer_for_result,
    name_players,
    take_result,
)
from league.servers.parsing.reader import LogReader
from league.servers.queries import Reading, waiting_results
from tests.factories import NAMES, TESTER, ids, member, party, play, player, work
from tests.servers.reports import logged, quake_log, send
from tests.tournaments import cups

TEAMS = "Fox Moth", "Pike Wren"


@pytest.fixture(autouse=True)
def players(db):
    ids(NAMES)


def start(game, *teams, event=None, **details):
    return start_match(event, game, [ids(team) for team in teams or TEAMS], TESTER, **details)


def shown(match_id):
    """Each side as its players and its rank."""
    match, names = load_document(match_id), dict(Player.objects.values_list("pk", "name"))
    teams = [" ".join(map(names.get, team)) for team in match.teams]
    return dict(zip(teams, match.ranks or [None] * len(teams), strict=True))


def frags(match_id):
    return [[seat.score for seat in team] for team in load_document(match_id).seats]


def test_it_finishes_the_running_match_in_that_matchs_order(game):
    match = start(game, "Wren Pike", "Fox Moth", map="keep", sides=["Red", "Blue"])
    assert send(game, *TEAMS).match_id == match.pk
    stored = load_document(match.pk)
    assert shown(match.pk) == {"Wren Pike": 2, "Fox Moth": 1}
    assert (stored.scores, stored.sides, stored.map) == ((10, 20), ("Blue", "Red"), "moat")
    assert (frags(match.pk), stored.seats[1][0].stats) == ([[4, 3], [1, 2]], (("Deaths", 2),))
    assert not stored.ruled


@pytest.mark.parametrize(
    "played", [("Fox Pike", "Moth Wren"), ("Fox Moth", "Pike"), ("Fox Moth", "Pike Lynx")]
)
def test_the_teams_become_those_that_really_played(game, played):
    match = start(game)
    send(game, *played)
    assert shown(match.pk) == dict(zip(played, [1, 2], strict=True))
    assert Match.objects.count() == 1


def test_the_blue_side_is_drawn_in_blue_wherever_it_stands(game):
    [card] = match_cards([send(game, *TEAMS).match])
    assert [(side.name, side.colour) for side in card.sides] == [("Red", 1), ("Blue", 0)]


def test_other_peoples_game_is_a_new_match(game):
    match = start(game)
    assert send(game, "Fox Lynx", "Crow Newt").match_id != match.pk
    assert load_document(match.pk).status == "playing"


def test_a_match_that_was_started_after_the_game_ended_plays_on(game):
    match, ended = start(game), timezone.now() - timedelta(minutes=1)
    assert take_result(game, logged(*TEAMS), ended, ended)[0].match_id != match.pk


def test_the_same_result_again_stores_nothing_even_once_its_match_is_deleted(game):
    match, now = logged(*TEAMS), timezone.now()
    delete_match(take_result(game, match, now, now)[0].match_id, TESTER)
    assert take_result(game, match, now, now)[1] is False
    assert not Match.objects.exists()


def test_each_of_several_games_of_the_same_teams_is_a_match(game):
    assert len({send(game, *TEAMS).match_id for _ in range(3)}) == 3


def test_late_results_find_the_matches_that_people_reported_in_turn(game):
    first = finish_match(start(game).pk, [1, 2], TESTER)
    second = finish_match(start_rematch(first, TESTER).pk, [2, 1], TESTER)
    third = start_rematch(second, TESTER)
    results = [send(game, *TEAMS, scores=each, late_by=60) for each in [(9, 1), (1, 9), (5, 4)]]
    assert [each.match_id for each in results] == [first.pk, second.pk, third.pk]
    assert {each.status for each in results} == {"stored"}


def test_the_running_rematch_goes_before_a_match_that_was_reported_earlier(game):
    rematch = start_rematch(finish_match(start(game).pk, [1, 2], TESTER), TESTER)
    assert send(game, *TEAMS).match_id == rematch.pk


def test_an_undone_result_can_be_given_again_by_the_next_game(game):
    match = start(game)
    send(game, *TEAMS)
    undo_result(match.pk, TESTER)
    assert send(game, *TEAMS, scores=(1, 2)).match_id == match.pk


def test_it_adds_its_numbers_to_what_a_person_has_reported(game):
    match = finish_match(start(game).pk, [1, 2], TESTER, margin="even")
    describe_seats(match.pk, TESTER, {player("Fox").pk: {"score": 77, "best": True}})
    assert send(game, *TEAMS).status == "stored"
    stored = load_document(match.pk)
    assert (stored.scores, stored.margin, stored.ruled) == ((20, 10), "even", False)
    assert (frags(match.pk), stored.seats[0][0].best) == ([[77, 2], [3, 4]], True)


@pytest.mark.parametrize(
    ("steps", "count"), [("import send", 1), ("send import", 1), ("send ignore import", 0)]
)
def test_a_result_and_an_import_of_its_log_are_one_match(game, tmp_path, steps, count):
    (log := tmp_path / "games.log").write_bytes(quake_log(3, 1).replace(b"Fox", b"Sniper"))
    reader, now = LogReader(), timezone.now()
    [match] = [each for line in log.read_text().splitlines() for each in reader.feed(line)]
    for step in steps.split():
        if step == "import":
            call_command("import_matches", log, "--game", "Arena", "--date", "2025-03-01")
        elif step == "send":
            take_result(game, match, now, now)
        else:
            answer_for_result(game.server_results.get(), "ignore", TESTER)
    work("servers")
    assert (Match.objects.count(), waiting_results(None).count()) == (count, 0)


def test_a_wrong_tap_does_not_shift_the_late_results_after_it(game):
    matches = [finish_match(start(game).pk, ranks, TESTER).pk for ranks in ([2, 1], [2, 1], [1, 2])]
    results = [send(game, *TEAMS, scores=each, late_by=60) for each in [(9, 1), (1, 9), (5, 4)]]
    assert [each.match_id for each in results] == matches
    assert [each.status for each in results] == ["disagrees", "stored", "stored"]


def test_a_question_about_other_teams_ends_once_the_match_has_its_own_result(game):
    match = finish_match(start(game).pk, [1, 2], TESTER)
    other = send(game, "Fox Pike", "Moth Wren", late_by=60)
    assert send(game, *TEAMS, late_by=60).match_id == other.match_id == match.pk
    answer_for_result(other, "as-logged", TESTER)
    assert list(shown(match.pk)) == list(TEAMS)
    assert list(shown(other.match_id)) == ["Fox Pike", "Moth Wren"]


def test_a_result_that_has_waited_long_keeps_its_own_day_and_event(event):
    result, week = send(event.game, "Sniper", "Pike"), timedelta(days=7)
    Event.objects.update(opened_at=event.opened_at - week, closed_at=timezone.now() - week / 2)
    ServerResult.objects.update(earliest_at=result.ended_at - week, ended_at=result.ended_at - week)
    today = play(event.game, "Fox", "Pike")
    name_players(result, {0: player("Fox")})
    assert Match.objects.exclude(pk=today.pk).get().event == event


@pytest.fixture
def disagreement(game):
    finish_match(start(game).pk, [2, 1], TESTER)
    return send(game, *TEAMS)


def test_another_winner_waits_and_the_persons_result_stands(disagreement):
    assert disagreement.status == "disagrees"
    assert shown(disagreement.match_id) == {"Fox Moth": 2, "Pike Wren": 1}
    assert frags(disagreement.match_id) == [[1, 2], [3, 4]]


@pytest.mark.parametrize(
    ("answer", "outcome"),
    [("as-logged", [(1, 1)]), ("ignore", [(2, 1)]), ("another-match", [(2, None), (1, 1)])],
)
def test_the_answers_to_a_disagreement(disagreement, answer, outcome):
    answer_for_result(disagreement, answer, TESTER)
    stored = Match.objects.values_list("pk", flat=True)
    assert [(shown(pk)["Fox Moth"], frags(pk)[0][0]) for pk in stored] == outcome
    with pytest.raises(Refusal, match="already settled"):
        answer_for_result(disagreement, answer, TESTER)


def test_a_correction_elsewhere_ends_the_disagreement(disagreement):
    finish_match(disagreement.match_id, [1, 2], TESTER, correct=True)
    work("servers")
    disagreement.refresh_from_db()
    assert (disagreement.status, disagreement.logged) == ("stored", None)


def test_other_scores_and_an_abandoned_match_are_disagreements_too(game):
    finish_match(start(game).pk, [1, 2], TESTER, scores=[5, 4])
    abandon_match(start(game, "Lynx", "Crow").pk, TESTER)
    assert [send(game, *teams).status for teams in (TEAMS, ("Lynx", "Crow"))] == ["disagrees"] * 2


@pytest.mark.parametrize(("minutes_ago", "status"), [(1, "disagrees"), (8, "stored")])
def test_other_teams_are_asked_about_unless_they_were_the_game_before(game, minutes_ago, status):
    finish_match(start(game).pk, [1, 2], TESTER)
    Match.objects.update(reported_at=timezone.now() - timedelta(minutes=minutes_ago))
    assert send(game, "Fox Pike", "Moth Wren").status == status


def test_unknown_names_wait_and_are_asked_about_once(game):
    match = start(game)
    results = [send(game, "Fox Sniper", "Pike Wren") for _ in range(2)]
    assert load_document(match.pk).status == "playing"
    assert Reading(results[0]).likely_players() == [player("Moth")]
    name_players(results[1], {1: player("Moth")})
    assert list(game.server_results.values_list("status", flat=True)) == ["stored"] * 2
    assert game.server_results.first().match_id == match.pk
    assert send(game, "Sniper", "Pike").status == "stored"


def test_an_unknown_name_can_be_a_new_player_or_be_left_out(game):
    name_players(result := send(game, "Fox Dodo", "Pike Sarge"), {1: NEW_PLAYER, 3: NOBODY})
    result.refresh_from_db()
    assert shown(result.match_id) == {"Fox Dodo": 1, "Pike": 2}
    assert send(game, "Fox", "Sarge").status == "ignored"


def test_the_games_stock_name_is_asked_about_each_time(game):
    name_players(send(game, "UnnamedPlayer", "Pike"), {0: player("Fox")})
    assert shown(Match.objects.get().pk) == {"Fox": 1, "Pike": 2}
    assert send(game, "UnnamedPlayer", "Pike").status == "unknown-names"


def test_nobody_is_named_who_is_already_in_the_match(game):
    with pytest.raises(Refusal, match="Pike is already in this match"):
        name_players(send(game, "Sniper", "Pike"), {0: player("Pike")})
    assert not game.in_game_names.exists()


def test_a_name_that_becomes_known_another_way_ends_the_wait(game):
    send(game, "Sniper", "Pike")
    set_aliases(player("Fox"), ["Sniper"])
    work("servers")
    assert shown(Match.objects.get().pk) == {"Fox": 1, "Pike": 2}


def test_a_player_is_known_by_their_account_from_their_first_match(game):
    send(game, "Fox@1", "Pike@2")
    assert shown(send(game, "Pike@1", "Camper@2").match_id) == {"Fox": 1, "Pike": 2}
    assert send(game, "Fox@3", "Pike@2").status == "unknown-names"


def test_a_result_that_breaks_the_games_rules_waits_with_the_cause(game):
    change_game(game, allow_uneven=False)
    result = send(game, "Fox Moth", "Pike")
    assert (result.status, result.cause) == ("refused", "Arena is played with teams of equal size.")
    change_game(game, allow_uneven=True)
    answer_for_result(result, "again", TESTER)
    assert shown(result.match_id) == {"Fox Moth": 1, "Pike": 2}


def test_a_free_for_all_keeps_its_order(game):
    match = start(game, "Fox", "Moth", "Pike", "Wren")
    send(game, "Pike", "Fox", "Moth", scores=(9, 5, 2))
    assert shown(match.pk) == {"Fox": 2, "Moth": 3, "Pike": 1}


def test_a_new_match_goes_to_the_event_that_its_players_attend(game):
    here, _elsewhere = party(add_game("Golf"), NAMES[:4]), party(game, NAMES[4:6], "Elsewhere")
    events = [
        Match.objects.get(pk=send(game, *teams).match_id).event
        for teams in [TEAMS, ("Seal", "Mole")]
    ]
    assert events == [here, None]


def test_a_queues_match_needs_no_confirming(game):
    League.objects.create(confirm_hours=24)
    change_game(game, queue_size=2)
    for name in ("Fox", "Moth"):
        member(name)
        join_queue(game, player(name))
    send(game, "Fox", "Moth")
    assert Match.objects.get().status == "finished"


def test_it_plays_a_tournaments_fixture_unless_the_teams_were_mixed(event):
    cup = cups.begin(event, players=4, stations=1)
    match = cups.start_game(cups.called(cup)[0], TESTER)
    (a, b), (c, d) = (team.split() for team in shown(match.pk))
    assert send(event.game, f"{a} {c}", f"{b} {d}").match_id != match.pk
    assert send(event.game, f"{c} {d}", f"{a} {b}").match_id == match.pk
    assert (cups.called(cup), load_document(match.pk).sides) == ([], None)


def test_no_result_is_taken_for_a_game_with_secret_roles(db):
    with pytest.raises(Refusal, match="secret"):
        send(add_game("Wolves", "hidden-roles"), *TEAMS)


def test_an_old_match_of_the_same_teams_is_left_alone(game):
    old = play(game, *TEAMS)
    Match.objects.update(reported_at=timezone.now() - timedelta(minutes=6))
    now = timezone.now()
    assert take_result(game, logged(*TEAMS), now, now)[0].match_id != old.pk
