import pytest

from league.models import StartingLevel
from ratings.models import Progress
from tests.formats.test_migrations import migrate, old  # noqa: F401

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]


def test_earlier_guesses_go_and_their_games_are_rated_again(old):  # noqa: F811
    fox = old("league.Player", name="fox", key="fox", slug="fox")
    for name, guessed in (("dota", False), ("mafia", True)):
        game = old("league.Game", name=name, key=name, slug=name)
        old("league.StartingLevel", game=game, player=fox, level=4, guessed=guessed)
        old("ratings.Progress", game=game, fingerprint="current")
    migrate()
    assert StartingLevel.objects.get().game.name == "dota"
    assert Progress.objects.get(fingerprint="").game.name == "mafia"
