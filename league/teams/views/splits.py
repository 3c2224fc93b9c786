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
from league.models import Event, Game, Match, Player
from league.teams.actions.picking import (
    assume_winner,
    change_running_teams,
    remove_assumed,
    start_teams,
)
from league.teams.engine.adjust import swap_or_move
from league.teams.engine.reasons import Proposal, appraise
from league.teams.engine.rebalance import rebalance
from league.teams.engine.room import Room
from league.teams.engine.rules import Rules, Teams, describe_sizes
from league.teams.forms import SplitForm, read_matches, read_rules, read_split, write_team
from league.teams.queries.cards import SplitCard
from league.teams.queries.lineups import load_room
from league.teams.views.picker import list_available, read_earlier_match, starting_point


@allow_in_event(Role.GUEST, POST)
def adjust(request: Request, event: Event | None) -> HttpResponse:
    """Answers with the changed split. It stores nothing."""
    sent = cleaned(SplitForm(request.POST))
    game = sent["game"]
    [teams] = read_matches(event, game, request.POST.get("split", ""))
    rules = sum(read_rules(event, request.GET.getlist("rule")).values(), Rules[Player]())
    context: dict[str, object] = {"event": event, "several": "several" in request.POST, "seen": ""}
    if event and "rebalance" in request.POST and not game.co_op:
        players = list_available(event, read_earlier_match(request, event))
        teams = starting_point(game, teams, players)
        proposal = rebalance(load_room(game, players, event, len(teams), rules), teams)
        context["seen"] = write_team(players)
    else:
        groups = (*teams, read_split(event, request.POST.get("bench", ""))[0])
        players = [player for group in groups for player in group]
        room = load_room(game, players, event, len(teams), rules)
        tapped = [player for player in players if str(player.pk) in request.POST.getlist("tapped")]
        proposal = appraise_by_hand(room, game, swap_or_move(groups, tapped, sent["to"])[:-1])
    context["card"] = SplitCard(game, proposal, sent["card"] or 0, sent["replaces"])
    return render(request, "teams/adjusted.html", context)


def appraise_by_hand(room: Room[Player], game: Game, teams: Teams[Player]) -> Proposal[Player]:
    """People may overrule their own rules, so a broken one is only pointed out."""
    sizes = [len(team) for team in teams]
    proposal = appraise(room, teams)
    warnings = [
        _("This breaks a rule: %(rule)s.") % {"rule": rule}
        for rule in room.rules.broken_by(teams).describe()
    ]
    if not room.shape.allows(sizes):
        warnings.append(
            _("%(game)s cannot be played %(sizes)s.")
            % {"game": game, "sizes": describe_sizes(sizes)}
        )
    warning = " ".join([*warnings, proposal.warning]).strip()
    return replace(proposal, label=_("Changed by hand"), warning=warning)


@allow_in_event(Role.GUEST, POST)
def start(request: Request, event: Event | None) -> HttpResponse:
    sent, actor = cleaned(SplitForm(request.POST)), request.viewer.actor
    game = sent["game"]
    matches = read_matches(event, game, *request.POST.getlist("split") or [""])
    if event and sent["replaces"]:
        running: Match = get_object_or_404(event.matches, pk=sent["replaces"])
        change_running_teams(event, running, matches[0], actor)
    else:
        handicaps = {int(pk): sent["handicap"] for pk in sent["handicapped"].split(".") if pk}
        start_teams(event, game, matches, actor, sent["key"], map=sent["map"], handicaps=handicaps)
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
