"""The names that Discord offers while someone types an option."""

import asyncio
from typing import Any
from urllib.parse import parse_qsl

from discord import app_commands

from league.bot.commands.answering import Interaction, read_all
from league.bot.faults import trying_to
from league.bot.server import comes_from
from league.core.names import name_key

CHOICES_SHOWN = 25


def suggest(listing: str) -> Any:
    """From a list in the API. Suggestions cannot be deferred, so a slow site gives none."""
    path, _mark, query = listing.partition("?")

    async def choices(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        rows = []
        if comes_from(interaction.client.memory.server, interaction):
            with trying_to(f"suggest names from {path}"):
                reading = read_all(interaction, path, **dict(parse_qsl(query)))
                rows = await asyncio.wait_for(reading, timeout=2)
        names = [row["name"] for row in rows if not row.get("retired")]
        names = [name for name in names if name_key(typed) in name_key(name)]
        return [app_commands.Choice(name=name, value=name) for name in names[:CHOICES_SHOWN]]

    return choices
