from django.core.management.base import CommandParser

from league.files.actions import undo_import
from league.files.queries.undo import describe_undo, live_batch, live_batches
from league.management.base import LeagueCommand


class Command(LeagueCommand):
    help = "Removes every match that one import added. With no number, lists the imports."

    changes_league = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("number", type=int, nargs="?", help="as import_matches printed it")

    def run(self, number: int | None, **_: object) -> None:
        if number is not None:
            going = describe_undo(live_batch(number))
            undo_import(number)
            self.stdout.write("\n".join(["Removed:", *going]))
            return
        lines = [
            f"{batch.pk}: {batch.file_name}, {batch.match_count:,} "
            f"in {batch.game or 'several games'}, "
            f"on {batch.imported_at:%Y-%m-%d} by {batch.imported_by}"
            for batch in live_batches().select_related("game")
        ]
        self.stdout.write("\n".join(lines) or "There is no import to undo.")
