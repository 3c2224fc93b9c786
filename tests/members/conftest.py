import pytest

from league.discipline.actions import set_moderator
from league.matches.actions.starting import start_match
from league.roster.actions import set_discord_id
from tests.conftest import client_with_token
from tests.factories import TESTER, ids, member, player


@pytest.fixture
def moderator(db):
    """Mink's browser."""
    set_moderator(player("Mink"), True)
    return member("Mink")


@pytest.fixture
def running(game):
    """Fox, Moth and Lynx against Pike, Wren and Crow, outside events."""
    return start_match(None, game, [ids("Fox Moth Lynx"), ids("Pike Wren Crow")], TESTER)


@pytest.fixture
def bot(db):
    """Calls the API as the bot does for that player."""
    client = client_with_token(for_bot=True)

    def call(name, path, body=None, method="post", **headers):
        set_discord_id(player(name), account := str(player(name).pk))
        headers["Discord-User"] = account
        return getattr(client, method)(f"/api/v1/{path}", body or {}, headers=headers)

    return call
