import random
from contextlib import suppress

import pytest
from django.core.cache import cache
from django.core.signals import request_finished, request_started
from django.db import connection
from django.test import Client, override_settings
from django.utils import translation
from hypothesis import HealthCheck, settings
from rest_framework.test import APIClient

from league.accounts.actions import find_or_add_organiser, issue_token
from league.core.caches import shared
from league.core.rate_limits import limiter
from league.games.actions import add_game
from ratings.replay import catch_up
from tests import strict_templates
from tests.factories import join, party

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    # Both go by the clock, so a busy machine would fail them.
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

DATABASE_FIXTURES = {"db", "transactional_db", "live_server"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name == "browser":
            item.add_marker("browser")
        if DATABASE_FIXTURES & set(item.fixturenames) or item.get_closest_marker("django_db"):
            item.add_marker("database")


@pytest.fixture(autouse=True)
def no_undefined_variables(monkeypatch):
    strict_templates.watch(monkeypatch)
    yield
    found = sorted(strict_templates.undefined)
    strict_templates.undefined.clear()
    if found:
        pytest.fail("\n".join(["Undefined in a template:", *found]), pytrace=False)


@pytest.fixture(autouse=True)
def seeded_draws(monkeypatch):
    """A tournament that is given no seed draws one."""
    monkeypatch.setattr("secrets.randbits", random.Random(0).getrandbits)


@pytest.fixture(autouse=True)
def empty_cache():
    cache.clear()
    shared.clear()
    limiter.storage.reset()


@pytest.fixture(autouse=True)
def english():
    """A request leaves its language switched on."""
    translation.deactivate()


@pytest.fixture(autouse=True)
def empty_data_folder(tmp_path_factory):
    """Backups and uploads are files, so they outlast the rollback that ends a test."""
    with override_settings(DATA_FOLDER=tmp_path_factory.mktemp("data")):
        yield


@pytest.fixture(autouse=True)
def requests_as_in_use():
    """A request finds earlier results rated, and the test fails if a GET writes."""
    writes = []

    def note_write(execute, sql, *rest):
        if sql.lstrip().startswith(("INSERT", "UPDATE", "DELETE")):
            writes.append(sql)
        return execute(sql, *rest)

    def start(environ, **_):
        if connection.in_atomic_block:  # a test's transaction never commits, which would rate them
            catch_up()
        if environ["REQUEST_METHOD"] in ("GET", "HEAD"):
            connection.execute_wrappers.append(note_write)

    def finish(**_):
        with suppress(ValueError):
            connection.execute_wrappers.remove(note_write)

    request_started.connect(start)
    request_finished.connect(finish)
    yield
    request_started.disconnect(start)
    request_finished.disconnect(finish)
    assert writes == []


@pytest.fixture
def game(db):
    return add_game("Arena")


@pytest.fixture
def event(game):
    """Open, with eleven people here."""
    return party(game)


@pytest.fixture
def guest(event):
    """A client that joined the event as Fox. The plain `client` is a visitor."""
    return join(event, "Fox")


@pytest.fixture
def organiser(db):
    client = Client()
    user = find_or_add_organiser("host")
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client


def client_with_token(**options):
    token = issue_token(find_or_add_organiser("bot"), **options)
    return APIClient(HTTP_AUTHORIZATION=f"Token {token}")


@pytest.fixture
def api(db):
    return client_with_token()


@pytest.fixture
def reporter(db):
    return client_with_token(results_only=True)
