"""What the bot says of a result or a vote is true, however it turns out."""

import pytest

from league.discipline.actions import set_moderator
from league.matches.actions.starting import start_match
from league.models import Game, Match
from league.models.running import Hosting
from tests.bot.simulated import (
    fill_in,
    in_discord,
    labels,
    on_site,
    post,
    posts,
    said,
    set_up,
    tap,
)
from tests.factories import TESTER, ids, player

pytestmark = pytest.mark.slow


def start(*teams):
    return start_match(None, Game.objects.get(), [ids(team) for team in teams], TESTER).pk


async def own_match(person, channel):
    return (await person.slash(channel, "match")).response


def test_the_opposite_result_disputes_and_the_same_confirms(new_bot):
    @in_discord(new_bot(roles_of=""))
    async def _(env):
        _, channel, (fox, moth) = await set_up(env, ["Fox", "Moth"])
        on_site(start, "Fox", "Moth")
        buttons = await own_match(moth, channel)
        assert labels(buttons)[3:] == ["Call the missing", "Ask to cancel"]
        await fox.slash(channel, "result", outcome="won")
        answer = await tap(moth, buttons, "Won: Moth")
        assert "you have disputed" in answer.content
        assert "Their result:\n\\#1 Moth" in answer.content

        # Nobody concedes to a result that they have not seen.
        seen = await own_match(fox, channel)
        await tap(moth, answer, "Draw")
        assert "changed" in (await tap(fox, seen, "Concede: their result counts")).content
        await tap(fox, await own_match(fox, channel), "Concede: their result counts")
        assert "\\#1 Fox\n\\#1 Moth" in post(channel, "has finished").content

        on_site(start, "Fox", "Moth")
        await fox.slash(channel, "result", outcome="won")
        await fill_in(moth, post(channel, "waits for"), "Dispute", reason="We are still playing")
        await tap(fox, await own_match(fox, channel), "Concede: take the result back")
        assert posts(channel, "has started")
        await fox.slash(channel, "result", outcome="won")
        assert "has finished" in await said(moth.slash(channel, "result", outcome="lost"))


def test_a_result_entered_on_the_site_shows_all_that_is_confirmed(new_bot):
    line = {"game": "arena", "teams": [["Fox"], ["Moth"]], "ranks": [2, 1], "rated": False}

    @in_discord(new_bot(roles_of=""))
    async def _(env):
        _, channel, (fox, moth) = await set_up(env, ["Fox", "Moth"])
        number = (await env.bot.site.call("POST", "matches/", line, fox.id))["id"]
        assert "as a friendly" in await said(moth.slash(channel, "result", outcome="won"))
        seen = await own_match(moth, channel)
        more = {"ranks": [2, 1], "scores": [3, 10], "margin": "even"}
        await env.bot.site.call("POST", f"matches/{number}/finish/", more, fox.id)
        assert "changed" in (await tap(moth, seen, "Confirm")).content
        assert (await own_match(moth, channel)).content.splitlines()[1:] == [
            "**Friendly: moves no rating** · Even · Reported by Fox",
            "\\#1 Moth (10)",
            "\\#2 Fox (3)",
        ]
        answer = await fill_in(moth, await own_match(moth, channel), "Dispute", reason="Ranked")
        await tap(moth, answer, "It was not a friendly")
        await tap(fox, await own_match(fox, channel), "Concede: their result counts")

    match = Match.objects.get()
    assert (match.status, match.rated) == ("finished", True)
    assert [side.score for side in match.sides.all()] == [3, 10]


def test_votes_hosts_and_a_moderators_word(new_bot):
    Game.objects.update(names_host=True)

    @in_discord(new_bot(roles_of=""))
    async def _(env):
        _, channel, (fox, moth, mink) = await set_up(env, ["Fox", "Moth", "Mink"])
        on_site(lambda: set_moderator(player("Mink"), True))
        on_site(start, "Fox", "Moth")
        host = await tap(fox, await own_match(fox, channel), "Server and password")
        host = await fill_in(fox, host, "Change the server or password", server="a@b:1")
        password = on_site(lambda: Hosting.objects.get().password)
        assert host.content == f"Host: Fox\nServer: `a@b:1`\nPassword: `{password}`"

        await fox.slash(channel, "call")
        await tap(moth, post(channel, "is waiting for"), "I am on my way")
        assert not posts(channel, "is waiting for")
        await tap(fox, await own_match(fox, channel), "Ask to cancel")
        await tap(fox, await own_match(fox, channel), "Take back my vote to cancel")
        assert not posts(channel, "to cancel")
        await tap(fox, await own_match(fox, channel), "Ask to cancel")
        vote = post(channel, "asks to cancel")
        assert "Only the players" in (await tap(mink, vote, "Agree to cancel")).content
        assert "was abandoned" in (await tap(moth, vote, "Agree to cancel")).content

        number = on_site(start, "Fox Pike", "Wren Lynx")
        await tap(fox, await own_match(fox, channel), "I have to leave")
        await tap(fox, await own_match(fox, channel), "I can stay after all")
        await fox.slash(channel, "match", missing="Pike")
        assert posts(channel, "Pike is said to be missing")
        swap = {"player": "Pike", "substitute": "Moth", "no_show": True}
        assert "counts for Moth" in await said(mink.slash(channel, "mod substitute", **swap))
        decided = await said(mink.slash(channel, "mod decide", match=number, places="2, 1"))
        assert "\\#1 Wren, Lynx" in decided
        assert "Only a moderator" in await said(fox.slash(channel, "mod void", match=number))
        assert "counts for nothing" in await said(mink.slash(channel, "mod void", match=number))
        assert "no match 999999" in await said(mink.slash(channel, "mod void", match=999999))

    assert {match.status for match in Match.objects.all()} == {"abandoned"}
