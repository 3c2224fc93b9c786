"""A role for each division. The bot knows its own by id: a name says nothing of who made one."""

import discord

from league.bot.faults import trying_to
from league.bot.memory import BotMemory
from league.bot.site import Site
from league.core.default_names import local_divisions
from league.core.discord_text import shorten

NAME_LENGTH = 100  # the most that Discord allows


async def update_roles(guild: discord.Guild, site: Site, memory: BotMemory, game_name: str) -> None:
    game, accounts = await site.game(game_name), await site.accounts()

    def title_of(division: str) -> str:
        return shorten(f"{division} ({game['name']})", NAME_LENGTH)

    titles = {
        str(accounts[row["player"]]): title_of(row["division"])
        for row in await site.every(f"games/{game['slug']}/standings/")
        if row["division"] and row["player"] in accounts
    }
    # A role is remembered under the stored name, so that it outlasts a change of language.
    stored = game["division_names"]
    names = dict(zip(map(title_of, stored), map(title_of, local_divisions(stored)), strict=True))
    await make_roles(guild, memory, {title: names.get(title, title) for title in titles.values()})
    for account in titles.keys() | memory.roles_given.keys():
        due = memory.roles.get(titles.get(account, ""))
        if memory.roles_given.get(account, []) != ([due] if due else []):
            with trying_to(f"give account {account} its role"):
                await give_only(guild, memory, account, due)
    memory.save()


async def make_roles(guild: discord.Guild, memory: BotMemory, names: dict[str, str]) -> None:
    """Also those that someone has deleted. The cache may lack one that was made a moment ago."""
    existing = {role.id for role in await guild.fetch_roles()}
    memory.roles = {title: role for title, role in memory.roles.items() if role in existing}
    memory.roles_given = {
        account: kept
        for account, given in memory.roles_given.items()
        if (kept := [role for role in given if role in existing])
    }
    for title in sorted(names.keys() - memory.roles.keys()):
        with trying_to(f"make the role {title}"):
            role = await guild.create_role(
                name=names[title], permissions=discord.Permissions.none()
            )
            memory.roles[title] = role.id
            memory.save()


async def give_only(guild: discord.Guild, memory: BotMemory, account: str, due: int | None) -> None:
    """Each member is fetched singly, since a list of members needs a privileged intent."""
    given = memory.roles_given.setdefault(account, [])
    try:
        member = await guild.fetch_member(int(account))
    except discord.NotFound:  # whoever leaves a server loses its roles
        given.clear()
        return
    for role in set(given) - {due}:
        with trying_to(f"take role {role} from account {account}"):
            await member.remove_roles(discord.Object(role))
            given.remove(role)
    if due and due not in given:
        await member.add_roles(discord.Object(due))
        given.append(due)
