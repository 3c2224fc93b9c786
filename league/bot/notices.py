"""Messages that mention people: each is sent once, and deleted when it no longer applies."""

from collections.abc import Mapping, Sequence
from typing import Any

import discord

from league.bot.faults import trying_to
from league.bot.match_texts import match_notices
from league.bot.memory import BotMemory
from league.bot.messages import send, take_down
from league.bot.queue_texts import game_in, miss_notice, queue_key, queue_notices
from league.bot.site import Site
from league.bot.texts import MENTIONS_SHOWN, Notice, Post, mention, names, request_buttons
from league.core.discord_text import escape
from league.core.translation import gettext as _

Due = dict[str, tuple[int, Notice]]  # with its channel, by what it is about


def board_of(memory: BotMemory, game: str) -> dict[str, Any] | None:
    """Of several, the one that last had a ready check."""
    boards = [board for key, board in memory.queues.items() if game_in(key) == game]
    return max(boards, key=lambda board: board.get("answer_by") or "", default=None)


async def notices_due(
    site: Site,
    memory: BotMemory,
    queues: Sequence[dict[str, Any]],
    matches: Sequence[dict[str, Any]],
) -> Due:
    due: Due = {}
    for queue in queues:
        if board := board_of(memory, queue["game"]):
            for miss in queue["missed"]:
                due[f"miss {miss['id']}"] = board["channel"], miss_notice(queue, miss)
            channel = memory.queues.get(queue_key(queue), board)["channel"]
            due |= {about: (channel, notice) for about, notice in queue_notices(queue)}
    for match in matches:
        channel = memory.matches[str(match["id"])]["channel"]
        due |= {about: (channel, notice) for about, notice in match_notices(match)}
    for request in memory.requests.values():
        text = _("%(name)s asks to join the league. A moderator decides.")
        notice = Notice(text % {"name": escape(request["name"])}, (), request_buttons(request))
        due[f"request {request['id']}"] = request["channel"], notice
    is_running = any(match["status"] == "playing" for match in matches)
    if is_running or any(queue["answer_by"] for queue in queues):
        due |= calls_due(memory, await site.every("calls/"))
    return due


def calls_due(memory: BotMemory, calls: Sequence[Mapping[str, Any]]) -> Due:
    """Only those to a match or a queue that the bot shows."""
    due = {}
    for call in calls:
        missing = [name for name in call["players"] if name not in call["answered"]]
        values = {"players": names(missing), "number": call["match"]}
        if call["kind"] == "ready-check":
            shown = board_of(memory, call["game"])
            notice = Notice(_("The ready check is waiting for %(players)s.") % values, missing)
        else:
            shown = memory.matches.get(str(call["match"]))
            text = _("Match %(number)s is waiting for %(players)s.") % values
            notice = Notice(text, missing, {"coming": _("I am on my way")})
        if shown and missing:
            due[f"call {call['id']}"] = shown["channel"], notice
    return due


async def keep_notices(guild: discord.Guild, site: Site, memory: BotMemory, due: Due) -> None:
    for about in memory.notices.keys() - due.keys():
        await take_down(guild, memory.notices.pop(about))
    new = {about: each for about, each in due.items() if about not in memory.notices}
    accounts = await site.accounts() if any(notice.players for _, notice in new.values()) else {}
    for about, (channel, notice) in new.items():
        called = [accounts[name] for name in notice.players if name in accounts][:MENTIONS_SHOWN]
        post = Post(f"{mention(called)} {notice.text}".strip(), notice.buttons, called)
        with trying_to(f"send the notice of {about}"):
            message = await send(guild, channel, post)
            memory.notices[about] = {"channel": channel, "message": not notice.stays and message}
