"""Evenside as a real process, with a data folder of the test's own."""

import os
import subprocess
import sys
from contextlib import contextmanager

EVENSIDE = [sys.executable, "manage.py"]
RUNNING_AT = "Evenside is running at "


def environment(folder, **extra):
    inherited = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
    own = {"EVENSIDE_DATA": str(folder), "DJANGO_SETTINGS_MODULE": "league.site.settings"}
    return inherited | own | extra


def evenside(folder, *words, **extra):
    return subprocess.run(
        [*EVENSIDE, *map(str, words)],
        env=environment(folder, **extra),
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )


@contextmanager
def serving(folder, *options, port=0, **extra):
    """Yields the process, with its address as `url`. The rest of its greeting is on `stdout`."""
    words = [*EVENSIDE, "serve", "--host", "127.0.0.1", "--port", str(port), *options]
    with subprocess.Popen(
        words, env=environment(folder, **extra), stdout=subprocess.PIPE, encoding="utf-8"
    ) as server:
        try:
            line = next(line for line in server.stdout if line.startswith(RUNNING_AT))
            server.url = line.removeprefix(RUNNING_AT).strip()
            yield server
        finally:
            server.kill()
