"""Who is in a voice channel, and moving teams into theirs."""

from collections.abc import Sequence
from contextlib import suppress

import discord

from league.bot.faults import trying_to
from league.core.refusal import Refusal


async def member_of(guild: discord.Guild, account: int) -> discord.Member:
    """Those who joined a channel before the bot started may be missing from its cache."""
    return guild.get_member(account) or await guild.fetch_member(account)


async def members_in(channel: discord.VoiceChannel | discord.StageChannel) -> list[discord.Member]:
    members = []
    for account in channel.voice_states:
        with suppress(discord.NotFound):  # they have just left the server
            members.append(await member_of(channel.guild, account))
    return members


async def move_to_voice_channels(
    guild: discord.Guild, channel_names: Sequence[str], teams: Sequence[Sequence[int]]
) -> None:
    """Discord can move only those who are in a voice channel already."""
    speaking = {account for channel in guild.voice_channels for account in channel.voice_states}
    for name, team in zip(channel_names, teams, strict=False):
        channel = discord.utils.get(guild.voice_channels, name=name)
        for account in speaking.intersection(team):
            with trying_to(f"move account {account} to {name}"):
                if channel is None:
                    raise Refusal("The server has no voice channel of that name.")
                await (await member_of(guild, account)).move_to(channel)
