"""What people do while a tournament runs."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from league.core.access import Role
from league.core.admin.lookups import as_id
from league.core.forms import bind, cleaned
from league.core.name_lists import ask_about_namesakes
from league.core.refusal import Refusal
from league.core.viewer import Request
from league.models import Player
from league.models.tournaments import Pairing, Tournament
from league.party.forms.results import read_places
from league.tournaments.actions import people, play, rounds
from league.tournaments.actions.setup import rename_team
from league.tournaments.forms import EntrantForm, RoundForm, SubstituteForm, TeamNameForm, team_form
from league.tournaments.views.pages import change_by, load_board


@change_by(Role.GUEST)
def start(request: Request, pairing: Pairing) -> HttpResponse:
    if play.call_off_if_short(pairing):
        messages.info(request, play.CALLED_OFF)
        return redirect(pairing.tournament)
    play.start_game(pairing, request.viewer.actor)
    return redirect(pairing.tournament.event)  # where the result is tapped in


@change_by(Role.GUEST)
def report(request: Request, pairing: Pairing) -> HttpResponse:
    """The winner is a team's id, or "draw". A heat sends a place for each team instead."""
    sent = request.POST
    teams, winner = list(map(as_id, sent.getlist("team"))), sent.get("winner")
    ranks = (
        [1 if winner in ("draw", str(team)) else 2 for team in teams]
        if winner
        else read_places(sent.getlist("place"))
    )
    if not ranks or len(ranks) != len(teams) or 1 not in ranks:
        raise Refusal(_("Say who won."), "ranks")
    by_team = dict(zip(teams, ranks, strict=True))
    play.report_game(pairing, as_id(sent.get("game", "")), by_team, request.viewer.actor)
    return redirect(f"{pairing.tournament.get_absolute_url()}#play")


@change_by(Role.GUEST)
def enter_team(request: Request, tournament: Tournament) -> None:
    values = cleaned(bind(request, team_form, load_board(tournament.event, tournament.pk)))
    people.enter_team(tournament, values["name"], [player.name for player in values["players"]])


@change_by(Role.GUEST)
def stand_in(request: Request, pairing: Pairing) -> None:
    values = cleaned(SubstituteForm(request.POST))
    people.substitute(pairing, actor=request.viewer.actor, **values)
    messages.success(request, _("%(reserve)s plays in place of %(leaving)s.") % values)


@change_by(Role.ORGANISER)
def walkover(request: Request, pairing: Pairing, team: int) -> None:
    play.give_walkover(pairing, team)


@change_by(Role.ORGANISER)
def reopen(request: Request, pairing: Pairing) -> None:
    play.take_back_walkover(pairing)


@change_by(Role.GUEST)
def rename(request: Request, tournament: Tournament, team: int) -> None:
    rename_team(
        get_object_or_404(tournament.teams, pk=team), cleaned(TeamNameForm(request.POST))["name"]
    )


@change_by(Role.ORGANISER)
def withdraw(request: Request, tournament: Tournament, team: int) -> None:
    play.set_withdrawn(
        get_object_or_404(tournament.teams, pk=team), "come_back" not in request.POST
    )


@change_by(Role.GUEST)
def join(request: Request, tournament: Tournament) -> None:
    name = cleaned(TeamNameForm(request.POST))["name"]
    entered = tournament.entrants.filter(has_left=False).exclude(player=request.viewer.player)
    ask_about_namesakes(
        request.POST, "name", [name], Player.objects.filter(pk__in=entered.values("player"))
    )
    player = people.join_tournament(tournament, name)
    messages.success(
        request,
        _("%(player)s is in %(tournament)s.") % {"player": player, "tournament": tournament},
    )


@change_by(Role.GUEST)
def leave(request: Request, tournament: Tournament) -> None:
    player = cleaned(EntrantForm(request.POST))["player"]
    people.leave_tournament(tournament, player)
    messages.success(
        request,
        _("%(player)s has left %(tournament)s.") % {"player": player, "tournament": tournament},
    )


@change_by(Role.GUEST)
def draw(request: Request, tournament: Tournament) -> None:
    rounds.draw_next_round(tournament, cleaned(RoundForm(request.POST))["round"])


@change_by(Role.ORGANISER)
def redraw(request: Request, tournament: Tournament) -> None:
    rounds.redraw_round(tournament)


@change_by(Role.ORGANISER)
def resolve(request: Request, tournament: Tournament) -> None:
    choice = request.POST.get("choice")
    if choice not in ("keep", "replay"):
        raise Refusal(_("Choose whether to keep the later matches or to play them again."))
    rounds.resolve_dispute(tournament, replay=choice == "replay")
