import secrets
from collections.abc import Iterable
from typing import Any

from django.http import Http404, HttpResponse
from django_filters import rest_framework as filters
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action as route
from rest_framework.request import Request
from rest_framework.response import Response

from league.core import limits
from league.core.api.access import DISCORD_USER, Bots, MembersWrite, Moderators, Organisers
from league.core.api.conventions import valid
from league.core.downloads import download
from league.core.network import site_addresses
from league.joining import actions
from league.joining.queries import Applicant, describe_requests, links_as_csv, requests_from
from league.models import League, Player
from league.models.joining import JoinRequest
from league.models.players import player_at, players_named
from league.roster.api import PlayerSerializer

FOR_ACCOUNT = OpenApiParameter(DISCORD_USER, location="header", required=True)


def optional_name(help_text: str) -> serializers.CharField:
    return serializers.CharField(
        default="", allow_blank=True, max_length=limits.NAME_LENGTH, help_text=help_text
    )


class ApplicationSerializer(serializers.ModelSerializer[JoinRequest]):
    """What the person who asked may know."""

    player = serializers.SerializerMethodField(help_text="Who they became, once approved.")

    class Meta:
        model = JoinRequest
        fields = read_only_fields = ["id", "name", "in_game_name", "asked_at", "status", "player"]

    def get_player(self, request: JoinRequest) -> str | None:
        is_approved = request.status == JoinRequest.Status.APPROVED
        return request.player.name if is_approved and request.player else None


class ApplicantSerializer(ApplicationSerializer):
    discord_id = serializers.CharField(read_only=True, help_text="Empty if they asked on the web.")
    known_player = serializers.SerializerMethodField(help_text="Who has that name already.")
    warnings = serializers.SerializerMethodField(help_text="Sentences on bans and revocations.")
    notes = serializers.SerializerMethodField(help_text="Sentences on what else bears on it.")

    class Meta(ApplicationSerializer.Meta):
        fields = [
            *ApplicationSerializer.Meta.fields,
            *("discord_id", "known_player", "warnings", "notes"),
        ]

    def applicant(self, request: JoinRequest) -> Applicant | None:
        """Only while it waits."""
        applicants: dict[int, Applicant] = self.context["applicants"]
        return applicants.get(request.pk)

    def get_known_player(self, request: JoinRequest) -> str | None:
        applicant = self.applicant(request)
        return applicant.known.player.name if applicant and applicant.known else None

    def get_warnings(self, request: JoinRequest) -> list[str]:
        return applicant.warnings if (applicant := self.applicant(request)) else []

    def get_notes(self, request: JoinRequest) -> list[str]:
        return applicant.notes if (applicant := self.applicant(request)) else []


def bodies_of(requests: Iterable[JoinRequest]) -> Any:
    requests = list(requests)
    waiting = describe_requests(each for each in requests if each.is_waiting)
    context = {"applicants": {each.request.pk: each for each in waiting}}
    return [ApplicantSerializer(each, context=context).data for each in requests]


class AskingSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=limits.NAME_LENGTH)
    in_game_name = optional_name("As the game shows it.")


class ApprovalSerializer(serializers.Serializer[Any]):
    player = optional_name("The known player who this is. Needed to take over a known name.")
    name = optional_name("For a new player, in place of the name that they gave.")
    despite_warnings = serializers.BooleanField(
        default=False, help_text="Needed if the request has `warnings`."
    )


class RequestFilter(filters.FilterSet):
    status = filters.ChoiceFilter(choices=JoinRequest.Status.choices)


class JoinRequests(viewsets.ReadOnlyModelViewSet[JoinRequest]):
    """For moderators, the oldest first."""

    queryset = JoinRequest.objects.select_related("player")
    serializer_class = ApplicantSerializer
    filterset_class = RequestFilter
    permission_classes = [Moderators]
    lookup_value_converter = "int"

    def get_permissions(self) -> Any:
        return [Organisers()] if self.action == "create" else super().get_permissions()

    def list(self, request: Request, *args: Any, **options: Any) -> Response:
        page: Any = self.paginate_queryset(self.filter_queryset(self.get_queryset()))
        return self.get_paginated_response(bodies_of(page))

    def retrieve(self, request: Request, *args: Any, **options: Any) -> Response:
        return Response(bodies_of([self.get_object()])[0])

    @extend_schema(request=AskingSerializer, responses={201: ApplicantSerializer})
    def create(self, request: Request) -> Response:
        """Asks for someone, as if they had the league's link. For organisers only."""
        sent = valid(AskingSerializer(data=request.data))
        made = actions.ask_to_join(secrets.token_hex(), secret=League.load().secret, **sent)
        return Response(bodies_of([made])[0], 201)

    @extend_schema(request=ApprovalSerializer)
    @route(["POST"], detail=True)
    def approve(self, request: Request, pk: int) -> Response:
        """The browser or the Discord account that asked becomes a member."""
        sent = valid(ApprovalSerializer(data=request.data))
        sent["player"] = players_named([sent["player"]], "player")[0] if sent["player"] else None
        return Response(bodies_of([actions.approve_request(self.get_object().pk, **sent)])[0])

    @extend_schema(request=None)
    @route(["POST"], detail=True)
    def refuse(self, request: Request, pk: int) -> Response:
        """They can ask again."""
        return Response(bodies_of([actions.refuse_request(self.get_object().pk)])[0])

    @extend_schema(parameters=[FOR_ACCOUNT], responses=ApplicationSerializer)
    @route(detail=False, permission_classes=[Bots | Organisers])
    def own(self, request: Request) -> Response:
        """For the bot: the latest request of the Discord account that it speaks for."""
        account = request.headers.get(DISCORD_USER, "")
        if latest := account.isdecimal() and requests_from(account=account).last():
            return Response(ApplicationSerializer(latest).data)
        raise Http404


