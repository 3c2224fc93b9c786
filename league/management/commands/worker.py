import signal
import threading
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser
from django.db import connection

from league.core.locks import file_lock
from league.management.base import LeagueCommand
from league.site.database import prepare_database, resume_ratings
from league.site.folders import make_private
from league.site.keeper import end_with_parent
from league.site.worker import start_jobs


class Command(LeagueCommand):
    help = "Does the site's long and timed work. The site starts one, and any other stands by."
    needs_database = False  # until it is elected

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--attached", action="store_true", help="stop when nothing reads its standard output"
        )

    def run(self, **options: Any) -> None:
        # Any job can be cut off at any point, so there is nothing to finish first.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        if options["attached"]:
            end_with_parent()
        else:
            self.stderr.write("The worker takes over once no other is running.", style_func=str)
        make_private(settings.DATA_FOLDER)
        with file_lock("worker"):
            prepare_database()
            resume_ratings()
            connection.close()
            start_jobs()
            threading.Event().wait()
