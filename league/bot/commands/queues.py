"""Joining and leaving a queue, alone or with friends."""

from typing import Any

from league.bot.commands.answering import Interaction, ask_site, own_name
from league.bot.faults import trying_to
from league.bot.queue_texts import inviter_stamp, queue_key
from league.bot.texts import Post
from league.core.discord_text import escape
from league.core.names import name_key
from league.core.refusal import Refusal
from league.core.translation import gettext as _


async def queue(interaction: Interaction, game: str | None = None, friend: str = "") -> Post:
    site = interaction.client.site
    queues = await site.every("queues/")
    if not queues:
        raise Refusal(_("No game has a queue. An organiser can give a game one."))
    key = name_key(game or "")
    fitting = [each for each in queues if key == name_key(each["name"])] or [
        each for each in queues if key in ("", name_key(each["game_name"]), each["game"])
    ]
    if fitting[1:] and not friend:
        return Post(_("Which queue?"), {f"join:{queue_key(q)}": q["name"] for q in fitting})
    if len(fitting) != 1:
        listed = ", ".join(each["name"] for each in fitting or queues)
        raise Refusal(_("Name one of these queues: %(queues)s.") % {"queues": listed})
    friends = [(await site.player(friend))["name"]] if friend else []
    return await join(interaction, fitting[0]["game"], fitting[0]["size"], *friends)


async def join(interaction: Interaction, slug: str, size: str = "", *friends: str) -> Post:
    bot, here = interaction.client, interaction.channel_id or 0
    async with bot.turn:
        sent = {"size": size or None, "with": friends}
        joined = await ask_site(interaction, f"games/{slug}/queue/", sent)
        lines = [_("You have joined the queue of %(game)s.") % {"game": escape(joined["name"])}]
        if any(invite["friend"] in friends for invite in joined["invites"]):
            lines.append(_("Your friend has been asked. Your match waits for their answer."))
        with trying_to(f"show the queue {queue_key(joined)}"):
            channel = await bot.place_board(joined, here)
            if channel is None:
                lines.append(
                    _("The bot cannot write here. To see the queue, use /queue in another channel.")
                )
            elif channel != here:
                lines.append(_("Follow it in %(channel)s.") % {"channel": f"<#{channel}>"})
    return Post(" ".join(lines))


async def as_it_stands(interaction: Interaction, slug: str, size: str) -> Any:
    return await interaction.client.site.get(f"games/{slug}/queue/", size=size)


async def say_ready(interaction: Interaction, slug: str, size: str) -> Post:
    """Joining is the answer, so the button must not put a bystander in the queue."""
    me, now = await own_name(interaction), await as_it_stands(interaction, slug, size)
    if me in now["unready"]:
        await ask_site(interaction, f"games/{slug}/queue/", {"size": size})
        return Post(_("You are ready."))
    if me not in now["waiting"] and any(miss["player"] == me for miss in now["missed"]):
        raise Refusal(_("You missed the ready check, and were taken out of the queue."))
    raise Refusal(_("No ready check is waiting for your answer."))


async def own_invites(interaction: Interaction, slug: str, size: str) -> list[dict[str, Any]]:
    me, now = await own_name(interaction), await as_it_stands(interaction, slug, size)
    return [invite for invite in now["invites"] if invite["friend"] == me]


def no_invite() -> Refusal:
    return Refusal(_("This invitation is for someone else, or has run out."))


async def accept(interaction: Interaction, slug: str, size: str, inviter: str) -> Post:
    for invite in await own_invites(interaction, slug, size):
        if inviter_stamp(invite) == inviter:
            return await join(interaction, slug, size, invite["player"])
    raise no_invite()


async def decline(interaction: Interaction, slug: str, size: str) -> Post:
    if not await own_invites(interaction, slug, size):
        raise no_invite()
    await ask_site(interaction, f"games/{slug}/queue/", {"decline": True})
    return Post(_("You have turned the invitation down."))


async def leave(interaction: Interaction, slug: str, size: str = "") -> Post:
    await ask_site(interaction, f"games/{slug}/queue/", {"size": size or None}, "DELETE")
    return Post(_("You have left the queue."))


async def leave_all(interaction: Interaction) -> Post:
    me, queues = await own_name(interaction), await interaction.client.site.every("queues/")
    for slug in {each["game"] for each in queues if me in each["waiting"]}:
        await leave(interaction, slug)
    return Post(_("You have left the queue."))
