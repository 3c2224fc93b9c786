"""Steps in a simulated Discord, with the real site behind the bot."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import simcord
from django.db import connection

NAMES = ["Fox", "Moth", "@everyone", "**Wren**"]


def in_discord(bot):
    """Runs the function at once, with a simulated Discord as its argument."""

    async def run(steps):
        async with simcord.run(bot, settle_timeout=60) as env:
            await steps(env)

    return lambda steps: asyncio.run(run(steps))


def on_site(work, *arguments, **options):
    """Django refuses queries from a thread that runs an event loop."""
    with ThreadPoolExecutor(1) as pool:
        done = pool.submit(work, *arguments, **options)
        pool.submit(lambda: connection.close())
    return done.result()


async def said(interaction):
    return (await interaction).response.content


async def next_check(env):
    await env.advance_time(5)


async def set_up(env):
    guild = env.create_guild()
    channel = guild.create_text_channel("games")
    people = [guild.add_member(env.create_user(f"user{n}")) for n in range(len(NAMES))]
    for person, name in zip(people, NAMES, strict=True):
        assert "You play as" in await said(person.slash(channel, "link", new_name=name))
    return guild, channel, people


async def gather_in_voice(guild, people):
    lobby, *rooms = map(guild.create_voice_channel, ["Lobby", "One", "Two"])
    for person in people:
        await person.join_voice(lobby)
    return lobby, rooms
