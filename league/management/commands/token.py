from django.core.management.base import CommandParser

from league.accounts.actions import find_or_add_organiser, issue_token
from league.core.actions import action
from league.management.base import LeagueCommand


class Command(LeagueCommand):
    help = "Prints a new API token of an organiser, who is created if missing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="the organiser")
        parser.add_argument(
            "--results-only", action="store_true", help="a token that can only report results"
        )
        parser.add_argument("--bot", action="store_true", help="a token for `evenside discord`")

    def run(self, name: str, results_only: bool, bot: bool, **_: object) -> None:
        with action():  # a token that is refused leaves no new organiser behind
            organiser = find_or_add_organiser(name)
            token = issue_token(organiser, results_only=results_only, for_bot=bot)
        self.stdout.write(f"Token of {organiser}: {token}")
