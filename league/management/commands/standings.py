import json
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

from league.core.faults import cause_of
from league.files.queries.exports import FORMATS, export_standings
from league.games.queries import ratings_of, standings_row
from league.management.base import LeagueCommand, game_named
from league.management.tables import standings_table
from ratings.marks import mark_begun_seasons, mark_if_settings_changed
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
            mark_begun_seasons()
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
            self.stdout.write(standings_table(rows, game.name))
        else:
            self.stdout.write(f"Nobody has played {game} yet.")
