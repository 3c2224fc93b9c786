from django.apps import AppConfig


class LeagueConfig(AppConfig):
    name = "league"

    def ready(self) -> None:
        # Tournaments follow every change to a match.
        from league.actions.tournaments import rounds  # noqa: F401
