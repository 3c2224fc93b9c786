"""What can be done with one split: change it by hand, call it unfair, or start it."""

from dataclasses import replace

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from league.core.access import POST, Role, allow_in_event
from league.core.forms import cleaned
from league.core.places import home_of, url_at
from league.core.viewer import Request
from league.matches.actions.gate import Waive
from league.matches.actions.play import TeamsChanged
from league.matches.queries.lobby import Lobby
from league.models import Event, Match, Player
from league.teams.actions.picking import (
    assume_winner,
    change_running_teams,
    remove_assumed,
    start_teams,
)
from league.teams.engine.adjust import swap_or_move
from league.teams.engine.reasons import Proposal, appraise
from league.teams.engine.rules import Teams, describe_sizes
from league.teams.forms import SplitForm, read_matches, read_split, write_team
from league.teams.queries.adjusting import adjust_teams, players_for
from league.teams.queries.cards import SplitCard
from league.teams.queries.lineups import load_room
from league.teams.views.picker import read_earlier_match


@allow_in_event(Role.GUEST, POST)
def adjust(request: Request, event: Event | None) -> HttpResponse:
    """Answers with the changed split. It stores nothing."""
    sent = cleaned(SplitForm(request.POST))
    game = sent["game"]
    [teams] = read_matches(event, game, request.POST.get("split", ""))
    context: dict[str, object] = {"event": event, "several": "several" in request.POST, "seen": ""}
    bench = read_split(event, request.POST.get("bench", ""))[0]
    if event and "rebalance" in request.POST and not game.co_op:
        lobby = Lobby(game, players_for(event, read_earlier_match(request, event)), event)
        proposal = adjust_teams(lobby, teams, len(bench))[0]
        context["seen"] = write_team(lobby.players)
    else:
        players = [player for group in (*teams, bench) for player in group]
        lobby = Lobby(game, players, event).in_teams(len(teams))
        tapped = [player for player in players if str(player.pk) in request.POST.getlist("tapped")]
        proposal = appraise_by_hand(lobby, swap_or_move((*teams, bench), tapped, sent["to"])[:-1])
    faults = lobby.faults(proposal.teams)
    number = sent["card"] or 0
    context["card"] = SplitCard(game, proposal, number, sent["replaces"], sent["stamp"], faults)
    return render(request, "teams/adjusted.html", context)


def appraise_by_hand(lobby: Lobby, teams: Teams[Player]) -> Proposal[Player]:
    proposal, sizes = appraise(load_room(lobby), teams), [len(team) for team in teams]
    if not lobby.shape.allows(sizes):
        warning = _("%(game)s cannot be played %(sizes)s.")
        proposal = replace(
            proposal, warning=warning % {"game": lobby.game, "sizes": describe_sizes(sizes)}
        )
    return replace(proposal, label=_("Changed by hand"))


@allow_in_event(Role.GUEST, POST)
def start(request: Request, event: Event | None) -> HttpResponse:
    sent, actor = cleaned(SplitForm(request.POST)), request.viewer.actor
    game = sent["game"]
    matches = read_matches(event, game, *request.POST.getlist("split") or [""])
    waive = Waive.RULES if sent["break_rules"] else Waive.NOTHING
    if event and sent["replaces"]:
        running: Match = get_object_or_404(event.matches, pk=sent["replaces"])
        try:
            change_running_teams(event, running, matches[0], actor, waive, sent["stamp"])
        except TeamsChanged as change:
            messages.info(request, str(change))
            return redirect(url_at(event, "picker", query={"from": running.pk}))
    else:
        handicaps = {int(pk): sent["handicap"] for pk in sent["handicapped"].split(".") if pk}
        earlier = event and read_earlier_match(request, event)
        details = {"map": sent["map"], "keep_map": sent["map"] != sent["offered_map"]}
        details["rated"] = not earlier or earlier.rated or game.co_op  # a friendly stays one
        start_teams(
            event, game, matches, actor, sent["key"], handicaps=handicaps, waive=waive, **details
        )
    return redirect(home_of(event))


@allow_in_event(Role.GUEST, POST)
def assume(request: Request, event: Event) -> HttpResponse:
    sent = cleaned(SplitForm(request.POST))
    [teams] = read_matches(event, sent["game"], request.POST.get("split", ""))
    assume_winner(event, sent["game"], teams, sent["winner"], request.viewer.actor, sent["key"])
    messages.success(request, _("Noted. These new teams take your judgement into account."))
    return redirect(url_at(event, "picker", query=request.GET))


@allow_in_event(Role.GUEST, POST)
def forget(request: Request, event: Event, match_id: int) -> HttpResponse:
    remove_assumed(event, match_id, request.viewer.actor)
    messages.success(request, _("That judgement is removed."))
    return redirect(url_at(event, "picker", query=request.GET))
