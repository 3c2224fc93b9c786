"""What anyone can read of a tournament, and how a change leads back there."""

from collections.abc import Callable
from dataclasses import asdict
from functools import wraps
from typing import Any

from django.contrib.auth.models import User
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from league.core import policy
from league.core.access import POST, Role, View, allow_in_event
from league.core.caches import render_shared, share
from league.core.downloads import download
from league.core.viewer import Request, Viewer
from league.files.parsing.writing import write_csv
from league.matches.queries.cards import match_cards
from league.models import Event, Match
from league.tournaments.forms import AdjustForm, team_form
from league.tournaments.queries.board import TournamentBoard
from league.tournaments.queries.export import list_schedule, list_standings
from league.tournaments.queries.preview import list_rules, rate_teams
from league.tournaments.queries.stand_ins import (
    cannot_be_filled,
    list_substitutes,
    suggest_stand_ins,
)
from league.tournaments.queries.state import State


def load_board(event: Event, pk: int) -> TournamentBoard:
    return TournamentBoard(State(get_object_or_404(event.tournaments, pk=pk).pk))


def change_by(role: Role) -> Callable[[Callable[..., HttpResponse | None]], View]:
    """For a POST. The view gets the tournament or its fixture, whose page is the usual answer."""

    def decorate(view: Callable[..., HttpResponse | None]) -> View:
        @wraps(view)
        def change(request: Request, event: Event, pk: int, **ids: int) -> HttpResponse:
            tournament = get_object_or_404(event.tournaments, pk=pk)
            if "fixture" not in ids:
                return view(request, tournament, **ids) or redirect(tournament)
            pairing = get_object_or_404(tournament.pairings, pk=ids.pop("fixture"))
            return view(request, pairing, **ids) or redirect("fixture", event.slug, pk, pairing.pk)

        return allow_in_event(role, POST)(change)

    return decorate


def context_of(board: TournamentBoard, viewer: Viewer) -> dict[str, Any]:
    event = board.tournament.event
    return {
        "event": event,
        "board": board,
        "tournament": board.tournament,
        "viewer": viewer,
        "can_act": policy.takes_part(viewer, event),
        "is_entered": viewer.player and viewer.player.pk in board.state.present,
    }


def show(request: Request, template: str, board: TournamentBoard, **extra: object) -> HttpResponse:
    event = board.tournament.event
    context = context_of(board, request.viewer) | extra
    context["acts_for_all"] = policy.acts_for(event, ())
    context["may_leave"] = [each for each in board.may_leave if policy.acts_for(event, [each.pk])]
    return render(request, f"tournaments/{template}.html", context)


@allow_in_event(Role.VISITOR)
def tournament_list(request: Request, event: Event) -> HttpResponse:
    boards = [share(request, load_board, event, each.pk) for each in event.tournaments.all()]
    return render(request, "tournaments/list.html", {"event": event, "boards": boards})


@allow_in_event(Role.VISITOR)
def tournament_page(request: Request, event: Event, pk: int) -> HttpResponse:
    board, viewer = share(request, load_board, event, pk), request.viewer
    if board.tournament.started_at:
        overall = render_shared(
            request, "tournaments/parts/overall.html", gather_overall, board, viewer.organiser
        )
        own_team = next((team for team in board.teams if viewer.player in team.players), None)
        form = AdjustForm(initial=asdict(board.plan))
        entry = (
            team_form(board)
            if board.state.takes_late_team and not board.tournament.is_solo
            else None
        )
        return show(
            request, "tournament", board, overall=overall, own_team=own_team, form=form, entry=entry
        )
    entry = team_form(board, initial={"players": [viewer.player] if viewer.player else []})
    return show(
        request, "teams", board, teams=rate_teams(board), rules=list_rules(board), form=entry
    )


def gather_overall(board: TournamentBoard, organiser: User | None) -> dict[str, Any]:
    return context_of(board, Viewer(organiser))


@allow_in_event(Role.VISITOR)
def fixture_page(request: Request, event: Event, pk: int, fixture: int) -> HttpResponse:
    board = share(request, load_board, event, pk)
    state = board.state
    card = next((c for c in [*board.fixtures, *board.set_aside] if c.id == fixture), None)
    if card is None or card.status == "bye":  # a correction can redraw it while its page is open
        return redirect(board.tournament)
    is_set_aside = fixture not in board.cards
    substitutes, suggested, is_short, is_own = [], {}, False, False
    if card.is_open and not is_set_aside:
        own = state.find_fixture(fixture)
        substitutes = [
            p for p in state.named(list_substitutes(state, own)) if p not in card.players
        ]
        suggested = suggest_stand_ins(state, own, board.stepping_in) if card.missing else {}
        is_short = cannot_be_filled(state, own)
        is_own = policy.acts_for(event, [*state.seated(own), *suggested.values()])
    return show(
        request,
        "fixture",
        board,
        card=card,
        is_set_aside=is_set_aside,
        next_game=len(card.match_ids) + (card.status != "playing"),
        games=match_cards(Match.objects.filter(pk__in=card.match_ids).select_related("game")),
        substitutes=substitutes,
        suggested=[state.named(pair) for pair in suggested.items()],
        is_short=is_short,
        is_own=is_own,
    )


@allow_in_event(Role.VISITOR)
def print_page(request: Request, event: Event, pk: int) -> HttpResponse:
    return show(request, "print", load_board(event, pk))


@allow_in_event(Role.VISITOR)
def schedule_csv(request: Request, event: Event, pk: int) -> HttpResponse:
    return download(write_csv(list_schedule(load_board(event, pk))), f"{event.slug}-schedule.csv")


@allow_in_event(Role.VISITOR)
def standings_csv(request: Request, event: Event, pk: int) -> HttpResponse:
    return download(write_csv(list_standings(load_board(event, pk))), f"{event.slug}-standings.csv")
