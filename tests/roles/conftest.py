import pytest

from league.games.actions import add_game
from tests.factories import NAMES, party


@pytest.fixture
def game(db):
    return add_game("Wolves", "hidden-roles")


@pytest.fixture
def event(game):
    return party(game, NAMES[:8])
