"""What people do while a tournament runs."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from league.core.access import POST, Role, allow_in_event
from league.core.admin.lookups import as_id
from league.core.forms import bind, cleaned
from league.core.refusal import Refusal
from league.core.viewer import Request
from league.models import Event
from league.models.tournaments import Pairing, Team
from league.party.forms.results import read_places
from league.tournaments.actions import people, play, rounds
from league.tournaments.actions.setup import rename_team
from league.tournaments.forms import EntrantForm, RoundForm, SubstituteForm, TeamNameForm, team_form
from league.tournaments.views.pages import find_tournament, load_board


def find_pairing(event: Event, pk: int, fixture: int) -> Pairing:
    return get_object_or_404(find_tournament(event, pk).pairings, pk=fixture)


def find_team(event: Event, pk: int, team: int) -> Team:
    return get_object_or_404(find_tournament(event, pk).teams, pk=team)


@allow_in_event(Role.GUEST, POST)
def start(request: Request, event: Event, pk: int, fixture: int) -> HttpResponse:
    play.start_game(find_pairing(event, pk, fixture), request.viewer.actor)
    return redirect(event)  # where the result is tapped in


@allow_in_event(Role.GUEST, POST)
def report(request: Request, event: Event, pk: int, fixture: int) -> HttpResponse:
    """The winner is a team's id, or "draw". A heat sends a place for each team instead."""
    sent, pairing = request.POST, find_pairing(event, pk, fixture)
    teams, winner = list(map(as_id, sent.getlist("team"))), sent.get("winner")
    ranks = (
        [1 if winner in ("draw", str(team)) else 2 for team in teams]
        if winner
        else read_places(sent.getlist("place"))
    )
    if not ranks or len(ranks) != len(teams) or 1 not in ranks:
        raise Refusal(_("Say who won."), "ranks")
    play.report_game(
        pairing,
        as_id(sent.get("game", "")),
        dict(zip(teams, ranks, strict=True)),
        request.viewer.actor,
    )
    return redirect(f"{pairing.tournament.get_absolute_url()}#play")


@allow_in_event(Role.GUEST, POST)
def enter_team(request: Request, event: Event, pk: int) -> HttpResponse:
    board = load_board(event, pk)
    tournament, values = board.tournament, cleaned(bind(request, team_form, board))
    people.enter_team(tournament, values["name"], [player.name for player in values["players"]])
    return redirect(tournament)


@allow_in_event(Role.GUEST, POST)
def stand_in(request: Request, event: Event, pk: int, fixture: int) -> HttpResponse:
    values = cleaned(SubstituteForm(request.POST))
    people.substitute(find_pairing(event, pk, fixture), actor=request.viewer.actor, **values)
    messages.success(
        request,
        _("%(reserve)s plays in place of %(leaving)s.")
        % {"reserve": values["reserve"], "leaving": values["leaving"]},
    )
    return redirect("fixture", event.slug, pk, fixture)


@allow_in_event(Role.ORGANISER, POST)
def walkover(request: Request, event: Event, pk: int, fixture: int, team: int) -> HttpResponse:
    play.give_walkover(find_pairing(event, pk, fixture), team)
    return redirect("fixture", event.slug, pk, fixture)


@allow_in_event(Role.ORGANISER, POST)
def reopen(request: Request, event: Event, pk: int, fixture: int) -> HttpResponse:
    play.take_back_walkover(find_pairing(event, pk, fixture))
    return redirect("fixture", event.slug, pk, fixture)


@allow_in_event(Role.GUEST, POST)
def rename(request: Request, event: Event, pk: int, team: int) -> HttpResponse:
    rename_team(find_team(event, pk, team), cleaned(TeamNameForm(request.POST))["name"])
    return redirect("tournament", event.slug, pk)


@allow_in_event(Role.ORGANISER, POST)
def withdraw(request: Request, event: Event, pk: int, team: int) -> HttpResponse:
    play.set_withdrawn(find_team(event, pk, team), "come_back" not in request.POST)
    return redirect("tournament", event.slug, pk)


@allow_in_event(Role.GUEST, POST)
def join(request: Request, event: Event, pk: int) -> HttpResponse:
    tournament = find_tournament(event, pk)
    player = people.join_tournament(tournament, cleaned(TeamNameForm(request.POST))["name"])
    messages.success(
        request,
        _("%(player)s is in %(tournament)s.") % {"player": player, "tournament": tournament},
    )
    return redirect(tournament)


@allow_in_event(Role.GUEST, POST)
def leave(request: Request, event: Event, pk: int) -> HttpResponse:
    tournament = find_tournament(event, pk)
    player = cleaned(EntrantForm(request.POST))["player"]
    people.leave_tournament(tournament, player)
    messages.success(
        request,
        _("%(player)s has left %(tournament)s.") % {"player": player, "tournament": tournament},
    )
    return redirect(tournament)


@allow_in_event(Role.GUEST, POST)
def draw(request: Request, event: Event, pk: int) -> HttpResponse:
    tournament = find_tournament(event, pk)
    rounds.draw_next_round(tournament, cleaned(RoundForm(request.POST))["round"])
    return redirect(tournament)


@allow_in_event(Role.ORGANISER, POST)
def redraw(request: Request, event: Event, pk: int) -> HttpResponse:
    tournament = find_tournament(event, pk)
    rounds.redraw_round(tournament)
    return redirect(tournament)


@allow_in_event(Role.ORGANISER, POST)
def resolve(request: Request, event: Event, pk: int) -> HttpResponse:
    tournament = find_tournament(event, pk)
    choice = request.POST.get("choice")
    if choice not in ("keep", "replay"):
        raise Refusal(_("Choose whether to keep the later matches or to play them again."))
    rounds.resolve_dispute(tournament, replay=choice == "replay")
    return redirect(tournament)
