"""Every command and button defers first, since Discord waits only three seconds."""

from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Any

import discord
from discord import app_commands

from league.bot.client import LeagueBot
from league.bot.faults import explain, trying_to
from league.bot.messages import message_fields
from league.bot.server import comes_from
from league.bot.texts import Post
from league.core.discord_text import escape
from league.core.translation import gettext as _

Interaction = discord.Interaction[LeagueBot]
Work = Callable[..., Awaitable[Post]]


async def is_admitted(interaction: Interaction) -> bool:
    """If not, it has been answered."""
    if comes_from(interaction.client.memory.server, interaction):
        return True
    text = _("This bot works only in its league's own server.")
    await interaction.response.send_message(text, ephemeral=True)
    return False


async def answer(
    interaction: Interaction, work: Work, *given: Any, public: bool = False, **options: Any
) -> None:
    """Every command and button comes through here, and gets an answer whatever fails."""
    bot = interaction.client
    if not await is_admitted(interaction):
        return
    await interaction.response.defer(ephemeral=not public, thinking=True)
    try:
        post = await work(interaction, *given, **options)
    except Exception as error:
        post = Post(escape(explain(error)))
    bot.remember()
    with trying_to("answer a command"):
        try:
            await interaction.edit_original_response(**message_fields(post))
        except discord.HTTPException as error:
            await interaction.edit_original_response(content=explain(error))
    await bot.catch_up()


def as_callback(work: Work, public: bool) -> Any:
    """It keeps the signature, from which the command's options are read."""

    @wraps(work)
    async def callback(interaction: Interaction, **options: Any) -> None:
        await answer(interaction, work, public=public, **options)

    return callback


async def on_command_error(interaction: Interaction, error: app_commands.AppCommandError) -> None:
    """Such as a command that Discord still offers as an older version defined it."""
    text = explain(error)
    if interaction.type is not discord.InteractionType.autocomplete:
        with trying_to("answer a command"):
            await interaction.response.send_message(text, ephemeral=True)


async def ask_site(
    interaction: Interaction, path: str, body: Any = None, method: str = "POST"
) -> Any:
    """In the name of whoever gave the command."""
    return await interaction.client.site.call(method, path, body or {}, interaction.user.id)


async def read_all(interaction: Interaction, path: str, **query: Any) -> list[dict[str, Any]]:
    return await interaction.client.site.every(path, user=interaction.user.id, **query)


async def own_name(interaction: Interaction) -> str:
    return await interaction.client.site.name(interaction.user.id)


async def change_match(interaction: Interaction, number: int | str, step: str, **body: Any) -> Any:
    """The channel then sees what has become of it. Gives None if that has deleted it."""
    async with interaction.client.turn:
        match = await ask_site(interaction, f"matches/{int(number)}/{step}/", body)
        interaction.client.follow_match(int(number), interaction.channel_id)
    return match
