"""Sending messages, and keeping one up to date."""

from typing import Any

import discord

from league.bot.faults import log_failure, trying_to
from league.bot.texts import Post, mention
from league.bot.voice import member_of
from league.core.discord_text import shorten
from league.core.refusal import Refusal

# Discord counts such answers against the bot, and asking again would only get another.
REFUSED = (400, 403, 404)
BUTTONS_SHOWN, LABEL_LENGTH = 25, 80  # the most that Discord allows


def message_fields(post: Post) -> dict[str, Any]:
    """The view is stopped, so that no handler is held in memory: a click names its own action."""
    view = discord.ui.View(timeout=None)
    for action, label in list(post.buttons.items())[:BUTTONS_SHOWN]:
        view.add_item(discord.ui.Button(label=shorten(label, LABEL_LENGTH), custom_id=action))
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
    """Whether it is on show. Discord is asked only when the post has changed.

    A message that cannot be edited, as in an archived thread or once deleted, is sent anew.
    """
    if (shown.get("text"), shown.get("buttons")) != (post.text, list(post.buttons)):
        if shown.get("message"):
            try:
                await (await message_of(guild, shown)).edit(**message_fields(post))
            except (Refusal, discord.HTTPException) as error:
                if not is_final(error):
                    raise
                shown["message"] = None
        if not shown.get("message"):
            shown["message"] = await send(guild, shown["channel"], post)
        shown.update(text=post.text, buttons=list(post.buttons))
    return bool(shown["message"])


async def take_down(guild: discord.Guild, shown: dict[str, Any]) -> None:
    if shown.get("message"):
        with trying_to(f"delete message {shown['message']}"):
            await (await message_of(guild, shown)).delete()


async def tell(guild: discord.Guild, account: int, text: str, channel: int | None = None) -> bool:
    """In a direct message. People can turn those off, and are then mentioned in the channel."""
    with trying_to(f"write to account {account}"):
        await (await member_of(guild, account)).send(**message_fields(Post(text)))
        return True
    post = Post(f"{mention([account])} {text}", mentions=[account])
    return bool(channel and await send(guild, channel, post))


async def message_of(guild: discord.Guild, shown: dict[str, Any]) -> discord.PartialMessage:
    channel = await channel_of(guild, shown["channel"])
    return discord.PartialMessage(channel=channel, id=shown["message"])
