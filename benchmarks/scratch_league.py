"""A league in a scratch folder, served by a real `evenside serve` on 127.0.0.1.

With DATABASE_URL, as under .ci/postgres, it is a new database on that server.
"""

import gzip
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlencode, urlsplit

EVENSIDE = [sys.executable, str(Path(__file__).resolve().parents[1] / "manage.py")]
RUNNING_AT = "Evenside is running at http://"


class Reply(NamedTuple):
    status: int
    text: str
    seconds: float
    cookie: str = ""


def ask(
    link: HTTPConnection, method: str, path: str, headers: dict[str, str], body: str | None = None
) -> Reply:
    started = time.perf_counter()
    link.request(method, path, body and body.encode(), headers)
    reply = link.getresponse()
    content, seconds = reply.read(), time.perf_counter() - started
    text = (gzip.decompress(content) if reply.headers["Content-Encoding"] else content).decode()
    return Reply(reply.status, text, seconds, reply.headers.get("Set-Cookie", "").split(";")[0])


def post_form(link: HTTPConnection, path: str, cookie: str, form: list[tuple[str, str]]) -> Reply:
    token = "x" * 32
    headers = {"Cookie": f"{cookie}; csrftoken={token}", "X-CSRFToken": token}
    headers["Content-Type"] = "application/x-www-form-urlencoded"
    return ask(link, "POST", path, headers, urlencode(form))


@dataclass
class ScratchLeague:
    folder: Path
    database_url: str = ""
    address: str = ""
    token: str = ""

    @property
    def environment(self) -> dict[str, str]:
        return os.environ | {"EVENSIDE_DATA": str(self.folder), "DATABASE_URL": self.database_url}

    def run(self, *words: str) -> str:
        return subprocess.check_output(
            [*EVENSIDE, *words], env=self.environment, stderr=subprocess.DEVNULL, text=True
        )

    def connect(self) -> HTTPConnection:
        return HTTPConnection(self.address, timeout=300)

    def send(self, method: str, path: str, body: Any = None) -> Reply:
        headers = {"Authorization": f"Token {self.token}", "Content-Type": "application/json"}
        with closing(self.connect()) as link:
            return ask(link, method, path, headers, body and json.dumps(body))

    def expect(self, method: str, path: str, body: Any = None) -> Reply:
        reply = self.send(method, path, body)
        if reply.status >= 300:
            sys.exit(f"{method} {path} answered {reply.status}: {reply.text[:200]}")
        return reply

    def guest_cookie(self, event: str, name: str = "") -> str:
        code = json.loads(self.expect("GET", f"/api/v1/events/{event}/").text)["code"]
        with closing(self.connect()) as link:
            cookie = ask(link, "GET", f"/j/{code}/", {}).cookie
            if name:
                cookie = post_form(link, f"/events/{event}/me/", cookie, [("name", name)]).cookie
            return cookie


@contextmanager
def empty_league() -> Iterator[ScratchLeague]:
    """With no server, and no tables yet."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        if not (url := os.environ.get("DATABASE_URL")):
            yield ScratchLeague(Path(folder))
            return
        import psycopg  # an optional extra

        name = f"benchmark_{os.urandom(4).hex()}"
        with psycopg.connect(url, autocommit=True) as server:
            server.execute(f"CREATE DATABASE {name}")
            try:
                yield ScratchLeague(Path(folder), urlsplit(url)._replace(path=name).geturl())
            finally:
                server.execute(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def scratch_league() -> Iterator[ScratchLeague]:
    with empty_league() as league:
        league.token = league.run("token", "benchmark").split()[-1]
        words = [*EVENSIDE, "serve", "--host", "127.0.0.1", "--port", "0"]
        with subprocess.Popen(
            words, env=league.environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        ) as server:
            try:
                lines = map(bytes.decode, server.stdout or ())
                line = next(line for line in lines if line.startswith(RUNNING_AT))
                league.address = line.removeprefix(RUNNING_AT).strip()
                yield league
            finally:
                server.kill()
