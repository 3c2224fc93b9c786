import os
import signal
import sys
import threading
import time
from contextlib import suppress
from typing import Any

from django.core.management.base import CommandParser
from django.db import connection

from league.core.locks import file_lock
from league.management.base import LeagueCommand
from league.site.database import prepare_database, resume_ratings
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
            signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the site's to handle
            threading.Thread(target=exit_with_reader, daemon=True).start()
        else:
            self.stderr.write("The worker takes over once no other is running.", style_func=str)
        with file_lock("worker"):
            prepare_database()
            resume_ratings()
            connection.close()
            start_jobs()
            threading.Event().wait()


def exit_with_reader() -> None:
    with suppress(OSError):
        while os.write(sys.stdout.fileno(), b"\n"):
            time.sleep(0.2)
    os._exit(0)
