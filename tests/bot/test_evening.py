"""The bot in a simulated Discord, with the real site behind it."""

import asyncio

import httpx
import pytest
import simcord
from django.utils import timezone

from league.models import Match, Player
from league.models.accounts import PersonalLink
from league.roster.actions import find_or_add_players
from ratings.models import Progress
from tests.bot.simulated import said, set_up

pytestmark = pytest.mark.slow


def test_an_evening_from_the_queue_to_roles_across_a_restart(new_bot):
    async def evening():
        async with simcord.run(new_bot()) as env:
            guild, channel, people = await set_up(env)
            lobby, *rooms = map(guild.create_voice_channel, ["Lobby", "One", "Two"])
            for person in people:
                await person.join_voice(lobby)
            await people[0].slash(channel, "queue")
            board = channel.last_message
            assert "1 of 4" in board.content

            await env.restart_bot(new_bot())
            for person in people[1:]:
                await person.click(board, label="Join the queue")
            match = channel.last_message
            assert "has started" in match.content
            assert {user.id for user in match.mentions} == {person.id for person in people}
            assert "@everyone" not in match.content
            assert "\\*\\*Wren" in match.content
            spoken_in = [state.channel_id for state in guild.voice_states().values()]
            assert sorted(spoken_in) == sorted([room.id for room in rooms] * 2)

            assert (
                await said(people[0].slash(channel, "result", outcome="won"))
                == "Your result is in."
            )
            assert "another side" in await said(
                people[0].click(channel.last_message, label="Confirm")
            )
            states = guild.voice_states()
            rival = next(
                p for p in people if states[p.id].channel_id != states[people[0].id].channel_id
            )
            await rival.click(channel.last_message, label="Confirm")
            assert "has finished" in channel.last_message.content

            assert "1 match" in await said(people[0].slash(channel, "rating"))
            assert "4\\." in await said(people[0].slash(channel, "standings"))
            member = await env.bot.guilds[0].fetch_member(people[0].id)
            assert len(member.roles) == 2
            assert not env.bot.intents.members
            return env.http_requests

    assert asyncio.run(evening())
    assert Match.objects.get().status == "finished"


def test_a_result_reported_while_the_site_is_down_arrives_after_a_restart(new_bot):
    async def evening():
        async with simcord.run(new_bot()) as env:
            guild, channel, people = await set_up(env)
            assert "voice channel" in await said(people[0].slash(channel, "teams"))
            lobby = guild.create_voice_channel("Lobby")
            for person in people:
                await person.join_voice(lobby)
            offer = (await people[0].slash(channel, "teams")).response.message
            await people[1].click(offer, label="Start the match")

            env.bot.site.client = httpx.AsyncClient(
                base_url="http://127.0.0.1/",
                transport=httpx.MockTransport(
                    lambda request: httpx.Response(502, text="Bad gateway")
                ),
            )
            assert "not answering" in await said(people[0].slash(channel, "standings"))
            assert "is kept" in await said(people[0].slash(channel, "result", outcome="lost"))
            await env.restart_bot(new_bot())
            await people[0].slash(channel, "leave")
            assert any("waits for an opponent" in message.content for message in channel.history())

    asyncio.run(evening())
    assert Match.objects.get().sides.get(seats__player__name="Fox").rank == 2


def test_a_known_player_is_claimed_only_with_their_personal_link(new_bot):
    [fox] = find_or_add_players(["Fox"])
    secret = PersonalLink.objects.create(player=fox).secret

    async def evening():
        async with simcord.run(new_bot()) as env:
            channel = env.create_guild().create_text_channel("games")
            person = env.guild.add_member(env.create_user("fox"))
            assert "/link first" in await said(person.slash(channel, "queue"))
            assert "personal link" in await said(person.slash(channel, "link", new_name="fox"))
            claim = await person.slash(channel, "link", personal_link=f"https://site/p/{secret}/")
            assert claim.ephemeral
            return str(person.id)

    assert asyncio.run(evening()) == Player.objects.get().discord_id


def test_standings_that_are_behind_say_so(new_bot):
    Progress.objects.update(stale=True, due_at=timezone.now())

    async def evening():
        async with simcord.run(new_bot()) as env:
            _, channel, people = await set_up(env)
            return await said(people[0].slash(channel, "standings"))

    assert "being updated" in asyncio.run(evening())
