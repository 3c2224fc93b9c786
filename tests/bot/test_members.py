from datetime import date

import pytest

from league.discipline.actions import set_moderator
from league.joining.actions import choose_admission, refuse_request
from league.models import Game, Season
from league.models.joining import JoinRequest
from league.seasons.actions import fix_season, save_season
from tests.bot.simulated import in_discord, labels, next_check, on_site, post, said, set_up, tap
from tests.factories import at, play, player

pytestmark = pytest.mark.slow


def test_requests_to_join_and_new_links(new_bot):
    player("Fox")

    @in_discord(new_bot(roles_of=""))
    async def _(env):
        guild, channel, [mink] = await set_up(env, ["Mink"])
        on_site(lambda: set_moderator(player("Mink"), True))
        on_site(choose_admission, "approval")
        fox, newt, toad = (guild.add_member(env.create_user(n)) for n in ("Fox", "Newt", "Toad"))
        for person in (fox, newt, toad):
            await person.slash(channel, "link", in_game_name=f"x_{person.user.name}")
        listed = (await mink.slash(channel, "mod approve")).response
        assert "In the game: x\\_Newt" in listed.content
        assert await fox.autocomplete(channel, "mod refuse", "request", "") == []
        assert len(await mink.autocomplete(channel, "mod refuse", "request", "t")) == 2

        question = await tap(mink, listed, "1. Approve Fox")
        assert labels(question) == ["Yes, this is Fox", "Refuse"]
        await tap(mink, question, "Yes, this is Fox")
        await mink.slash(channel, "mod refuse", request="newt")
        assert "was refused" in newt.user.dm_channel.last_message.content

        # Decided on the site, for someone who takes no direct messages.
        env.inject_error("POST", "/users/@me/channels", status=403, code=50007)
        on_site(lambda: refuse_request(JoinRequest.objects.get(name="Toad").pk))
        await next_check(env)
        assert toad.mention in post(channel, "").content

        linked = (await fox.slash(channel, "link")).response
        own = await tap(fox, linked, "Replace my personal link for the site")
        assert on_site(lambda: player("Fox").personal_links.get().path) + ">" in own.content
        assert "Only a moderator" in await said(fox.slash(channel, "mod link", player="Mink"))
        given = await mink.slash(channel, "mod link", player="Fox")
        assert given.ephemeral
        assert on_site(lambda: player("Fox").personal_links.get().path) in given.response.content


def test_a_seasons_final_table_has_its_titles(new_bot):
    season = Season(name="Spring", first_day=date(2025, 3, 1), last_day=date(2025, 3, 31))
    save_season(season)
    play(Game.objects.get(), "Fox", "Moth", played_at=at(0))
    fix_season(season)

    @in_discord(new_bot(roles_of=""))
    async def _(env):
        _, channel, [pike] = await set_up(env, ["Pike"])
        title, first, _ = (await said(pike.slash(channel, "standings", season="spring"))).split(
            "\n"
        )
        assert title == "**Arena · Spring** · Final table"
        assert first.startswith("1\\. **Fox**")
        assert first.endswith("Champion")
        assert "no season" in await said(pike.slash(channel, "standings", season="Fall"))
