import os
from importlib.util import find_spec

from django.conf import settings
from django.core.management.base import CommandParser
from django.utils import translation

from league.bot.memory import BotMemory
from league.bot.site import Site
from league.core.refusal import Refusal
from league.management.base import LeagueCommand

TOKENS = ("DISCORD_TOKEN", "EVENSIDE_TOKEN")


class Command(LeagueCommand):
    help = "Runs the Discord bot. It reads DISCORD_TOKEN and EVENSIDE_TOKEN from the environment."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("--site", default=settings.PUBLIC_URL or "http://127.0.0.1:8000", metavar="URL")
        add("--server", type=int, metavar="ID", help="the server to obey, if the bot is in several")
        add("--language", default="en-gb", choices=[code for code, _name in settings.LANGUAGES])
        add("--voice", action="append", default=[], metavar="CHANNEL", help="one for each team")
        add("--roles", default="", metavar="GAME", help="keep a role for each of its divisions")

    def run(
        self,
        site: str,
        server: int | None,
        language: str,
        voice: list[str],
        roles: str,
        **_: object,
    ) -> None:
        if not find_spec("discord"):
            raise Refusal("The bot needs an extra: run `scripts/install discord`.")
        if missing := [name for name in TOKENS if not os.environ.get(name)]:
            raise Refusal(f"Set {' and '.join(missing)}. docs/guide/discord.md says how.")
        import discord

        from league.bot.commands import create_bot

        translation.activate(language)
        bot = create_bot(
            Site(site, os.environ["EVENSIDE_TOKEN"], language),
            BotMemory.load(settings.DATA_FOLDER / "discord.json"),
            voice_channels=voice,
            roles_of=roles,
            server=server,
        )
        try:
            bot.run(os.environ["DISCORD_TOKEN"], log_handler=None)
        except discord.LoginFailure:
            raise Refusal("Discord does not accept DISCORD_TOKEN.") from None
