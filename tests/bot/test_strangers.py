"""An evening of nine people who do not know each other, with no organiser."""

import pytest

from league.discipline.actions import set_moderator
from league.joining.actions import choose_admission
from league.models import Game, League, Match
from league.models.discipline import Ban, Miss
from league.models.running import Hosting
from tests.bot.simulated import (
    fill_in,
    in_discord,
    labels,
    mentioned,
    on_site,
    post,
    posts,
    said,
    set_up,
    tap,
)
from tests.factories import player

pytestmark = pytest.mark.slow
EIGHT = ["Mink", "Fox", "Moth", "Pike", "Wren", "Lynx", "**Crow**", "Owl: @here"]


def test_an_evening_with_a_no_show_a_substitute_a_dispute_and_a_ban(new_bot, tmp_path):
    League.objects.update(wait_minutes=10)
    Game.objects.update(queue_size=6, ready_seconds=600, names_host=True)

    @in_discord(new_bot(roles_of="", voice_channels=[]))
    async def _(env):
        guild, channel, people = await set_up(env, EIGHT)
        mink, fox, moth, pike, wren, lynx, crow, owl = people
        on_site(lambda: set_moderator(player("Mink"), True))
        on_site(choose_admission, "approval")

        # The ninth asks to join.
        newt = guild.add_member(env.create_user("newt"))
        assert "asked to join" in await said(newt.slash(channel, "link", new_name="Newt"))
        assert "/link first" in await said(newt.slash(channel, "queue"))
        request = post(channel, "Newt asks to join")
        assert "Only a moderator" in (await tap(newt, request, "Approve Newt")).content
        await tap(mink, request, "Approve Newt")
        assert "You play as Newt" in newt.user.dm_channel.last_message.content
        assert not posts(channel, "asks to join")

        # Two friends and four others fill the queue.
        await fox.slash(channel, "queue", friend=moth.mention)
        invitation = post(channel, "to queue together")
        assert mentioned(invitation) == {moth.id}
        assert "someone else" in (await tap(pike, invitation, "Queue together")).content
        await tap(moth, invitation, "Queue together")
        board = post(channel, "Fox + Moth")
        for person in (pike, wren, owl, lynx):
            await tap(person, board, "Join the queue")
        check = post(channel, "is full")
        assert ":R>" in check.content
        assert mentioned(check) == {each.id for each in (fox, moth, pike, wren, owl)}
        assert "No ready check" in (await tap(crow, check, "I am ready")).content
        for person in (fox, moth, pike, wren, owl):
            assert (await tap(person, check, "I am ready")).content == "You are ready."
        assert not posts(channel, "is full")

        # Only its players get the password.
        match = post(channel, "has started")
        assert any("Fox" in label and "Moth" in label for label in labels(match))
        password = on_site(lambda: Hosting.objects.get().password)
        assert password in (await tap(fox, match, "Server and password")).content
        assert "Only the players" in (await tap(mink, match, "Server and password")).content

        # Owl does not turn up, and Newt comes in.
        await fox.slash(channel, "call", player=EIGHT[-1])
        assert mentioned(post(channel, "is waiting for")) == {owl.id}
        await tap(fox, await tap(fox, match, "More…"), "Owl: @here has not turned up")
        vote = post(channel, "said to be missing")
        assert "according to Fox. It takes 3 more votes." in post(channel, "has started").content
        for person in (moth, pike, wren, lynx):
            if posts(channel, "said to be missing"):
                await tap(person, vote, "Agree to a substitute")
        seat = post(channel, "** · A substitute is wanted")
        assert "the result counts for Newt" in (await tap(newt, seat, "Take the seat")).content
        assert not posts(channel, "substitute is wanted")
        assert "kept others waiting" in await said(owl.slash(channel, "queue"))
        await env.restart_bot(new_bot(roles_of="", voice_channels=[]))
        match = post(channel, "has started")
        assert password in (await tap(newt, match, "Server and password")).content
        assert password not in (tmp_path / "discord.json").read_text()
        assert not posts(channel, password)

        # A loser cannot cancel it alone, and claims the win.
        winners, losers = sorted(labels(match)[:2], key=lambda label: "Fox" not in label)
        name = next(name for name in ("Pike", "Wren", "Lynx") if name in losers)
        loser = people[EIGHT.index(name)]
        asked = await tap(loser, await tap(loser, match, "More…"), "Ask to cancel")
        assert "It takes 3 more votes" in asked.content
        assert fox.id in mentioned(post(channel, "asks to cancel"))
        await tap(loser, match, losers)
        waiting = post(channel, "waits for an opponent")
        assert f"Counts for ratings · Reported by {name}" in waiting.content
        dispute = await fill_in(fox, waiting, "Dispute", reason="We won **13:4** @everyone")
        await tap(fox, dispute, winners)
        _, notice = posts(channel, "is disputed")
        assert loser.id in mentioned(notice)
        assert not posts(channel, "We won")
        assert "We won" not in (await tap(crow, notice, "See the dispute")).content
        assert labels(await tap(loser, notice, "See the dispute")) == [
            "Concede: their result counts"
        ]

        # The moderator decides, and bans.
        assert "Only a moderator" in await said(fox.slash(channel, "mod decide"))
        listed = (await mink.slash(channel, "mod decide")).response
        case = await tap(mink, listed, labels(listed)[0])
        assert "We won \\*\\*13\\:4\\*\\* @\u200beveryone" in case.content
        await tap(mink, case, "The disputer's result counts")
        assert post(channel, "has finished").id == match.id
        ban = {"player": name, "reason": "A false result", "days": 2}
        assert "Only a moderator" in await said(fox.slash(channel, "mod ban", **ban))
        assert "is banned until <t:" in await said(mink.slash(channel, "mod ban", **ban))
        assert "A false result" in loser.user.dm_channel.last_message.content
        assert "A false result" in (await tap(loser, board, "Join the queue")).content
        record = await said(mink.slash(channel, "mod record"))
        assert "A false result" in record
        assert "Did not turn up" in record

        await mink.slash(channel, "mod forgive", player=EIGHT[-1])
        assert "no longer banned" in await said(mink.slash(channel, "mod lift", player=name))
        for person in (owl, loser):
            assert "You have joined" in await said(person.slash(channel, "queue"))
        assert [each.id for each in posts(channel, "")] == [board.id, match.id]

    match = Match.objects.get()
    assert match.status == "finished"
    assert match.seats.get(player__name="Fox").side.rank == 1
    assert match.seats.filter(player__name="Newt").exists()
    assert not Ban.objects.exists()
    assert not Miss.objects.exists()
