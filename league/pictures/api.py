from typing import Any
from uuid import UUID

from django.http import Http404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action as route
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from league.core.api.conventions import PictureParser
from league.core.api.picture_columns import PictureColumnSerializer
from league.core.picture_columns import uses_as_json
from league.core.seats import map_players
from league.files.parsing.matchlog import seat_fields
from league.matches.actions.writer import current_document
from league.matches.api.bodies import FinishSerializer
from league.models import Match
from league.models.pictures import Picture
from league.pictures.actions import drop_picture, send_picture, with_values
from league.pictures.proposal import Proposal
from league.pictures.queries import choices_so_far, find_picture, proposal_of, value_of
from league.pictures.reader import failure_of


class ReadCellSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(allow_blank=True)
    number = serializers.FloatField(allow_null=True)
    doubtful = serializers.BooleanField()


class ReadRowSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(source="row.name", help_text="As it was read.")
    player = serializers.CharField(allow_null=True, help_text="Null if it is none of the match's.")
    doubtful = serializers.BooleanField(
        source="is_guess", help_text="The name is only like that player's."
    )
    cells = ReadCellSerializer(source="row.cells", many=True)


class PictureProposalSerializer(serializers.Serializer[Any]):
    columns = PictureColumnSerializer(many=True, help_text="As in a game's `picture_columns`.")
    columns_known = serializers.BooleanField(
        help_text="If not, `columns` is a guess, and `finish` takes no numbers from them."
    )
    rows = ReadRowSerializer(many=True)
    missing = serializers.ListField(child=serializers.CharField(), help_text="Players with no row.")
    lobby = serializers.BooleanField(help_text="Nothing in the picture comes from play.")
    other_teams = serializers.BooleanField(help_text="Its teams are not the match's.")
    finish = FinishSerializer(
        help_text="A body for `finish/`. It lacks `ranks` where the picture does not tell them."
    )


class PictureSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    state = serializers.CharField(help_text="`waiting`, `read` or `failed`.")
    failure = serializers.CharField(allow_null=True)
    proposal = PictureProposalSerializer(allow_null=True)


def finish_body(proposal: Proposal) -> dict[str, Any]:
    """With what the match already has, since `finish/` replaces each list whole."""
    known = choices_so_far(proposal.card.game)
    values = {
        player: [(use, value_of(use, cell, known)) for _, use, cell in proposal.cells_of(line)]
        for player, line in proposal.line_of.items()
    }
    names = {player.pk: player.name for player in proposal.players}
    stored = current_document(proposal.card.match.pk).seats
    seats = map_players(with_values(stored, values), lambda pk: names.get(pk, ""))
    ranks, scores, _source = proposal.result
    body = {"teams": [[seat.player for seat in team] for team in seats], **seat_fields(seats)}
    if ranks and None not in ranks:
        body |= {"ranks": ranks, "scores": scores}
    return {field: value for field, value in body.items() if value is not None}


def proposal_body(proposal: Proposal) -> dict[str, Any]:
    return {
        "columns": uses_as_json(proposal.likely_uses),
        "columns_known": proposal.uses is not None,
        "rows": [ReadRowSerializer(line).data for line in proposal.lines],
        "missing": [player.name for player in proposal.missing],
        "lobby": proposal.is_lobby,
        "other_teams": proposal.shows_other_teams,
        "finish": finish_body(proposal),
    }


def picture_body(picture: Picture) -> dict[str, Any]:
    failure, is_read = failure_of(picture), picture.board is not None
    return {
        "id": picture.pk,
        "state": "read" if is_read else "failed" if failure else "waiting",
        "failure": failure or None,
        "proposal": proposal_body(proposal_of(picture)) if is_read else None,
    }


class MatchPictures(viewsets.GenericViewSet[Match]):
    queryset = Match.objects.select_related("game")
    lookup_value_converter = "int"
    permission_classes = [IsAuthenticated]  # any token that may report this match's result
    serializer_class = PictureSerializer

    @extend_schema(request={"image/*": OpenApiTypes.BINARY}, responses={202: PictureSerializer})
    @route(["POST"], detail=True, parser_classes=[PictureParser])
    def pictures(self, request: Request, pk: int) -> Response:
        """Takes a picture of the end screen as the whole body, and has it read."""
        token: Any = request.auth
        data = request.data.get("picture", b"")
        picture = send_picture(self.get_object(), data, f"token {token.pk}")
        return Response(picture_body(picture), 202)

    @route(["GET", "DELETE"], detail=True, url_path="pictures/<uuid:picture_id>")
    def picture(self, request: Request, pk: int, picture_id: UUID) -> Response:
        """What was read from the picture. It changes nothing in the match until `finish/` does."""
        picture = find_picture(pk, picture_id)
        if picture is None:
            raise Http404
        if request.method == "DELETE":
            drop_picture(picture)
            return Response(status=204)
        return Response(picture_body(picture))


ROUTES = {"matches": MatchPictures}
