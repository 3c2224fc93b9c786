from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.db.models import BigIntegerField
from django.utils import timezone
from django.utils.translation import gettext as _
from django_filters import rest_framework as filters
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import viewsets
from rest_framework.decorators import action as route
from rest_framework.permissions import BasePermission, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from league.core import policy
from league.core.actions import action
from league.core.api.access import (
    MembersWrite,
    Moderators,
    VisitorsRead,
    actor_of,
    is_bot,
    is_organiser,
    is_stranger,
)
from league.core.api.conventions import valid
from league.core.api.filters import HistoryFilter, IdsFilter
from league.core.api.lookups import by_slug, team_ids
from league.core.records import stamp_of
from league.core.refusal import Refusal
from league.core.seats import Seats, map_players
from league.files.parsing.matchlog import (
    read_ranks,
    read_seats,
    read_teams,
    record_from_line,
    seat_fields,
)
from league.matches.actions import play
from league.matches.actions.cancelling import abandon_match, keep_match
from league.matches.actions.confirming import answer_result, concede, decide_match, void_match
from league.matches.actions.disputing import Claim
from league.matches.actions.entering import answer_by_entering
from league.matches.actions.gate import Waive
from league.matches.actions.starting import start_match
from league.matches.actions.writer import (
    current_document,
    delete_match,
    match_with_key,
    record_match,
    time_now,
    write_match,
)
from league.matches.api.answers import (
    AnswerSerializer,
    DecisionSerializer,
    DisputeSerializer,
    VersionSerializer,
)
from league.matches.api.bodies import (
    FinishSerializer,
    MatchSerializer,
    StartSerializer,
    bodies_of,
)
from league.models import Event, Game, Match
from league.models.documents import MatchDocument

IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key",
    location=OpenApiParameter.HEADER,
    description="A repeat with the same key stores nothing new.",
)
NOT_IN_A_LINE = (
    "reported_at",
    "started",
    "side_table",
    "idempotency_key",
    "batch_id",
    "fingerprint",
    "ruled",
)
STORED = {200: MatchSerializer, 201: MatchSerializer}


class MatchFilter(HistoryFilter):
    id = IdsFilter(
        min_value=1, max_value=BigIntegerField.MAX_BIGINT, help_text="One or more, with commas."
    )
    player = filters.CharFilter("seats__player", method="by_name", help_text="Their name.")
    event = filters.CharFilter("event__slug", help_text="Its slug.")
    status = filters.ChoiceFilter(choices=Match.Status.choices)


def read_match(line: dict[str, Any], status: Any) -> MatchDocument:
    if status not in Match.Status.values:
        raise Refusal(
            _("The status must be one of %(names)s.") % {"names": ", ".join(Match.Status)},
            "status",
        )
    game = by_slug(Game, line.get("game"))
    has_result = line.get("ranks") is not None or line.get("won") is not None
    if not has_result and status != Match.Status.FINISHED and isinstance(line.get("teams"), list):
        # A match log line needs a result, so one stands in while the rest is checked.
        line = line | ({"ranks": [1] * len(line["teams"])} if line["teams"][1:] else {"won": True})
    record = record_from_line(line, timezone.get_current_timezone())
    event = by_slug(Event, record.event) if record.event else None
    match = MatchDocument.from_record(
        record, team_ids(record.teams), game_id=game.pk, event_id=event and event.pk, status=status
    )
    return match if has_result and status != Match.Status.PLAYING else replace(match, ranks=None)


def waived(body: dict[str, Any]) -> Waive:
    return Waive.RULES if body.get("break_rules") is True else Waive.NOTHING


def body_as_stored(match_id: int, with_roles: bool) -> dict[str, Any]:
    for body in bodies_of([match_id], with_roles=with_roles):
        return body
    raise Refusal(_("Match %(number)s has been deleted.") % {"number": match_id})


def with_changes(match_id: int, changes: dict[str, Any]) -> dict[str, Any]:
    """The stored match as a line. Players who stay in new teams keep their scores and the like."""
    line = body_as_stored(match_id, with_roles=True)
    if "teams" in changes:
        teams = read_teams(changes)
        seats = replace(current_document(match_id), teams=team_ids(teams)).seats
        names = iter(name for team in teams for name in team)
        line |= seat_fields(map_players(seats, lambda _: next(names)))
    if changes.get("ranks") is not None:
        line["won"] = None
    return line | changes


