"""Every interaction gets an answer, and one failure does not stop the rest."""

import discord
import pytest

from league.bot.memory import BotMemory
from league.bot.site import Site
from league.matches.actions.starting import start_match
from league.matches.actions.writer import amend_match, delete_match
from league.models import Game, Match
from league.models.documents import load_document
from tests.bot.simulated import gather_in_voice, in_discord, next_check, on_site, said, set_up
from tests.factories import TESTER, ids

pytestmark = pytest.mark.slow


def closed_channel(env, guild):
    denied = discord.PermissionOverwrite(send_messages=False, send_messages_in_threads=False)
    return guild.create_text_channel("rules", overwrites={env.bot.user: denied})


def test_the_board_stays_where_it_can_be_written_and_people_wait(new_bot):
    @in_discord(new_bot())
    async def _(env):
        guild, channel, (fox, moth, pike, _) = await set_up(env)
        closed, other = closed_channel(env, guild), guild.create_text_channel("other")
        assert "cannot write here" in await said(fox.slash(closed, "queue"))
        await fox.slash(channel, "queue")
        board = channel.last_message
        assert channel.mention in await said(fox.slash(closed, "queue"))
        assert channel.mention in await said(moth.slash(other, "queue"))
        assert "2 of 4" in await text_of(env, board)

        for person in (fox, moth):
            await person.slash(channel, "leave")
        await pike.slash(other, "queue")
        assert "1 of 4" in other.last_message.content
        assert board.id not in [message.id for message in channel.history()]


async def text_of(env, message):
    return (await env.bot.get_channel(message.channel.id).fetch_message(message.id)).content


def test_a_board_outlives_an_archived_thread_and_leaves_a_locked_one(new_bot):
    @in_discord(new_bot())
    async def _(env):
        _, channel, (fox, moth, pike, _) = await set_up(env)
        public = discord.ChannelType.public_thread
        await env.bot.get_channel(channel.id).create_thread(name="tonight", type=public)
        [thread] = channel.threads
        await fox.slash(thread, "queue")
        messages = f"/channels/{thread.id}/messages"
        env.inject_error("PATCH", f"{messages}/*", status=400, code=50083, times=None)
        await moth.slash(channel, "queue")
        assert "2 of 4" in thread.last_message.content

        env.inject_error("POST", messages, status=403, code=160005, times=None)
        await moth.slash(channel, "leave")
        asked = len(env.http_requests)
        await next_check(env)
        assert len(env.http_requests) == asked
        await pike.slash(channel, "queue")
        assert "2 of 4" in channel.last_message.content


def test_a_match_goes_on_though_one_player_cannot_be_moved_and_nothing_written(new_bot):
    @in_discord(new_bot())
    async def _(env):
        guild, _, people = await set_up(env)
        lobby, _ = await gather_in_voice(guild, people)
        closed = closed_channel(env, guild)
        offer = (await people[0].slash(closed, "teams")).response.message
        env.inject_error("PATCH", "/guilds/*/members/*", status=400, code=40032)
        match = (await people[0].click(offer, label="Start the match")).response
        assert [state.channel_id for state in guild.voice_states().values()].count(lobby.id) == 1
        assert await said(people[0].click(match.message, label="Draw")) == "Your result is in."

    assert Match.objects.get().status == "waiting"


def test_a_button_under_teams_that_have_changed_since_gives_no_result(new_bot):
    @in_discord(new_bot())
    async def _(env):
        guild, channel, people = await set_up(env)
        await gather_in_voice(guild, people)
        offer = (await people[0].slash(channel, "teams")).response.message
        await people[0].click(offer, label="Start the match")
        on_site(change_sides)
        answer = await said(people[0].click(channel.last_message, label="Draw"))
        assert "The teams have changed" in answer

    assert Match.objects.get().status == "playing"


def change_sides():
    match = Match.objects.get()
    amend_match(match.pk, TESTER, teams=load_document(match.pk).teams[::-1])


def test_a_surprise_and_a_full_disk_are_answered(new_bot, monkeypatch):
    def fail(error):
        def failing(*arguments, **options):
            raise error

        return failing

    @in_discord(new_bot())
    async def _(env):
        _, channel, people = await set_up(env)
        monkeypatch.setattr(BotMemory, "save", fail(OSError("No space left on device")))
        assert "You have joined" in await said(people[0].slash(channel, "queue"))
        env.inject_error("PATCH", "/webhooks/*", status=400)
        assert "did not work" in await said(people[0].slash(channel, "standings"))

        monkeypatch.setattr(Site, "call", fail(KeyError("secret")))
        assert "did not work" in await said(people[0].slash(channel, "result", outcome="won"))
        assert env.bot.memory.reports == []
        assert await people[0].autocomplete(channel, "standings", "game", "") == []
        await next_check(env)
        assert env.bot.keep_up.is_running()

        env.bot.tree.remove_command("leave")
        assert "did not work" in await said(people[0].slash(channel, "leave"))
        assert len(env.errors) == 1


def test_a_check_takes_three_requests_however_many_matches_are_open(new_bot):
    game = Game.objects.get()

    def start_many():
        teams = ([ids(f"A{n}"), ids(f"B{n}")] for n in range(60))
        return [start_match(None, game, each, TESTER).pk for each in teams]

    @in_discord(new_bot(roles_of="", voice_channels=[]))
    async def _(env):
        _, channel, people = await set_up(env)
        await people[0].slash(channel, "queue")
        numbers, requests = on_site(start_many), []

        async def note(request):
            requests.append(request.url.path)

        env.bot.site.client.event_hooks["request"] = [note]
        await next_check(env)
        assert sum("has started" in message.content for message in channel.history()) == 60
        on_site(delete_match, numbers[0], TESTER)
        await next_check(env)
        assert sum("has been deleted" in message.content for message in channel.history()) == 1
        check = ["/api/v1/queues/", "/api/v1/matches/", "/api/v1/calls/"]
        assert requests == [*check[:2], "/api/v1/players/", check[2], *check]
