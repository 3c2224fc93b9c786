from pathlib import Path

from django.core.management.base import CommandParser

from league.backups.actions import describe_backup, restore_league
from league.management.base import LeagueCommand


class Command(LeagueCommand):
    help = "Replaces the whole league with a backup, after saving what it replaces."

    changes_league = restores = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def run(self, file: Path, **_: object) -> None:
        with file.open("rb") as backup:
            contents = describe_backup(backup)
            replaced = restore_league(backup)
        self.stdout.write(f"Restored {file}. {contents}")
        if replaced:
            self.stdout.write(f"What it replaced is saved in {replaced}.")
