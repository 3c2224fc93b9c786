from django.core.management.base import CommandParser

from league.files.queries.exports import FORMATS, export_matches
from league.management.base import LeagueCommand, game_named


class Command(LeagueCommand):
    help = "Prints a game's finished matches in order of play."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--game", help="default: every game")
        parser.add_argument("--format", choices=FORMATS, default="jsonl", help="default: jsonl")

    def run(self, game: str | None, format: str, **_: object) -> None:
        chosen = None if game is None else game_named(game)
        self.stdout.write(export_matches(chosen, format), ending="")
