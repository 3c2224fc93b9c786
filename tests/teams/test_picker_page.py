from collections import Counter

import numpy as np
import pytest

from league.core.records import line_up
from league.games.actions import add_game, change_game, set_levels, set_positions
from league.matches.actions.cancelling import abandon_match
from league.matches.actions.play import finish_match
from league.matches.queries.lobby import Lobby
from league.models import Match, Player
from league.models.documents import load_document
from league.party.actions.events import check_in_by_name, set_attendance, switch_game
from league.teams.actions.picking import save_rule
from league.teams.engine.picker import propose
from league.teams.forms import write_split
from league.teams.queries.lineups import load_room
from league.teams.queries.playing_next import playing_next
from ratings.current import forecast_now
from ratings.replay import catch_up
from tests.factories import NAMES, TESTER, ids, join, party, play

URL = "/events/winter-lan/teams/"


def named(names):
    return [Player.objects.get(name=name) for name in names.split()]


def first_card(client, query=""):
    return client.get(URL + query).context["cards"][0]


def fields(card, **more):
    return {"game": card.game.pk, "split": card.split, "bench": card.bench, "key": card.key, **more}


def start(client, card):
    assert client.post(URL + "start/", fields(card)).status_code == 302
    return Match.objects.latest("id")


@pytest.mark.slow
def test_the_first_split_starts_once_however_often_it_is_sent(guest):
    card = first_card(guest)
    assert sorted(map(len, card.proposal.teams)) == [5, 6]
    match = start(guest, card)
    assert "-".join(".".join(map(str, t)) for t in load_document(match.pk).teams) == card.split
    finish_match(match.pk, [1, 2], TESTER)
    assert start(guest, card) == match
    assert line_up(first_card(guest).proposal.teams) != line_up(card.proposal.teams)


def test_swapping_and_moving_change_the_chances(guest, game):
    set_levels(game, {player: 1 + index % 5 for index, player in enumerate(Player.objects.all())})
    card = first_card(guest)
    strong, weak = named("Moth Crow")
    rest = [player for player in Player.objects.all() if player not in (strong, weak)]
    sent = fields(card, split=write_split(((strong, *rest[:4]), (weak, *rest[4:]))))

    def adjust(**more):
        return guest.post(URL + "adjust/", sent | more).context["card"].proposal

    swapped, moved = adjust(tapped=[strong.pk, weak.pk]), adjust(tapped=weak.pk, to=0)
    assert (swapped.teams[0][0], swapped.teams[1][0]) == (weak, strong)
    assert [len(team) for team in moved.teams] == [6, 5]
    assert moved.win_chances[0] > swapped.win_chances[0]
    assert adjust(tapped=weak.pk, to=2).bench == (weak,)


@pytest.mark.slow
@pytest.mark.parametrize("system", ["adaptive", "elo", "fit", "mmr"])
def test_an_assumed_match_informs_the_ratings_until_it_is_removed(guest, game, system):
    change_game(game, rating_system=system, placement_matches=0)  # so that mmr hides nobody
    set_attendance(game.event_set.get(), named("Wasp"), "away")
    card = first_card(guest)
    teams = [[player.pk for player in team] for team in card.proposal.teams]
    guest.post(URL + "assumed/", fields(card, winner=1))
    assert line_up(first_card(guest).proposal.teams) != line_up(card.proposal.teams)
    assert forecast_now(game, teams)[1] > 0.52
    assert set(game.ratings.values_list("matches", flat=True)) == {0}
    guest.post(f"{URL}assumed/{Match.objects.get(assumed=True).pk}/remove/")
    catch_up()
    assert forecast_now(game, teams) == pytest.approx([0.5, 0.5])


def test_only_assumed_matches_can_be_removed_here(guest, game, event):
    match = play(game, "Fox", "Moth", event=event)
    guest.post(f"{URL}assumed/{match.pk}/remove/")
    assert Match.objects.count() == 1


def test_rules_are_saved_once_and_conflicts_are_named(guest, event):
    together = {"kind": "together", "players": ids("Fox Moth")}
    for _ in range(2):
        guest.post(URL + "rules/", together)
    pinned = guest.post(
        URL + "rules/", {"kind": "pin", "players": ids("Fox"), "team": 1}, follow=True
    )
    for card in pinned.context["cards"]:
        assert set(named("Fox Moth")) <= set(card.proposal.teams[1])
    clash = guest.post(URL + "rules/", {"kind": "apart", "players": ids("Fox Moth")}, follow=True)
    assert clash.context["problem"] == (
        "These rules cannot all hold in 6v5: keep Fox and Moth together; keep Fox and Moth apart."
    )
    guest.post(f"{URL}rules/{event.team_rules.get(kind='together').pk}/remove/")
    assert [rule.kind for rule in event.team_rules.all()] == ["pin", "apart"]


