import discord
import pytest

from league.bot.client import SECONDS_BETWEEN_ROLES
from league.models import Game, Player
from tests.bot.simulated import NAMES, in_discord, on_site, set_up
from tests.factories import play

pytestmark = pytest.mark.slow


async def roles_of(env, person):
    member = await env.bot.guild.fetch_member(person.id)
    return sorted(role.name for role in member.roles[1:])


def test_only_its_own_roles_are_given_and_taken(new_bot):
    game = Game.objects.get()

    @in_discord(new_bot())
    async def _(env):
        guild, _, people = await set_up(env)
        powers = discord.Permissions(ban_members=True)
        titles = [*game.division_names, *(f"{name} (Arena)" for name in game.division_names)]
        theirs = [guild.create_role(title, permissions=powers) for title in titles]
        await (await env.bot.guild.fetch_member(people[0].id)).add_roles(*theirs)
        on_site(play, game, NAMES[:2], NAMES[2:])
        await env.restart_bot(new_bot())
        assert len(await roles_of(env, people[0])) == len(theirs) + 1
        [role] = (await env.bot.guild.fetch_member(people[1].id)).roles[1:]
        assert role.name in titles
        assert role.permissions == discord.Permissions.none()

        await role.delete()
        on_site(lambda: Player.objects.filter(name="Fox").update(discord_id=None))
        await env.restart_bot(new_bot())
        assert await roles_of(env, people[0]) == sorted(titles)
        assert await roles_of(env, people[1]) == [role.name]


def test_a_role_that_is_refused_holds_up_nobody_else_and_is_given_later(new_bot):
    game = Game.objects.get()

    @in_discord(new_bot())
    async def _(env):
        guild, _, people = await set_up(env)
        on_site(play, game, NAMES[:2], NAMES[2:])
        guild.remove_member(people.pop())
        env.inject_error("PUT", "/guilds/*/members/*/roles/*", status=403, code=50013)
        await env.restart_bot(new_bot())
        assert sorted([len(await roles_of(env, person)) for person in people]) == [0, 1, 1]
        await env.advance_time(SECONDS_BETWEEN_ROLES + 5)
        before = [await roles_of(env, person) for person in people]
        assert list(map(len, before)) == [1, 1, 1]

        for _ in range(10):
            on_site(play, game, NAMES[2:], NAMES[:2])
        await env.restart_bot(new_bot())
        after = [await roles_of(env, person) for person in people]
        assert list(map(len, after)) == [1, 1, 1]
        assert after != before
