import json
from typing import Any

from django.db import models

from league.core.stats import Stats, as_stats


class OrderedJSONField(models.JSONField):
    """Stored as text, because PostgreSQL's jsonb sorts an object's keys. No query looks inside."""

    def db_type(self, connection: Any) -> str:
        return "text"

    def get_db_prep_value(self, value: Any, connection: Any, prepared: bool = False) -> str:
        return json.dumps(value)


class StatsField(OrderedJSONField):
    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Stats:
        return () if value == "[]" else as_stats(json.loads(value))  # a replay reads every seat
