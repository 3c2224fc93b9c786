"""Sending messages, and keeping one up to date."""

from typing import Any

import discord

from league.bot.faults import log_failure
from league.bot.texts import Post
from league.core.discord_text import shorten
from league.core.refusal import Refusal

# Discord counts such answers against the bot, and asking again would only get another.
REFUSED = (400, 403, 404)


def message_fields(post: Post) -> dict[str, Any]:
    """The view is stopped, so that no handler is held in memory: a click names its own action."""
    view = discord.ui.View(timeout=None)
    for action, label in post.buttons.items():
        view.add_item(discord.ui.Button(label=label, custom_id=action))
    view.stop()
    mentions = discord.AllowedMentions.none()
    mentions.users = [discord.Object(account) for account in post.mentions]
    return {"content": shorten(post.text), "view": view, "allowed_mentions": mentions}


async def channel_of(guild: discord.Guild, channel: int) -> Any:
    """An archived thread is not in the cache."""
    try:
        return guild.get_channel_or_thread(channel) or await guild.fetch_channel(channel)
    except discord.InvalidData:
        raise Refusal("It is not in the bot's server.") from None


def is_final(error: Exception) -> bool:
    return isinstance(error, Refusal) or getattr(error, "status", None) in REFUSED


async def send(guild: discord.Guild, channel: int, post: Post) -> int | None:
    """The message's id, or None if the bot cannot write there. A passing failure is raised."""
    try:
        return int((await (await channel_of(guild, channel)).send(**message_fields(post))).id)
    except (Refusal, discord.HTTPException) as error:
        if not is_final(error):
            raise
        log_failure(error, f"write in channel {channel}")
        return None


async def show(guild: discord.Guild, shown: dict[str, Any], post: Post) -> bool:
    """Whether it is on show. Discord is asked only when the text has changed.

    A message that cannot be edited, as in an archived thread or once deleted, is sent anew.
    """
    if shown.get("text") != post.text:
        if shown.get("message"):
            try:
                await (await message_of(guild, shown)).edit(**message_fields(post))
            except (Refusal, discord.HTTPException) as error:
                if not is_final(error):
                    raise
                shown["message"] = None
        if not shown.get("message"):
            shown["message"] = await send(guild, shown["channel"], post)
        shown["text"] = post.text
    return bool(shown["message"])


async def message_of(guild: discord.Guild, shown: dict[str, Any]) -> discord.PartialMessage:
    channel = await channel_of(guild, shown["channel"])
    return discord.PartialMessage(channel=channel, id=shown["message"])
