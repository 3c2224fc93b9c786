"""The worker as a real process: it comes up by itself, alone, and again after it is killed."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack
from datetime import timedelta
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.utils import timezone

from league.core import tasks
from league.models.tasks import Task
from tests.processes import environment, evenside, serving

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it finds the processes in /proc")
# It forks after loading the site, as uWSGI does, which is only safe with no thread running.
OTHER_SERVER = """
import league.site.wsgi, os, sys, threading
assert threading.active_count() == 1
if os.fork():
    os._exit(0)
sys.stdin.read()
"""


def eventually(find):
    for _ in range(1_200):
        if found := find():
            return found
        time.sleep(0.1)
    raise AssertionError("It never happened.")


def workers_of(folder):
    """The ids of the processes that run `worker` in that data folder."""
    found = set()
    for process in Path("/proc").glob("[0-9]*"):
        try:
            words, variables = ((process / name).read_bytes() for name in ("cmdline", "environ"))
        except OSError:
            continue
        if b"\0worker\0" in words and f"EVENSIDE_DATA={folder}\0".encode() in variables:
            found.add(int(process.name))
    return found


def call(server, token, method, route, body=None):
    link = HTTPConnection(urlsplit(server.url).netloc, timeout=120)
    headers = {"Authorization": f"Token {token}", "Content-Type": "application/json"}
    link.request(method, f"/api/v1/{route}", body and json.dumps(body), headers)
    return link


@pytest.fixture
def long_history(tmp_path):
    """The data folder, and an organiser's token."""
    (log := tmp_path / "log.csv").write_text("Winner,Loser\n" + "Fox,Moth\nPike,Fox\n" * 200)
    evenside(folder := tmp_path / "data", "import_matches", log, "--game", "Arena")
    return folder, evenside(folder, "token", "host").stdout.split()[-1]


@pytest.mark.slow
@on_linux
def test_a_killed_worker_comes_back_and_sigterm_lets_a_request_finish(long_history):
    folder, token = long_history
    with serving(folder) as server:
        [first] = eventually(lambda: workers_of(folder))
        os.kill(first, signal.SIGSTOP)
        # The API's reply waits for the long replay, which this worker will never do.
        waiting = call(server, token, "PATCH", "games/arena/", {"rating_system": "elo"})
        eventually(
            lambda: call(server, token, "GET", "games/").getresponse().headers["Ratings-Behind"]
        )
        server.terminate()
        os.kill(first, signal.SIGKILL)
        reply = waiting.getresponse()
        assert (reply.status, reply.headers["Ratings-Behind"]) == (200, None)
        assert server.wait(60) == 0
    eventually(lambda: not workers_of(folder))


@pytest.mark.slow
@on_linux
def test_several_processes_of_another_server_keep_one_worker(tmp_path):
    tmp_path /= "data"
    words, env = [sys.executable, "-c", OTHER_SERVER], environment(tmp_path)
    with ExitStack() as stack:
        servers = [
            stack.enter_context(subprocess.Popen(words, env=env, stdin=subprocess.PIPE))
            for _ in range(2)
        ]
        eventually((tmp_path / "league.sqlite3").exists)
        assert tmp_path.stat().st_mode & 0o777 == 0o700
        [first] = workers_of(tmp_path)
        os.kill(first, signal.SIGKILL)
        [second] = eventually(lambda: workers_of(tmp_path) - {first})
        os.kill(int(Path(f"/proc/{second}/stat").read_text().split()[3]), signal.SIGKILL)
        eventually(lambda: len(found := workers_of(tmp_path)) == 1 and second not in found)
        assert [server.wait() for server in servers] == [0, 0]
    eventually(lambda: not workers_of(tmp_path))


def test_a_task_that_keeps_killing_the_worker_is_given_up(db):
    def die(task):
        raise SystemExit

    tasks.add_task(die, "key")
    for _ in range(tasks.TRIES):
        with pytest.raises(SystemExit):
            tasks.doing_tasks(die)()
    tasks.doing_tasks(die)()
    Task.objects.update(finished_at=timezone.now() - timedelta(days=1))
    tasks.doing_tasks(die)()
    assert "cut off again and again" in Task.objects.get(failed=True).outcome