class LinkSerializer(serializers.Serializer[Any]):
    link = serializers.CharField(
        required=False, max_length=limits.URL_LENGTH, help_text="A known player's personal link."
    )
    name = serializers.CharField(required=False, help_text="For someone who is new to the league.")
    in_game_name = optional_name("With `name`: as the game shows it.")


class PersonalLinkSerializer(serializers.Serializer[Any]):
    player = serializers.CharField()
    link = serializers.CharField(help_text="Whoever opens it is that player.")


class PlayerLinks(viewsets.GenericViewSet[Player]):
    queryset = Player.objects.all()
    serializer_class = PlayerSerializer
    permission_classes = [MembersWrite]
    lookup_field = "slug"
    lookup_value_converter = "slug"

    @extend_schema(
        request=LinkSerializer,
        parameters=[FOR_ACCOUNT],
        responses={200: PlayerSerializer, 202: ApplicationSerializer},
    )
    @route(["POST"], detail=False, url_path="discord/link")
    def link(self, request: Request) -> Response:
        """Links a Discord account to the player of a personal link, or to a new player.

        The reply is a 202 with a request to join, if a moderator has to approve it first.
        """
        sent = valid(LinkSerializer(data=request.data))
        account = request.headers.get(DISCORD_USER, "")
        outcome = actions.link_discord(
            account, sent.get("link", ""), sent.get("name", ""), sent["in_game_name"]
        )
        if isinstance(outcome, JoinRequest):
            return Response(ApplicationSerializer(outcome).data, 202)
        return Response(self.get_serializer(outcome).data)

    @extend_schema(request=None, responses=PersonalLinkSerializer)
    @route(["POST"], detail=True, url_path="new-link")
    def new_link(self, request: Request, slug: str) -> Response:
        """The old one stops working. For moderators, and through the bot for the player."""
        player = player_at(slug)
        if player is None:
            raise Http404
        link = site_addresses(request)[0] + actions.give_new_link(player).path
        return Response({"player": player.name, "link": link})


class AllLinksSerializer(serializers.Serializer[Any]):
    only_new = serializers.BooleanField(
        default=False, help_text="Leaves out of the file those who had a link before."
    )


class PersonalLinks(viewsets.ViewSet):
    permission_classes = [Organisers]

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """A client may accept only CSV. Errors are still JSON."""
        return super().perform_content_negotiation(request, force=True)

    @extend_schema(request=AllLinksSerializer, responses={(200, "text/csv"): str})
    def create(self, request: Request) -> HttpResponse:
        """Makes a link for each player who has none, and gives `player` and `link` as CSV."""
        links = actions.issue_all_links(**valid(AllLinksSerializer(data=request.data)))
        return download(links_as_csv(links, site_addresses(request)[0]), "links.csv")


class AdmissionSerializer(serializers.Serializer[Any]):
    admission = serializers.ChoiceField(League.Admission.choices)
    link = serializers.CharField(
        read_only=True, allow_null=True, help_text="Where people ask or are admitted, if anywhere."
    )


class LeagueAdmission(viewsets.ViewSet):
    permission_classes = [Moderators]

    def reply(self, league: League) -> Response:
        link = site_addresses(self.request)[0] + league.join_path
        return Response(
            {"admission": league.admission, "link": link if league.takes_requests else None}
        )

    @extend_schema(request=AdmissionSerializer, responses=AdmissionSerializer)
    @route(["GET", "PUT"], detail=False)
    def admission(self, request: Request) -> Response:
        """How people get in. Moderators read it, and organisers set it."""
        if request.method != "PUT":
            return self.reply(League.load())
        return self.reply(actions.choose_admission(**valid(AdmissionSerializer(data=request.data))))

    @extend_schema(request=None, responses=AdmissionSerializer)
    @route(["POST"], detail=False, url_path="new-link", permission_classes=[Organisers])
    def new_link(self, request: Request) -> Response:
        """Replaces the secret in the league's link. Those who came in by the old one stay."""
        return self.reply(actions.replace_league_link())


ROUTES = {
    "join-requests": JoinRequests,
    "players": PlayerLinks,
    "personal-links": PersonalLinks,
    "league": LeagueAdmission,
}
