"""Adds to the generated schema what the routes have in common."""

from typing import Any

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
