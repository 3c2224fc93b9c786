"""Adds to the generated schema what the routes have in common."""

from collections.abc import Callable
from typing import Any

from drf_spectacular.utils import extend_schema

ERROR = {
    "type": "object",
    "properties": {"detail": {"type": "string", "description": "If no one field is at fault."}},
    "additionalProperties": True,
    "example": {"teams": ["A match needs at least two sides."]},
}
RATINGS_BEHIND = {
    "description": "The slugs of any games whose ratings and chances are the last good ones, "
    "while new ones are being worked out.",
    "schema": {"type": "string"},
}
ERROR_RANGES = {
    "4XX": "Bad input (400), no valid token (401), not allowed (403), not found (404) "
    "or too many requests (429).",
    "503": "Busy, or unable to store anything. Try again.",
}


def describe_errors(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    result["components"]["schemas"]["Error"] = ERROR
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
    for operations in result["paths"].values():
        for operation in operations.values():
            for success in operation["responses"].values():
                success["headers"] = {"Ratings-Behind": RATINGS_BEHIND}
            for status, description in ERROR_RANGES.items():
                operation["responses"][status] = {"description": description, "content": content}
    return result


def values_by_player(value: dict[str, Any], **example: object) -> Callable[..., Any]:
    """Describes a route that gives a value for each player's name, and takes the same in a PUT."""
    body = {"type": "object", "additionalProperties": value, "example": example}
    sent = extend_schema(methods=["PUT"], request={"application/json": body})
    return lambda view: sent(extend_schema(responses={200: body})(view))
