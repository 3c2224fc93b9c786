"""The bot itself. It keeps the messages of queues and matches in step with the site."""

import asyncio
import logging
from collections.abc import Sequence
from functools import partial
from typing import Any

import discord
from discord.ext import tasks

from league.bot.memory import BotMemory
from league.bot.results import send_report
from league.bot.server import give_division_role, move_to_voice_channels
from league.bot.site import Site, SiteDown
from league.bot.texts import Post, match_post, queue_post
from league.core.discord_text import escape, shorten
from league.core.refusal import Refusal
from league.core.translation import gettext as _

SECONDS_BETWEEN_CHECKS = 5
logger = logging.getLogger(__name__)


def message_fields(post: Post) -> dict[str, Any]:
    """The view is stopped, so that no handler is held in memory: a click names its own action."""
    view = discord.ui.View(timeout=None)
    for action, label in post.buttons.items():
        view.add_item(discord.ui.Button(label=label, custom_id=action))
    view.stop()
    mentions = discord.AllowedMentions.none()
    mentions.users = [discord.Object(account) for account in post.mentions]
    return {"content": shorten(post.text), "view": view, "allowed_mentions": mentions}


class LeagueBot(discord.Client):
    def __init__(
        self, site: Site, memory: BotMemory, voice_channels: Sequence[str] = (), roles_of: str = ""
    ) -> None:
        super().__init__(intents=discord.Intents(guilds=True, voice_states=True))
        self.site, self.memory = site, memory
        self.voice_channel_names, self.roles_of = voice_channels, roles_of
        self.tree = discord.app_commands.CommandTree(self)
        self.turn = asyncio.Lock()  # two clicks at once must not announce one match twice

    async def setup_hook(self) -> None:
        await self.tree.sync()
        self.keep_up.start()

    async def close(self) -> None:
        self.keep_up.cancel()
        await super().close()
        await self.site.client.aclose()

    @tasks.loop(seconds=SECONDS_BETWEEN_CHECKS)
    async def keep_up(self) -> None:
        """People also queue and report on the site, and time runs out."""
        await self.wait_until_ready()
        await self.catch_up()

    async def catch_up(self) -> None:
        async with self.turn:
            steps = [
                *(partial(self.deliver_late, report) for report in self.memory.reports),
                *(partial(self.show_queue, slug) for slug in self.memory.queues),
                *(partial(self.follow_match, number) for number in self.memory.matches),
            ]
            for step in steps:
                try:
                    await step()
                except SiteDown:
                    break
                except (Refusal, discord.HTTPException) as error:
                    logger.warning("%s", error)
            if steps:
                self.memory.save()

    async def deliver(self, report: dict[str, Any]) -> None:
        """It stays in the memory only while the site is down."""
        try:
            match = await send_report(self.site, report)
        except Refusal:
            self.memory.reports.remove(report)
            raise
        self.memory.reports.remove(report)
        await self.show_match(match, report["channel"])

    async def deliver_late(self, report: dict[str, Any]) -> None:
        try:
            await self.deliver(report)
        except Refusal as refusal:
            text = _("%(user)s, your result was not taken. %(cause)s") % {
                "user": f"<@{report['user']}>",
                "cause": escape(refusal),
            }
            await self.send(report["channel"], Post(text, mentions=[report["user"]]))

    async def send(self, channel: int, post: Post) -> int:
        return (await self.get_partial_messageable(channel).send(**message_fields(post))).id

    async def show(self, shown: dict[str, Any], post: Post) -> None:
        """Edits the message only when it has changed, and sends it anew if it was deleted."""
        if shown.get("text") == post.text:
            return
        channel = self.get_partial_messageable(shown["channel"])
        try:
            if "message" in shown:
                await channel.get_partial_message(shown["message"]).edit(**message_fields(post))
        except discord.NotFound:
            del shown["message"]
        if "message" not in shown:
            shown["message"] = await self.send(shown["channel"], post)
        shown["text"] = post.text

    async def show_queue(self, slug: str) -> None:
        shown = self.memory.queues[slug]
        queue = await self.site.get(f"games/{slug}/queue/")
        await self.show(
            shown, queue_post({"slug": slug, "name": shown["name"]}, queue, self.site.url)
        )
        if queue["answer_by"] and queue["answer_by"] != shown.get("answer_by"):
            shown["answer_by"] = queue["answer_by"]
            accounts = await self.site.accounts()
            called = [accounts[name] for name in queue["unready"] if name in accounts]
            text = _("The queue is full. Press “I am ready”.")
            mentions = " ".join(f"<@{account}>" for account in called)
            await self.send(shown["channel"], Post(f"{text} {mentions}", mentions=called))
        for number in queue["matches"]:
            if str(number) not in self.memory.matches:
                await self.announce(await self.site.get(f"matches/{number}/"), shown["channel"])

    async def announce(self, match: dict[str, Any], channel: int) -> None:
        await self.show_match(match, channel)
        if self.voice_channel_names and (
            guild := getattr(self.get_channel(channel), "guild", None)
        ):
            accounts = await self.site.accounts()
            teams = [[accounts[n] for n in team if n in accounts] for team in match["teams"]]
            await move_to_voice_channels(guild, self.voice_channel_names, teams)

    async def follow_match(self, number: str) -> None:
        if shown := self.memory.matches.get(number):
            try:
                match = await self.site.get(f"matches/{number}/")
            except Refusal:  # it has been deleted
                del self.memory.matches[number]
            else:
                await self.show_match(match, shown["channel"])

    async def show_match(self, match: dict[str, Any], channel: int) -> None:
        number = str(match["id"])
        shown = self.memory.matches.setdefault(number, {"channel": channel})
        try:
            await self.show(shown, match_post(match))
        finally:
            if match["status"] not in ("playing", "waiting"):
                del self.memory.matches[number]
        if match["status"] == "finished" and self.roles_of:
            await self.update_roles()

    async def update_roles(self) -> None:
        game, accounts = await self.site.game(self.roles_of), await self.site.accounts()
        for row in await self.site.every(f"games/{game['slug']}/standings/"):
            account, division = accounts.get(row["player"]), row["division"]
            if account and division and self.memory.divisions.get(str(account)) != division:
                for guild in self.guilds:
                    await give_division_role(guild, account, division, game["division_names"])
                self.memory.divisions[str(account)] = division
