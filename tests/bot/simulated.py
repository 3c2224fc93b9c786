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


def posts(channel, words):
    """Those that the whole channel sees."""
    public = [message for message in channel.history() if not message.flags.ephemeral]
    return [message for message in public if words in message.content]


def post(channel, words):
    [message] = posts(channel, words)
    return message


def labels(answer):
    message = getattr(answer, "message", answer)
    return [button.label for row in message.components for button in row.children]


def mentioned(message):
    return {user.id for user in message.mentions}


async def tap(person, message, label):
    """Gives the answer, which only they see."""
    answer = (await person.click(getattr(message, "message", message), label=label)).response
    assert answer.ephemeral
    return answer


async def fill_in(person, message, label, **values):
    form = await person.click(getattr(message, "message", message), label=label)
    return (await person.submit_modal(form, values)).response


async def next_check(env):
    await env.advance_time(5)


async def set_up(env, names=NAMES):
    guild = env.create_guild()
    channel = guild.create_text_channel("games")
    people = [guild.add_member(env.create_user(f"user{n}")) for n in range(len(names))]
    for person, name in zip(people, names, strict=True):
        assert "You play as" in await said(person.slash(channel, "link", new_name=name))
    return guild, channel, people


async def gather_in_voice(guild, people):
    lobby, *rooms = map(guild.create_voice_channel, ["Lobby", "One", "Two"])
    for person in people:
        await person.join_voice(lobby)
    return lobby, rooms
