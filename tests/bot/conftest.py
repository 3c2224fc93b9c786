import pytest

from league.accounts.actions import find_or_add_organiser, issue_token
from league.bot.commands import create_bot
from league.bot.memory import BotMemory
from league.bot.site import Site
from league.games.actions import add_game
from league.models import League


@pytest.fixture
def new_bot(live_server, transactional_db, tmp_path):
    League.objects.create(confirm_hours=24, private=True)
    add_game("Arena", queue_size=4, placement_matches=0)
    bots_token = issue_token(find_or_add_organiser("host"), for_bot=True)

    def new_bot(token=bots_token, **options):
        memory = BotMemory.load(tmp_path / "discord.json")
        options = {"voice_channels": ["One", "Two"], "roles_of": "Arena"} | options
        return create_bot(Site(live_server.url, token), memory, **options)

    return new_bot