@pytest.mark.slow
def test_the_bench_takes_turns_and_is_not_rated(guest, game, event):
    change_game(game, max_team_size=4)
    sat = Counter()
    for _ in range(7):
        card = first_card(guest)
        match = start(guest, card)
        assert set(playing_next(event)) > set(card.proposal.bench)
        finish_match(match.pk, [1, 2], TESTER)
        sat.update(card.proposal.bench)
        assert np.ptp([sat[player] for player in Player.objects.all()]) <= 1
    guest.get(URL)
    assert all(rating.matches == 7 - sat[rating.player] for rating in game.ratings.all())


def test_the_bench_takes_turns_without_an_event(game):
    change_game(game, max_team_size=1)
    players = list(Player.objects.filter(pk__in=ids("Fox Moth Pike")))
    benched = []
    for _ in range(3):
        first = propose(load_room(Lobby(game, players)))[0]
        play(game, *([player.name for player in team] for team in first.teams))
        benched += first.bench
    assert set(benched) == set(players)


def test_a_room_that_is_all_playing_is_not_told_to_check_people_in(guest, event):
    start(guest, first_card(guest))
    page = guest.get(URL).text
    assert "11 players are in a running match" in page
    assert "check more people in" not in page


@pytest.mark.slow
def test_several_duels_start_together_and_the_odd_one_out_changes(guest, event):
    switch_game(event, add_game("Chess", "duel"))
    benched = []
    for _ in range(3):
        page = guest.get(URL + "?at_once=5").context
        splits = [card.split for card in page["cards"]]
        guest.post(URL + "start/", {"game": event.game_id, "split": splits})
        assert set(playing_next(event)) > set(page["plan"].bench)
        assert guest.get(URL).context["problem"] == "This needs at least 2 players, not 1."
        benched += page["plan"].bench
        for match in Match.objects.filter(status="playing"):
            finish_match(match.pk, [1, 2], TESTER)
    assert (Match.objects.count(), len(set(benched))) == (15, 3)


def test_nobody_is_in_two_running_matches(guest, game):
    fox, moth, pike = ids("Fox Moth Pike")
    reply = guest.post(
        URL + "start/", {"game": game.pk, "split": [f"{fox}-{moth}", f"{fox}-{pike}"]}
    )
    assert (reply.status_code, Match.objects.count()) == (400, 0)


@pytest.mark.slow
def test_a_free_for_all(guest, event):
    switch_game(event, add_game("Karts", "free-for-all"))
    race = start(guest, first_card(guest))
    check_in_by_name(event, ["Mole"])
    assert (race.sides.count(), len(first_card(guest, f"?from={race.pk}").teams)) == (11, 12)


def test_a_running_match_is_rebalanced_around_an_arrival_and_a_leaver(guest, event):
    card = first_card(guest)
    match, leaver = start(guest, card), card.proposal.teams[0][0]
    set_attendance(event, [leaver], "gone")
    [mole] = check_in_by_name(event, ["Mole"])
    again = first_card(guest, f"?from={match.pk}")
    assert again.proposal.label == "Nobody changes team"
    guest.post(URL + "start/", fields(again, replaces=again.replaces))
    players = load_document(Match.objects.get().pk).players
    assert mole.pk in players
    assert leaver.pk not in players


def test_teams_with_someone_who_left_do_not_start(guest, event):
    card = first_card(guest)
    set_attendance(event, named("Moth"), "gone")
    assert b"Moth is no longer here" in guest.post(URL + "start/", fields(card)).content


@pytest.mark.slow
@pytest.mark.parametrize(
    "query",
    [
        "lean=9",
        "teams=1",
        "teams=99",
        "sizes=x",
        "sizes=9v9",
        "sizes=0v3",
        "at_once=9",
        "show=0",
        "from=x",
        "from=99",
        "teams=3&at_once=2",
    ],
)
def test_odd_addresses_get_an_answer(guest, query):
    assert guest.get(f"{URL}?{query}").status_code in (200, 400, 404)


