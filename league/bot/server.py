"""The one Discord server that the bot obeys. Anyone who can add it to another gains nothing."""

from collections.abc import Sequence

import discord

from league.core.refusal import Refusal


def choose_server(servers: Sequence[discord.Guild], named: int | None) -> int | None:
    """Of those that the bot is in. None while it has yet to be invited."""
    listed = ", ".join(f"{server.id} ({server.name!r})" for server in servers) or "none"
    if named and named not in (server.id for server in servers):
        raise Refusal(
            f"The bot is not in its server, {named}. Invite it there, or name another with"
            f" --server ID. The servers that it is in: {listed}."
        )
    if not named and len(servers) > 1:
        raise Refusal(
            f"The bot is in several servers: {listed}. Name yours with --server ID."
            " It will remember that, and obey no other."
        )
    return named or next((server.id for server in servers), None)


def comes_from(server: int | None, interaction: discord.Interaction[discord.Client]) -> bool:
    """Not from a direct message, and not through a copy that someone installed for themselves."""
    is_own_copy = interaction.is_user_integration() and not interaction.is_guild_integration()
    return server is not None and interaction.guild_id == server and not is_own_copy
