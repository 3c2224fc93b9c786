from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.db.backends.signals import connection_created
from django.utils import translation as django_translation

from league.core import translation
from league.site.features import load_from_features


def limit_waiting(connection: Any, **_: Any) -> None:
    """Not among the options for connecting, which PgBouncer refuses."""
    if connection.vendor == "postgresql":
        connection.connection.execute(f"SET lock_timeout = '{settings.WRITER_WAITS_SECONDS}s'")


class LeagueConfig(AppConfig):
    name = "league"

    def ready(self) -> None:
        translation.use(django_translation)
        connection_created.connect(limit_waiting)
        load_from_features("receivers")
