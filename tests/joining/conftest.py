import pytest
from rest_framework.test import APIClient

from league.accounts.actions import find_or_add_organiser, issue_token
from league.joining.actions import choose_admission
from tests.factories import moderator


@pytest.fixture
def private_server(settings):
    settings.PUBLIC_URL = "https://league.example"


@pytest.fixture
def approval(game, private_server):
    return choose_admission("approval")


@pytest.fixture
def open_league(game, private_server):
    return choose_admission("open")


@pytest.fixture
def owl(db):
    return moderator("Owl")


@pytest.fixture
def bot(db):
    """Gives a client that speaks for a Discord account."""
    token = issue_token(find_or_add_organiser("bot"), for_bot=True)
    return lambda account: APIClient(
        HTTP_AUTHORIZATION=f"Token {token}", HTTP_DISCORD_USER=str(account)
    )
