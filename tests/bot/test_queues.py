import json

import pytest
from django.utils import timezone

from league.bot.messages import message_fields
from league.bot.texts import Post
from league.models import Game, League
from league.models.queues import QueueEntry
from tests.bot.simulated import (
    in_discord,
    labels,
    mentioned,
    next_check,
    on_site,
    post,
    posts,
    said,
    set_up,
    tap,
)
from tests.factories import work

pytestmark = pytest.mark.slow


def test_each_queue_has_a_board_and_a_match_is_posted_once_at_its_own(new_bot):
    Game.objects.update(other_queue_sizes=[2])

    @in_discord(new_bot(roles_of=""))
    async def _(env):
        guild, channel, (fox, moth, pike, wren) = await set_up(env)
        duels = guild.create_text_channel("duels")
        choice = (await fox.slash(channel, "queue")).response
        assert labels(choice) == ["Arena 2v2", "Arena 1v1"]
        await tap(fox, choice, "Arena 2v2")
        await fox.slash(channel, "queue", game="arena 2v2", friend="moth")
        await tap(moth, post(channel, "to queue together"), "No, thanks")
        assert not posts(channel, "to queue together")

        for person in (pike, wren):
            await person.slash(duels, "queue", game="Arena 1v1")
        await next_check(env)
        assert mentioned(post(duels, "has started")) == {pike.id, wren.id}
        assert [each.content for each in posts(channel, "")] == [
            "**Arena 2v2**: 1 of 4 in the queue\nFox"
        ]
        on_site(lambda: Game.objects.update(other_queue_sizes=[]))
        await next_check(env)
        assert not posts(duels, "in the queue")


def test_whoever_misses_a_ready_check_is_told_once(new_bot):
    Game.objects.update(queue_size=2, ready_seconds=600)
    League.objects.update(wait_minutes=5)

    def run_out():
        QueueEntry.objects.update(answer_by=timezone.now())
        work("queues")

    @in_discord(new_bot(roles_of=""))
    async def _(env):
        _, channel, (fox, moth) = await set_up(env, ["Fox", "Moth"])
        for person in (fox, moth):
            await person.slash(channel, "queue")
        await moth.slash(channel, "call")
        assert mentioned(post(channel, "ready check is waiting")) == {fox.id}
        check = post(channel, "is full")
        on_site(run_out)
        assert "You missed" in (await tap(fox, check, "I am ready")).content
        await env.restart_bot(new_bot(roles_of=""))
        _board, notice = posts(channel, "")
        assert "Fox missed the ready check" in notice.content
        assert ":R>" in notice.content
        assert mentioned(notice) == {fox.id}


def test_the_memory_and_the_buttons_of_an_earlier_version_work(new_bot, tmp_path):
    @in_discord(new_bot(roles_of=""))
    async def _(env):
        guild, channel, people = await set_up(env)
        actions = ["join:arena", "leave:arena", "dispute:1:1,2", "confirm:1:1,2", "gone:1"]
        old = message_fields(Post("Old", {action: action for action in actions}))
        board, kept = [await env.bot.get_channel(channel.id).send(**old) for _ in range(2)]
        shown = {"channel": channel.id, "message": board.id, "text": "Old", "answer_by": None}
        memory = {"server": guild.id, "queues": {"arena": shown}, "matches": {}, "reports": []}
        (tmp_path / "discord.json").write_text(json.dumps(memory))
        await env.restart_bot(new_bot(roles_of=""))
        await tap(people[0], kept, "join:arena")
        assert post(channel, "1 of 4").id == board.id
        await tap(people[0], kept, "leave:arena")
        assert post(channel, "0 of 4").id == board.id
        assert "no longer works" in await said(people[0].click(kept, label="gone:1"))
        assert "did not work" not in await said(people[0].click(kept, label="confirm:1:1,2"))
        form = await people[0].click(kept, label="dispute:1:1,2")
        assert "did not work" not in await said(people[0].submit_modal(form, {"reason": "No"}))
