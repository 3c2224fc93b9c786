"""What the check at a start says, and what it lets through."""

from datetime import timedelta

import pytest
from django.utils import timezone

from league.games.actions import add_game, change_game, set_positions
from league.matches.actions.gate import BreaksRules, NotPlaying, Waive
from league.matches.actions.play import finish_match, undo_result
from league.matches.actions.starting import start_match, start_rematch
from league.matches.actions.writer import amend_match
from league.models import Match
from league.models.documents import load_document
from league.party.actions.events import remember_choices, set_attendance, switch_game
from league.roster.actions import set_retired
from league.teams.actions.picking import save_rule
from tests.factories import TESTER, ids, player

URL = "/events/winter-lan/teams/"


def players(names):
    return list(map(player, names.split()))


def start(event, *teams, **details):
    return start_match(event, event.game, list(map(ids, teams)), TESTER, **details)


@pytest.mark.parametrize(
    ("status", "cause"),
    [("gone", "Moth is no longer here."), ("skipping", "Moth is sitting out this game.")],
)
def test_it_names_who_cannot_play(event, status, cause):
    set_attendance(event, players("Moth"), status)
    with pytest.raises(NotPlaying, match=cause):
        start(event, "Fox", "Moth")


def test_someone_who_is_away_only_by_the_clock_or_never_checked_in_can_be_named(event):
    event.attendance.update(status="away", changed_at=timezone.now() - timedelta(days=1))
    assert start(event, "Fox", "Mole").status == "playing"


def test_a_retry_and_an_undo_are_no_new_start(event):
    match = start(event, "Fox", "Moth", key="once")
    set_attendance(event, players("Moth"), "gone")
    assert start(event, "Fox", "Moth", key="once") == match
    finish_match(match.pk, [1, 2], TESTER)
    undo_result(match.pk, TESTER)
    assert Match.objects.get().status == "playing"


def test_a_broken_rule_is_asked_about_once(event):
    save_rule(event, "apart", players("Fox Moth"))
    with pytest.raises(BreaksRules, match="break a rule: keep Fox and Moth apart"):
        start(event, "Fox Moth", "Pike Wren")
    match = start(event, "Fox Moth", "Pike Wren", waive=Waive.RULES)
    amend_match(match.pk, TESTER, teams=[ids("Fox Moth"), ids("Pike Lynx")])
    assert player("Lynx").pk in load_document(match.pk).players


def test_the_api_can_overrule_a_rule(api, event):
    save_rule(event, "together", players("Fox Pike"))
    sent = {"game": "arena", "event": event.slug, "teams": [["Fox", "Moth"], ["Pike", "Wren"]]}
    assert list(api.post("/api/v1/matches/start/", sent, format="json").data) == ["break_rules"]
    reply = api.post("/api/v1/matches/start/", sent | {"break_rules": True}, format="json")
    assert reply.data["teams"] == sent["teams"]


def test_a_rule_that_a_swap_breaks_is_shown_and_needs_no_further_tap(guest, event):
    save_rule(event, "apart", players("Fox Moth"))
    fox, moth, pike, wren = ids("Fox Moth Pike Wren")
    sent = {"game": event.game_id, "split": f"{fox}.{pike}-{moth}.{wren}", "tapped": [pike, moth]}
    page = guest.post(URL + "adjust/", sent).text
    assert "This breaks a rule: keep Fox and Moth apart." in page
    assert 'name="break_rules"' in page


def test_rules_do_not_bind_where_there_are_no_teams(guest, event):
    save_rule(event, "together", players("Fox Moth"))
    save_rule(event, "pin", players("Pike"), team=2)
    assert start(event, "Fox", "Moth").status == "playing"
    assert guest.get(URL).context["problem"] == ""
    switch_game(event, add_game("Karts", "free-for-all"))
    save_rule(event, "together", players("Wren Lynx"))
    page = guest.get(URL).context
    assert (page["problem"], page["rules"]) == ("", None)


def test_a_position_that_nobody_could_fill_is_no_fault(event, game):
    change_game(game, positions={"keeper": 1})
    set_positions(game, {player("Fox"): ["keeper"]})
    seats = load_document(start(event, "Fox Moth", "Pike Wren").pk).seats
    assert [[seat.position for seat in team] for team in seats] == [["keeper", ""], ["", ""]]


def test_a_rematch_changes_sides_unless_someone_is_kept_on_one(event, game):
    change_game(game, side_names=["Attack", "Defence"])
    match = start(event, "Fox Moth", "Pike Wren", sides=game.side_names)
    save_rule(event, "pin", players("Fox"), team=0)
    again = start_rematch(finish_match(match.pk, [1, 2], TESTER), TESTER)
    assert load_document(again.pk).teams == load_document(match.pk).teams


def test_a_map_that_someone_picks_goes_before_the_vote(guest, event, game):
    change_game(game, maps=["Dust", "Inferno", "Nuke"])
    remember_choices(event, game, next_map="Nuke")
    sent = {"game": game.pk, "split": "{}-{}".format(*ids("Fox Moth"))}
    guest.post(URL + "start/", sent | {"map": "Dust", "offered_map": "Nuke"})
    assert Match.objects.get().map == "Dust"


def test_a_rematch_against_a_rule_asks(guest, event):
    match = finish_match(start(event, "Fox Moth", "Pike Wren").pk, [1, 2], TESTER)
    save_rule(event, "apart", players("Fox Moth"))
    url = f"/events/winter-lan/matches/{match.pk}/rematch/"
    assert list(guest.post(url).context["question"].answers) == ["no", "yes"]
    guest.post(url, {"break_rules": "yes"})
    assert Match.objects.count() == 2


def test_a_rematch_keeps_sides_whose_sizes_were_chosen(event, game):
    change_game(game, side_names=["Attack", "Defence"])
    remember_choices(event, game, {"sizes": [1, 3]})
    match = start(event, "Fox", "Moth Pike Wren", sides=game.side_names)
    again = start_rematch(finish_match(match.pk, [1, 2], TESTER), TESTER)
    assert load_document(again.pk).teams == load_document(match.pk).teams


def test_a_rematch_without_a_leaver_keeps_its_map_and_stays_a_friendly(guest, event, game):
    change_game(game, maps=["Dust", "Nuke"])
    match = start(event, "Fox Moth", "Pike Wren", rated=False, map="Nuke")
    finish_match(match.pk, [1, 2], TESTER)
    set_attendance(event, players("Moth"), "gone")
    page = guest.post(f"/events/winter-lan/matches/{match.pk}/rematch/", follow=True)
    assert page.context["maps"] == ["Nuke", "Dust"]
    assert f'action="{URL}start/?from={match.pk}"' in page.text
    sent = {"game": game.pk, "split": page.context["cards"][0].split}
    guest.post(f"{URL}start/?from={match.pk}", sent)
    assert not Match.objects.get(status="playing").rated


def test_no_teams_are_offered_with_someone_who_has_retired(api, event):
    set_retired(players("Fox"), True)
    reply = api.post("/api/v1/games/arena/proposals/", {"players": ["Fox", "Moth"]}, format="json")
    assert (reply.status_code, "Fox has retired" in reply.text) == (400, True)
