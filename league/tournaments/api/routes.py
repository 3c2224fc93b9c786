import math
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, viewsets
from rest_framework.decorators import action as route
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from league.core.actions import action
from league.core.api.access import actor_of
from league.core.api.conventions import valid
from league.core.refusal import Refusal
from league.files.parsing.roster import Roster
from league.models.players import players_named
from league.models.tournaments import Pairing, Team, Tournament
from league.tournaments.actions import people, play, rounds, setup
from league.tournaments.api import bodies
from league.tournaments.engine.plan import Format, Plan
from league.tournaments.queries.board import TournamentBoard
from league.tournaments.queries.state import State

DETAIL = bodies.TournamentDetail


class TournamentFilter(filters.FilterSet):
    event = filters.CharFilter("event__slug")
    game = filters.CharFilter("game__slug")


def show(pk: int, status: int = 200) -> Response:
    return Response(DETAIL(TournamentBoard(State(pk))).data, status)


def read_roster(names: list[str], skills: list[float] | None) -> Roster | None:
    if skills is not None and (len(skills) != len(names) or not all(map(math.isfinite, skills))):
        raise Refusal(_("Give one number for each of the players."), "skills")
    return Roster(tuple(names), tuple(skills) if skills else None) if names else None


def change(body: type[Serializer[Any]], method: str = "POST", path: str | None = None) -> Any:
    """A route that is one write. It gets what its path names and its body's fields."""

    def decorate(apply: Callable[..., None]) -> Any:
        @extend_schema(request=body, responses=DETAIL)
        @route([method], detail=True, url_path=path)  # type: ignore[list-item]
        @wraps(apply)
        def answer(self: "Tournaments", request: Request, pk: int, **ids: int) -> Response:
            subject, sent = self.find(**ids), valid(body(data=request.data))
            with action():
                apply(self, subject, **sent)
            return show(pk)

        return answer

    return decorate


class Tournaments(mixins.ListModelMixin, viewsets.GenericViewSet[Tournament]):
    queryset = Tournament.objects.select_related("event", "game")
    serializer_class = bodies.TournamentSummary
    filterset_class = TournamentFilter
    lookup_value_converter = "int"

    def find(self, fixture: int | None = None, team: int | None = None) -> Any:
        tournament = self.get_object()
        if fixture is not None:
            return get_object_or_404(tournament.pairings, pk=fixture)
        return tournament if team is None else get_object_or_404(tournament.teams, pk=team)

    @extend_schema(responses=DETAIL)
    def retrieve(self, request: Request, pk: int) -> Response:
        """Teams, fixtures, tables and podium, as the matches now have them."""
        return show(self.get_object().pk)

    @extend_schema(request=bodies.NewTournament, responses={201: DETAIL})
    def create(self, request: Request) -> Response:
        """Makes balanced teams. Choose the format with `start`."""
        body = valid(bodies.NewTournament(data=request.data))
        roster = read_roster(body.pop("players", []), body.pop("skills", None))
        return show(setup.create_tournament(roster=roster, **body).pk, 201)

    @extend_schema(request=bodies.Adjustment, responses=DETAIL)
    def partial_update(self, request: Request, pk: int) -> Response:
        tournament, body = self.get_object(), valid(bodies.Adjustment(data=request.data))
        setup.adjust_plan(tournament, body.get("stations"), body.get("rounds"))
        return show(pk)

    def destroy(self, request: Request, pk: int) -> Response:
        """Its matches stay."""
        setup.delete_tournament(self.get_object())
        return Response(status=204)

    @change(bodies.TournamentStart)
    def start(self, tournament: Tournament, seeding: str, seeds: list[int], **plan: Any) -> None:
        plan.setdefault("heat_size", tournament.game.seats)
        if plan["format"] == Format.DOUBLE_ELIMINATION and plan["qualifiers"]:  # after groups
            plan |= {"format": Format.ROUND_ROBIN, "finals": Format.DOUBLE_ELIMINATION}
        if plan["format"] == Format.HEATS:
            plan["rounds"] = plan["rounds"] or 1
        setup.start_tournament(tournament, Plan.of(plan), seeding=seeding, order=seeds)

    @change(bodies.NewTeam, path="teams")
    def enter_team(self, tournament: Tournament, name: str, players: list[str]) -> None:
        people.enter_team(tournament, name, players)

    @change(bodies.EntrantChange)
    def entrants(self, tournament: Tournament, join: list[str], leave: list[str]) -> None:
        for name in join:
            people.join_tournament(tournament, name)
        for player in players_named(leave, "leave"):
            people.leave_tournament(tournament, player)

    @change(bodies.NextRound)
    def draw(self, tournament: Tournament, round: int) -> None:
        """The next round of a reshuffle."""
        rounds.draw_next_round(tournament, round)

    @change(bodies.Resolution)
    def resolve(self, tournament: Tournament, replay: bool) -> None:
        """Settles the fixtures that a corrected result has put in doubt."""
        rounds.resolve_dispute(tournament, replay)

    @change(bodies.TeamChange, "PATCH", "teams/<int:team>")
    def change_team(self, team: Team, **body: Any) -> None:
        if "name" in body:
            setup.rename_team(team, body["name"])
        if "withdrawn" in body:
            play.set_withdrawn(team, body["withdrawn"])

    @extend_schema(request=None, responses=bodies.StartedGame)
    @route(["POST"], detail=True, url_path="fixtures/<int:fixture>/start")
    def start_game(self, request: Request, pk: int, fixture: int) -> Response:
        """Starts the fixture's next game, or answers with the one that is running."""
        pairing = self.find(fixture)
        if play.call_off_if_short(pairing):
            raise Refusal(play.CALLED_OFF)
        match = play.start_game(pairing, actor_of(request))
        return Response({"match": match.pk})

    @change(bodies.Substitution, path="fixtures/<int:fixture>/substitute")
    def substitute(self, pairing: Pairing, for_good: bool, **names: str) -> None:
        [leaving], [reserve] = (players_named([names[key]], key) for key in ("leaving", "reserve"))
        people.substitute(pairing, leaving, reserve, actor_of(self.request), for_good)

    @change(bodies.Walkover, path="fixtures/<int:fixture>/walkover")
    def walkover(self, pairing: Pairing, conceding: int | None) -> None:
        if conceding is None:
            play.take_back_walkover(pairing)
        else:
            play.give_walkover(pairing, conceding)
