"""How every route reads a body, pages a list and reports bad input."""

from collections.abc import Callable, Mapping
from typing import IO, Any

from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.pagination import PageNumberPagination
from rest_framework.parsers import BaseParser, JSONParser
from rest_framework.request import Request
from rest_framework.response import Response

from league.core import limits
from league.core.refusal import Refusal, check_at_most
from league.files.parsing.matchlog import parse_json


class PictureParser(BaseParser):
    media_type = "*/*"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        return {"picture": stream.read(limits.PICTURE_BYTES + 1)}


class LimitedJSONParser(JSONParser):
    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        body = stream.read(limits.REQUEST_BYTES + 1)
        message = _("A request can be at most %(limit)s bytes.")
        check_at_most(len(body), limits.REQUEST_BYTES, message)
        try:
            parsed = parse_json(body.decode())
        except UnicodeDecodeError:
            raise Refusal(_("The body must be JSON in UTF-8.")) from None
        if not isinstance(parsed, dict):
            raise Refusal(_("The body must be a JSON object."))
        return parsed


class Pages(PageNumberPagination):
    page_size = 100
    page_size_query_param = "page_size"
    page_size_query_description = f"From 1 to {limits.PAGE_SIZE}. The default is 100."

    def get_page_size(self, request: Request) -> int:
        field = serializers.IntegerField(min_value=1, max_value=limits.PAGE_SIZE)
        try:
            return field.run_validation(request.query_params.get("page_size", self.page_size))
        except serializers.ValidationError as error:
            raise serializers.ValidationError({"page_size": error.detail}) from None


class SavedByAction(serializers.ModelSerializer[Any]):
    save_row: Callable[[Any], None]  # the action that checks and stores a whole row

    def create(self, validated_data: dict[str, Any]) -> Any:
        model: Any = self.Meta.model
        return self.update(model(), validated_data)

    def update(self, instance: Any, validated_data: dict[str, Any]) -> Any:
        for field, value in validated_data.items():
            setattr(instance, field, value)
        self.save_row(instance)
        return instance


def valid(serializer: serializers.BaseSerializer[Any]) -> dict[str, Any]:
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def answer_error(error: Exception, context: dict[str, Any]) -> Response | None:
    """A refusal has the shape of the framework's own errors: {"field": ["message"]}."""
    from rest_framework.views import exception_handler  # its import reads these settings

    if isinstance(error, Refusal):
        if error.field:
            return Response({error.field: [str(error)]}, 400)
        return Response({"detail": str(error)}, error.status)
    return exception_handler(error, context)


def names_field(**options: Any) -> serializers.ListField:
    name = serializers.CharField(max_length=limits.NAME_LENGTH)
    return serializers.ListField(child=name, max_length=limits.PLAYERS_PER_REQUEST, **options)


def groups_field(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=names_field(), max_length=limits.SIDES_PER_MATCH, **options)
