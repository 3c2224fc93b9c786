from pathlib import Path

from django.conf import settings
from django.core.management.base import CommandParser

from league.backups.dump import save_backup
from league.core.refusal import Refusal
from league.management.base import LeagueCommand
from league.site.folders import DATABASE_NAME


class Command(LeagueCommand):
    help = "Writes the whole league to one file. The site can keep running."
    upgrades = False  # that takes room in the data folder, and a backup can be of any release

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="such as league.zip")

    def run(self, file: Path, **_: object) -> None:
        path = file.resolve()
        if path == (settings.DATA_FOLDER / DATABASE_NAME).resolve():
            raise Refusal("That is the league's own database. Give the backup another name.")
        if path.exists() and not path.is_file():
            raise Refusal(f"{file} is not a file. Give a name such as league.zip.")
        save_backup(path)
        self.stdout.write(f"Saved the league to {file}.")
