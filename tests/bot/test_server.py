"""The bot obeys one server."""

import json

import pytest
import simcord

from league.accounts.actions import find_or_add_organiser, issue_token
from league.core.refusal import Refusal
from league.models import Player
from tests.bot.simulated import NAMES, in_discord, said, set_up

pytestmark = pytest.mark.slow
ELSEWHERE = "only in its league's own server"


def test_another_server_gets_nothing(new_bot):
    @in_discord(new_bot())
    async def _(env):
        _, channel, people = await set_up(env)
        other = env.create_guild("Other")
        there, stranger = other.create_text_channel("x"), other.add_member(env.create_user("x"))
        await env.restart_bot(new_bot())
        await people[0].slash(channel, "queue")
        for command in ("standings", "link", "queue", "leave", "teams", "rating"):
            assert ELSEWHERE in await said(stranger.slash(there, command))
        assert ELSEWHERE in await said(stranger.slash(there, "result", outcome="won"))
        assert ELSEWHERE in await said(stranger.slash(there, "mod record"))
        assert await stranger.autocomplete(there, "standings", "game", "") == []
        assert await people[0].autocomplete(channel, "standings", "game", "")

    assert Player.objects.count() == len(NAMES)


def test_direct_messages_and_user_installs_get_nothing(new_bot, monkeypatch):
    @in_discord(new_bot())
    async def _(env):
        _, channel, people = await set_up(env)
        for command in env.backend.commands[None].values():
            assert (command["contexts"], command["integration_types"]) == ([0], [0])
            command["contexts"] = [0, 1]  # as a client that has not heard of that would
        assert ELSEWHERE in await said(people[0].user.slash("standings"))

        def installed_by_user(*arguments, **options):
            record, payload = base_payload(*arguments, **options)
            return record, payload | {"authorizing_integration_owners": {"1": str(people[0].id)}}

        base_payload = simcord.interactions.base_payload
        monkeypatch.setattr(simcord.interactions, "base_payload", installed_by_user)
        assert ELSEWHERE in await said(people[0].slash(channel, "standings"))


def test_an_upgraded_bot_takes_its_only_server_and_asks_if_it_has_several(new_bot, tmp_path):
    memory = tmp_path / "discord.json"

    def upgraded(**options):
        memory.write_text('{"divisions": {"1": "Gold"}}')
        return new_bot(**options)

    @in_discord(new_bot())
    async def _(env):
        guild = env.create_guild("Ours")
        await env.restart_bot(upgraded())
        assert json.loads(memory.read_text())["server"] == guild.id
        other = env.create_guild("Other")
        with pytest.raises(Refusal, match=f"{guild.id}.*Ours.*{other.id}.*--server"):
            await env.restart_bot(upgraded())

    @in_discord(new_bot())
    async def _(env):
        env.create_guild("Ours")
        with pytest.raises(Refusal, match="not in its server, 5"):
            await env.restart_bot(new_bot(server=5))


def test_a_server_that_it_has_left_behind_sees_no_more(new_bot):
    @in_discord(new_bot())
    async def _(env):
        _, channel, people = await set_up(env)
        await people[0].slash(channel, "queue")
        board = channel.last_message
        ours = env.create_guild("Ours")
        here, moth = ours.create_text_channel("games"), ours.add_member(people[1].user)
        await env.restart_bot(new_bot(server=ours.id))
        await env.restart_bot(new_bot())
        assert ELSEWHERE in await said(people[2].click(board, label="Join the queue"))
        await moth.slash(here, "queue")
        assert "2 of 4" in here.last_message.content
        assert not any("Moth" in message.content for message in channel.history(viewer=people[3]))


def test_an_organisers_token_is_not_lent_to_a_server(new_bot):
    @in_discord(new_bot(issue_token(find_or_add_organiser("host"))))
    async def _(env):
        channel = env.create_guild().create_text_channel("games")
        person = env.guild.add_member(env.create_user("fox"))
        assert "a token of its own" in await said(person.slash(channel, "standings"))
