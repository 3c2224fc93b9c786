import math
from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, viewsets
from rest_framework.decorators import action as route
from rest_framework.request import Request
from rest_framework.response import Response

from league.core.actions import action
from league.core.api.access import actor_of
from league.core.api.conventions import valid
from league.core.refusal import Refusal
from league.files.parsing.roster import Roster
from league.models.players import players_named
from league.models.tournaments import Pairing, Tournament
from league.tournaments.actions import people, play, rounds, setup
from league.tournaments.api import bodies
from league.tournaments.engine.plan import Format, Plan
from league.tournaments.queries.board import TournamentBoard
from league.tournaments.queries.state import State

DETAIL = bodies.TournamentDetail


class TournamentFilter(filters.FilterSet):
    event = filters.CharFilter("event__slug")
    game = filters.CharFilter("game__slug")


def show(tournament: Tournament, status: int = 200) -> Response:
    return Response(DETAIL(TournamentBoard(State(tournament.pk))).data, status)


def read_roster(body: dict[str, Any]) -> Roster | None:
    names, skills = body.get("players", ()), body.get("skills")
    if skills is not None and (len(skills) != len(names) or not all(map(math.isfinite, skills))):
        raise Refusal(_("Give one number for each of the players."), "skills")
    return Roster(tuple(names), tuple(skills) if skills else None) if names else None


class Tournaments(mixins.ListModelMixin, viewsets.GenericViewSet[Tournament]):
    queryset = Tournament.objects.select_related("event", "game")
    serializer_class = bodies.TournamentSummary
    filterset_class = TournamentFilter
    lookup_value_converter = "int"

    def find_pairing(self, fixture: int) -> Pairing:
        return get_object_or_404(self.get_object().pairings, pk=fixture)

    @extend_schema(responses=DETAIL)
    def retrieve(self, request: Request, pk: int) -> Response:
        """Teams, fixtures, tables and podium, as the matches now have them."""
        return show(self.get_object())

    @extend_schema(request=bodies.NewTournament, responses={201: DETAIL})
    def create(self, request: Request) -> Response:
        """Makes balanced teams. Choose the format with `start`."""
        body = valid(bodies.NewTournament(data=request.data))
        tournament = setup.create_tournament(
            body["event"],
            body["game"],
            body["name"],
            body["team_size"],
            read_roster(body),
            sign_up=body["sign_up"],
            own_teams=body["own_teams"],
        )
        return show(tournament, 201)

    @extend_schema(request=bodies.Adjustment, responses=DETAIL)
    def partial_update(self, request: Request, pk: int) -> Response:
        tournament, body = self.get_object(), valid(bodies.Adjustment(data=request.data))
        setup.adjust_plan(tournament, body.get("stations"), body.get("rounds"))
        return show(tournament)

    def destroy(self, request: Request, pk: int) -> Response:
        """Its matches stay."""
        setup.delete_tournament(self.get_object())
        return Response(status=204)

    @extend_schema(request=bodies.TournamentStart, responses=DETAIL)
    @route(["POST"], detail=True)
    def start(self, request: Request, pk: int) -> Response:
        tournament = self.get_object()
        body: dict[str, Any] = {"heat_size": tournament.game.seats} | valid(
            bodies.TournamentStart(data=request.data)
        )
        if body["format"] == Format.DOUBLE_ELIMINATION and body["qualifiers"]:  # after groups
            body |= {"format": Format.ROUND_ROBIN, "finals": Format.DOUBLE_ELIMINATION}
        if body["format"] == Format.HEATS:
            body["rounds"] = body["rounds"] or 1
        setup.start_tournament(
            tournament, Plan.of(body), seeding=body["seeding"], order=body["seeds"]
        )
        return show(tournament)

    @extend_schema(request=bodies.NewTeam, responses=DETAIL)
    @route(["POST"], detail=True, url_path="teams")
    def enter_team(self, request: Request, pk: int) -> Response:
        tournament, body = self.get_object(), valid(bodies.NewTeam(data=request.data))
        people.enter_team(tournament, body["name"], body["players"])
        return show(tournament)

    @extend_schema(request=bodies.EntrantChange, responses=DETAIL)
    @route(["POST"], detail=True)
    def entrants(self, request: Request, pk: int) -> Response:
        tournament, body = self.get_object(), valid(bodies.EntrantChange(data=request.data))
        with action():
            for name in body["join"]:
                people.join_tournament(tournament, name)
            for player in players_named(body["leave"], "leave"):
                people.leave_tournament(tournament, player)
        return show(tournament)

    @extend_schema(request=bodies.NextRound, responses=DETAIL)
    @route(["POST"], detail=True)
    def draw(self, request: Request, pk: int) -> Response:
        """The next round of a reshuffle."""
        tournament = self.get_object()
        rounds.draw_next_round(tournament, valid(bodies.NextRound(data=request.data))["round"])
        return show(tournament)

    @extend_schema(request=bodies.Resolution, responses=DETAIL)
    @route(["POST"], detail=True)
    def resolve(self, request: Request, pk: int) -> Response:
        """Settles the fixtures that a corrected result has put in doubt."""
        tournament = self.get_object()
        rounds.resolve_dispute(tournament, valid(bodies.Resolution(data=request.data))["replay"])
        return show(tournament)

    @extend_schema(request=bodies.TeamChange, responses=DETAIL)
    @route(["PATCH"], detail=True, url_path="teams/<int:team>")
    def change_team(self, request: Request, pk: int, team: int) -> Response:
        found = get_object_or_404(self.get_object().teams, pk=team)
        body = valid(bodies.TeamChange(data=request.data))
        with action():
            if "name" in body:
                setup.rename_team(found, body["name"])
            if "withdrawn" in body:
                play.set_withdrawn(found, body["withdrawn"])
        return show(found.tournament)

    @extend_schema(request=None, responses=bodies.StartedGame)
    @route(["POST"], detail=True, url_path="fixtures/<int:fixture>/start")
    def start_game(self, request: Request, pk: int, fixture: int) -> Response:
        """Starts the fixture's next game, or answers with the one that is running."""
        match = play.start_game(self.find_pairing(fixture), actor_of(request))
        return Response({"match": match.pk})

    @extend_schema(request=bodies.Substitution, responses=DETAIL)
    @route(["POST"], detail=True, url_path="fixtures/<int:fixture>/substitute")
    def substitute(self, request: Request, pk: int, fixture: int) -> Response:
        pairing, body = self.find_pairing(fixture), valid(bodies.Substitution(data=request.data))
        [leaving], [reserve] = (players_named([body[key]], key) for key in ("leaving", "reserve"))
        people.substitute(pairing, leaving, reserve, actor_of(request), body["for_good"])
        return show(pairing.tournament)

    @extend_schema(request=bodies.Walkover, responses=DETAIL)
    @route(["POST"], detail=True, url_path="fixtures/<int:fixture>/walkover")
    def walkover(self, request: Request, pk: int, fixture: int) -> Response:
        pairing = self.find_pairing(fixture)
        conceding = valid(bodies.Walkover(data=request.data))["conceding"]
        if conceding is None:
            play.take_back_walkover(pairing)
        else:
            play.give_walkover(pairing, conceding)
        return show(pairing.tournament)
