import json
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser
from rich.console import Console
from rich.table import Table
from rich.text import Text

from league.core.faults import cause_of
from league.files.queries.exports import FORMATS, export_standings
from league.games.queries import ratings_of, standings_row
from league.management.base import LeagueCommand, game_named
from league.models import Game
from ratings.engine.divisions import shown
from ratings.marks import mark_if_settings_changed
from ratings.replay import refresh


class Command(LeagueCommand):
    help = "Prints a game's standings, with the ratings that its pages may hide."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--game", required=True)
        output = parser.add_mutually_exclusive_group()
        output.add_argument("--json", action="store_true", help="print one JSON list")
        output.add_argument("--format", choices=FORMATS, help="default: a table for reading")

    def run(self, **options: Any) -> None:
        game = game_named(options["game"])
        try:
            mark_if_settings_changed(game)
            refresh(game.pk)
        except Exception as error:
            cause = cause_of(error, settings.DATA_FOLDER)
            self.stderr.write(f"These are the last good ratings, which are behind. {cause}")
        if options["format"]:
            self.stdout.write(export_standings(game, options["format"], reveal=True), ending="")
            return
        rows = [standings_row(rating, game, reveal=True) for rating in ratings_of(game)]
        if options["json"]:
            self.stdout.write(json.dumps(rows, ensure_ascii=False))
        elif rows:
            self.print_table(game, rows)
        else:
            self.stdout.write(f"Nobody has played {game} yet.")

    def print_table(self, game: Game, rows: list[dict[str, Any]]) -> None:
        table = Table(title=Text(game.name), box=None)
        for heading in ("#", "Player", "Rating", "±", "Division", "Matches"):
            table.add_column(
                heading, justify="left" if heading in ("Player", "Division") else "right"
            )
        for place, row in enumerate(rows, start=1):
            numbers = shown(row["rating"]), shown(row["uncertainty"])
            cells = place, row["player"], *numbers, row["division"] or "provisional", row["matches"]
            table.add_row(*(Text(str(cell)) for cell in cells))  # as Text, [red] stays a name
        with (console := Console()).capture() as captured:
            console.print(table)
        self.stdout.write(captured.get(), ending="")