def seats_of(line: dict[str, Any]) -> Seats[int]:
    teams = read_teams(line)
    ids = iter(player for team in team_ids(teams) for player in team)
    return map_players(read_seats(line, teams), lambda _: next(ids))


class MatchRoutes(viewsets.GenericViewSet[Match]):
    """A feature subclasses this to add routes under `matches/ID/`."""

    queryset = Match.objects.order_by("-played_at", "-id")
    lookup_value_converter = "int"

    def as_shown(self, body: dict[str, Any]) -> dict[str, Any]:
        if not (is_organiser(self.request) or is_bot(self.request)):
            body = body | {"dispute": None}
        return body | {"note": ""} if is_stranger(self.request) else body

    def answer(self, match: Match, status: int = 200) -> Response:
        return Response(self.as_shown(body_as_stored(match.pk, is_organiser(self.request))), status)


class Matches(MatchRoutes):
    serializer_class = MatchSerializer
    filterset_class = MatchFilter

    def get_permissions(self) -> Sequence[BasePermission]:
        if self.action in ("start", "abandon", "keep", "confirm", "dispute", "concede"):
            return [MembersWrite()]
        if self.action in ("decide", "void"):
            return [Moderators()]
        # Any token can report a result.
        return [IsAuthenticated() if self.action in ("create", "finish") else VisitorsRead()]

    def list(self, request: Request) -> Response:
        """Newest first."""
        matches = self.filter_queryset(self.get_queryset()).values_list("pk", flat=True)
        page: Any = self.paginate_queryset(matches)
        bodies = bodies_of(page, with_roles=is_organiser(request))
        return self.get_paginated_response(list(map(self.as_shown, bodies)))

    def retrieve(self, request: Request, pk: int) -> Response:
        return self.answer(self.get_object())

    @extend_schema(parameters=[IDEMPOTENCY_KEY], responses=STORED)
    def create(self, request: Request) -> Response:
        """Stores a match, by default a finished one. With no `played_at` it was played now.

        From a member, the teams of an opponent's waiting result confirm or dispute that one.
        """
        key = request.headers.get("Idempotency-Key") or None
        line = request.data  # read before taking the write lock
        with action(guests=True):
            match, is_new = match_with_key(key), False
            if match is None:
                status = line.get("status") or Match.Status.FINISHED
                running = status == Match.Status.PLAYING
                if running and (line.get("ranks") is not None or line.get("won") is not None):
                    raise Refusal(_("A match that is still being played has no result."), "status")
                document = replace(read_match(line, status), idempotency_key=key, started=running)
                if running and by_slug(Game, line["game"]).hides_roles:
                    policy.check_organiser()  # whoever sets the roles knows them
                if not line.get("played_at"):
                    document = replace(document, played_at=time_now(by_slug(Game, line["game"])))
                match = answer_by_entering(document, actor_of(request))
                if match is None:
                    match, is_new = record_match(document, actor_of(request), waived(line))
        return self.answer(match, 201 if is_new else 200)

    def partial_update(self, request: Request, pk: int) -> Response:
        """Changes any fields. A result finishes a running match. A null time makes it undated."""
        changes = request.data
        with action():
            before = current_document(self.get_object().pk)
            line = with_changes(pk, changes)
            has_result = line["ranks"] is not None or line["won"] is not None
            ends = has_result and before.status == Match.Status.PLAYING
            status = changes.get("status", Match.Status.FINISHED if ends else before.status)
            kept = {name: getattr(before, name) for name in NOT_IN_A_LINE}
            after = replace(read_match(line, status), **kept)
            match = write_match(
                after,
                actor_of(request),
                "changed",
                pk,
                waived(changes),
                bool(changes.get("margin")),
            )
        return self.answer(match)

    def destroy(self, request: Request, pk: int) -> Response:
        delete_match(self.get_object().pk, actor_of(request))
        return Response(status=204)

    @extend_schema(request=StartSerializer, parameters=[IDEMPOTENCY_KEY])
    @route(["POST"], detail=False)
    def start(self, request: Request) -> Response:
        """Starts a match. If these teams are already playing, that match is the answer.

        Hidden roles are dealt by lot, unless an organiser's token gives them.
        """
        asked = valid(StartSerializer(data=request.data))
        event = by_slug(Event, asked["event"]) if "event" in asked else None
        match = start_match(
            event,
            by_slug(Game, asked["game"]),
            team_ids(asked["teams"]),
            actor_of(request),
            waived(asked),
            sides=asked.get("sides"),
            rated=asked["rated"],
            side_table=asked["side_table"],
            key=request.headers.get("Idempotency-Key"),
            seats=seats_of(asked),
            map=asked.get("map") or "",
            keep_map=bool(asked.get("map")),
            keep_roles=is_organiser(request),
        )
        return self.answer(match)

    @extend_schema(request=FinishSerializer)
    @route(["POST"], detail=True)
    def finish(self, request: Request, pk: int) -> Response:
        """Reports a running match's result. The same again is harmless, another is refused."""
        match, result = self.get_object(), valid(FinishSerializer(data=request.data))
        seen = result.pop("teams", None)
        ranks = read_ranks(result)
        if ranks is None:
            raise Refusal(_('Give "ranks", or in co-op "won".'), "ranks")
        with action(guests=True):
            line = with_changes(pk, result)
            play.finish_match(
                pk,
                ranks,
                actor_of(request),
                scores=result.get("scores"),
                margin=result.get("margin") or "",
                stamp=stamp_of(team_ids(seen)) if seen else "",
                seats=seats_of(line),
                map=line["map"] or "",
            )
        return self.answer(match)

    @extend_schema(request=None, responses=MatchSerializer)
    @route(["POST"], detail=True)
    def abandon(self, request: Request, pk: int) -> Response:
        """Ends a running match with no result. From a player of a ranked one, it is their vote."""
        match = self.get_object()
        abandon_match(pk, actor_of(request))
        return self.answer(match)

    @extend_schema(request=None)
    @route(["POST"], detail=True)
    def keep(self, request: Request, pk: int) -> Response:
        """Takes back a player's vote to cancel a match."""
        match = self.get_object()
        keep_match(pk)
        return self.answer(match)

    @extend_schema(request=AnswerSerializer)
    @route(["POST"], detail=True)
    def confirm(self, request: Request, pk: int) -> Response:
        """Makes a waiting result count. So can a moderator, or its author, after a dispute."""
        match, sent = self.get_object(), valid(AnswerSerializer(data=request.data))
        answer_result(pk, True, actor_of(request), sent.get("ranks"), version=sent.get("version"))
        return self.answer(match)

    @extend_schema(request=DisputeSerializer)
    @route(["POST"], detail=True)
    def dispute(self, request: Request, pk: int) -> Response:
        """Hands a waiting result to the moderators."""
        match, sent = self.get_object(), valid(DisputeSerializer(data=request.data))
        answer_result(
            pk,
            False,
            actor_of(request),
            sent.get("ranks"),
            version=sent.get("version"),
            reason=sent.get("reason", ""),
            claim=Claim(**sent["instead"]) if sent.get("instead") else None,
        )
        return self.answer(match)

    @extend_schema(request=VersionSerializer, responses={200: MatchSerializer, 204: None})
    @route(["POST"], detail=True)
    def concede(self, request: Request, pk: int) -> Response:
        """The reporter's side accepts the dispute's result. If it names none, the report is undone.

        That deletes a match which was entered afterwards, and the reply is then 204.
        """
        match, sent = self.get_object(), valid(VersionSerializer(data=request.data))
        concede(pk, actor_of(request), sent.get("version"))
        return self.answer(match) if Match.objects.filter(pk=pk).exists() else Response(status=204)

    @extend_schema(request=DecisionSerializer)
    @route(["POST"], detail=True)
    def decide(self, request: Request, pk: int) -> Response:
        """A moderator gives the result, which counts at once."""
        match, sent = self.get_object(), valid(DecisionSerializer(data=request.data))
        version = sent.pop("version", None)
        decide_match(pk, Claim(**sent), actor_of(request), version)
        return self.answer(match)

    @extend_schema(request=VersionSerializer)
    @route(["POST"], detail=True)
    def void(self, request: Request, pk: int) -> Response:
        """A moderator makes a match count for nothing. It keeps any result that it has."""
        match, sent = self.get_object(), valid(VersionSerializer(data=request.data))
        void_match(pk, actor_of(request), sent.get("version"))
        return self.answer(match)
