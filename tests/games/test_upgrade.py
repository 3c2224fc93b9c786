import pytest

from league.models import StartingLevel
from ratings.models import Progress
from tests.formats.test_migrations import migrate, old  # noqa: F401

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]


def test_earlier_guesses_go_and_their_games_are_rated_again(old):  # noqa: F811
    fox = old("league.Player", name="fox", key="fox", slug="fox")
    for name, level, guessed in (("dota", 4, False), ("mafia", 3.4, True), ("typed", 4, True)):
        game = old("league.Game", name=name, key=name, slug=name)
        old("league.StartingLevel", game=game, player=fox, level=level, guessed=guessed)
        old("ratings.Progress", game=game, fingerprint="current")
    migrate()
    assert {level.game.name for level in StartingLevel.objects.all()} == {"dota", "typed"}
    assert Progress.objects.get(fingerprint="").game.name == "mafia"
