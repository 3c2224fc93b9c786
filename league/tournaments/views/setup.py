"""The organiser's steps: the people, the teams, the format."""

from dataclasses import asdict, replace

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from league.core.access import POST, Role, allow_in_event
from league.core.admin.lookups import as_id
from league.core.forms import bind, cleaned, offer_only
from league.core.viewer import Request
from league.models import Event, Game
from league.models.tournaments import Tournament
from league.party.queries import players_here
from league.teams.actions.picking import drop_rule
from league.tournaments.actions import setup
from league.tournaments.engine.plan import Format, Plan, suggest_plan
from league.tournaments.forms import (
    AdjustForm,
    ArrangeForm,
    PlanForm,
    TeamSizeForm,
    TournamentForm,
    read_entries,
)
from league.tournaments.queries.preview import compare_formats
from league.tournaments.queries.state import sum_strengths
from league.tournaments.views.pages import change_by, load_board, show


@allow_in_event(Role.ORGANISER)
def new_tournament(request: Request, event: Event) -> HttpResponse:
    here = list(players_here(event))
    largest = event.game and event.game.max_team_size
    size = largest or (2 if len(here) in range(1, 16) else 4)
    form = TournamentForm(
        initial={"game": event.game and event.game.slug, "team_size": size, "players": here}
    )
    offer_only(form, players=here)
    context = {"event": event, "form": form, "games": Game.objects.exists()}
    return render(request, "tournaments/new.html", context)


@allow_in_event(Role.ORGANISER, POST)
def create(request: Request, event: Event) -> HttpResponse:
    values = cleaned(offer_only(bind(request, TournamentForm), players=players_here(event)))
    roster = read_entries(values)
    tournament = setup.create_tournament(
        event,
        values["game"],
        values["name"],
        values["team_size"],
        roster,
        sign_up=values["ticked"] and not (values["pasted"] or values["file"]),
        own_teams=values["own_teams"],
    )
    if tournament.is_solo and tournament.teams.count() > 1:  # there are no teams to look over
        return redirect("tournament-format", event.slug, tournament.pk)
    return redirect(tournament)


@change_by(Role.ORGANISER)
def rebalance(request: Request, tournament: Tournament) -> None:
    setup.form_teams(tournament, cleaned(TeamSizeForm(request.POST))["team_size"])


@change_by(Role.ORGANISER)
def arrange(request: Request, tournament: Tournament) -> None:
    values = cleaned(ArrangeForm(request.POST))
    if values["do"] == "swap":
        setup.swap_players(tournament, list(values["players"]))
    else:
        setup.add_rule(tournament, values["do"], list(values["players"]))


@change_by(Role.ORGANISER)
def remove_rule(request: Request, tournament: Tournament, rule: int) -> None:
    drop_rule(tournament.event, rule)


@allow_in_event(Role.ORGANISER)
def choose_format(request: Request, event: Event, pk: int) -> HttpResponse:
    """The form asks for itself again whenever it changes, to show each format's length."""
    board = load_board(event, pk)
    if board.tournament.started_at:
        return redirect(board.tournament)
    if request.GET:
        plan = Plan.of(cleaned(PlanForm(request.GET)))
    else:
        plan, game = suggest_plan(len(board.teams)), board.tournament.game
        if game.is_race and len(board.teams) > 2:
            plan = replace(
                plan, format=Format.HEATS, stations=1, rounds=2, heat_size=game.seats or 4
            )
    options = compare_formats(plan, board.state)
    form, strengths = PlanForm(initial=asdict(plan)), sum_strengths(board.state)
    seeds = sorted(board.teams, key=lambda team: -strengths[team.id])
    return show(request, "format", board, plan=plan, options=options, form=form, seeds=seeds)


@change_by(Role.ORGANISER)
def start(request: Request, tournament: Tournament) -> None:
    values = cleaned(bind(request, PlanForm))
    order = list(map(as_id, request.POST.getlist("seed"))) if values["seeding"] == "hand" else []
    setup.start_tournament(tournament, Plan.of(values), seeding=values["seeding"], order=order)


@change_by(Role.ORGANISER)
def adjust(request: Request, tournament: Tournament) -> None:
    setup.adjust_plan(tournament, **cleaned(bind(request, AdjustForm)))


@change_by(Role.ORGANISER)
def delete(request: Request, tournament: Tournament) -> HttpResponse:
    setup.delete_tournament(tournament)
    messages.success(
        request,
        _("%(tournament)s is deleted. Its matches are still in the history.")
        % {"tournament": tournament},
    )
    return redirect("tournaments", tournament.event.slug)
