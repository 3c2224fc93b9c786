"""Runs one job again and again, killing its process at a later SQL statement each time.

After each kill it starts anew, runs `doctor`, and prints what the league holds as a JSON line.
Usage: crash_driver.py JOB KILLS, with EVENSIDE_DATA set. It forks, to pay for the imports once.
"""

import io
import json
import os
import shutil
import signal
import sys
import traceback

import django

django.setup()

from django.conf import settings
from django.core.management import call_command
from django.db import connection

from league.games.actions import add_game, change_game
from league.models import Game, Match, Player
from league.site.database import prepare_database
from tests.factories import NAMES, at, play

DATA = settings.DATA_FOLDER
SCRATCH = DATA.parent


def command(*words):
    call_command(*words, stdout=io.StringIO(), stderr=io.StringIO())


def make_league():
    """Six matches, beside a backup from when it had three and a file of forty more."""
    prepare_database()
    game = add_game("Arena")
    for number in range(6):
        play(game, NAMES[number], NAMES[number + 1], played_at=at(number))
        if number == 2:
            command("backup", SCRATCH / "old.backup")
    lines = ({"teams": [[f"New {n}"], ["Fox"]], "ranks": [1, 2]} for n in range(40))
    (SCRATCH / "log.jsonl").write_text("\n".join(map(json.dumps, lines)))


JOBS = {
    "save": lambda: play(Game.objects.get(), "Fox", "Moth", played_at=at(-1)),
    "replay": lambda: change_game(Game.objects.get(), rating_system="elo"),
    "import": lambda: command("import_matches", SCRATCH / "log.jsonl", "--game", "Arena"),
    "restore": lambda: command("restore", SCRATCH / "old.backup"),
    "migration": prepare_database,
}


def in_child(work, *arguments):
    if pid := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    try:
        work(*arguments)
        sys.stdout.flush()
    except BaseException:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)


def run_until(job, last_statement):
    statements = []

    def count(execute, sql, *rest):
        statements.append(sql)
        if len(statements) == last_statement:
            os.kill(os.getpid(), signal.SIGKILL)
        return execute(sql, *rest)

    with connection.execute_wrapper(count):
        job()
    (SCRATCH / "statements").write_text(str(len(statements)))


def report(exit_code):
    command("doctor")
    held = {"matches": Match.objects.count(), "players": Player.objects.count()}
    print(json.dumps({"exit": exit_code, **held}))


def kill_again_and_again(prepare, job, report):
    """Once to the end, and then as often as the second argument of the program says."""

    def attempt(last_statement):
        shutil.rmtree(DATA)
        shutil.copytree(SCRATCH / "start", DATA)
        assert in_child(report, in_child(run_until, job, last_statement)) == 0

    DATA.mkdir()
    assert in_child(prepare) == 0
    shutil.copytree(DATA, SCRATCH / "start")
    attempt(None)
    total, kills = int((SCRATCH / "statements").read_text()), int(sys.argv[2])
    for kill in range(1, kills + 1):
        attempt(max(total * kill // kills, 1))


if __name__ == "__main__":
    name = sys.argv[1]
    kill_again_and_again(tuple if name == "migration" else make_league, JOBS[name], report)