@pytest.mark.parametrize("route", ["start/", "adjust/", "assumed/"])
@pytest.mark.parametrize("split", ["", "-", "{0}", "{0}-{0}", "{0}-x", "{0}-99999", "{0}-²"])
def test_bad_splits_are_refused(guest, game, route, split):
    sent = {"game": game.pk, "split": split.format(*ids("Fox")), "winner": 0}
    assert guest.post(URL + route, sent).status_code == 400
    assert not Match.objects.exists()


@pytest.mark.parametrize("query", ["", "at_once=2&"])
def test_contradicting_rules_are_named_even_if_a_bench_could_hide_them(guest, game, query):
    change_game(game, max_team_size=2)
    for kind, names in ("together", "Fox Moth"), ("apart", "Fox Moth"), ("pin", "Pike"):
        save_rule(game.event_set.get(), kind, named(names))
    problem = guest.get(f"{URL}?{query}").context["problem"]
    assert problem.endswith(": keep Fox and Moth together; keep Fox and Moth apart.")


@pytest.mark.slow
@pytest.mark.parametrize("changed", [0, 1])
def test_rebalancing_one_of_two_matches_is_no_second_turn_on_the_bench(guest, game, event, changed):
    change_game(game, max_team_size=2)
    page = guest.get(URL + "?at_once=2").context
    guest.post(URL + "start/", {"game": game.pk, "split": [card.split for card in page["cards"]]})
    leaver = page["cards"][changed].proposal.teams[0][0]
    set_attendance(event, [leaver], "gone")
    again = first_card(guest, f"?from={Match.objects.order_by('id')[changed].pk}")
    guest.post(URL + "start/", fields(again, replaces=again.replaces))
    turns = load_room(Lobby(game, Player.objects.exclude(pk=leaver.pk), event)).turns
    sat_out = {player: turn.sat_out for player, turn in turns.items() if turn.sat_out}
    assert sat_out == dict.fromkeys(again.proposal.bench, 1)
    assert len(sat_out) == 2


def test_a_free_for_all_is_one_list_with_a_chance_beside_each_name(guest, event):
    switch_game(event, add_game("Karts", "free-for-all"))
    page = guest.get(URL).text
    assert '<bdi>Fox</bdi></span><span class="tag">9%</span>' in page
    assert "side-name" not in page


def test_a_turn_on_the_bench_counts_unless_the_whole_round_is_abandoned(guest, game, event):
    change_game(game, max_team_size=2)
    page = guest.get(URL + "?at_once=2").context
    guest.post(URL + "start/", {"game": game.pk, "split": [card.split for card in page["cards"]]})
    for match, bench in zip(Match.objects.order_by("id"), [page["plan"].bench, ()], strict=True):
        abandon_match(match.pk, TESTER)
        turns = load_room(Lobby(game, Player.objects.all(), event)).turns
        assert {player for player, turn in turns.items() if turn.sat_out} == set(bench)


def test_the_room_knows_who_keeps_losing(game):
    for _ in range(3):
        play(game, "Ann", "Bob")
    ann, bob = named("Ann Bob")
    assert load_room(Lobby(game, [ann, bob])).losing_runs == {bob: 3}


def test_a_small_room_is_told_why_teams_repeat_and_how_to_get_a_handicap(organiser, game):
    event = party(game, NAMES[:4])
    set_levels(game, dict(zip(named(" ".join(NAMES[:4])), (5, 3, 3, 1), strict=True)))
    finish_match(start(organiser, first_card(organiser)).pk, [1, 1], TESTER)
    assert "close games come before new teams" in organiser.get(URL).text
    assert "List handicaps for this game" in organiser.get(URL).text
    assert "An organiser can list handicaps" in join(event, "Fox").get(URL).text
    change_game(game, handicaps={"Hat": "small", "Pistols": "large"})
    page = organiser.get(URL)
    assert "List handicaps" not in page.text
    assert page.context["cards"][1].proposal.handicaps


def test_every_team_of_several_matches_has_its_keeper(guest, game):
    change_game(game, positions={"keeper": 1}, max_team_size=2)
    keepers = named("Fox Moth Pike Wren")
    set_levels(game, dict.fromkeys(Player.objects.all(), 1) | dict.fromkeys(keepers, 5))
    set_positions(game, {keeper: ["keeper"] for keeper in keepers})
    cards = guest.get(URL + "?at_once=2").context["cards"]
    assert [len({*team} & {*keepers}) for card in cards for team in card.proposal.teams] == [1] * 4
