"""The bot itself. It keeps the messages of queues and matches in step with the site."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands
from discord.ext import tasks

from league.bot.faults import trying_to
from league.bot.match_texts import OPEN, match_post
from league.bot.memory import BotMemory
from league.bot.messages import send, show, take_down, tell
from league.bot.notices import board_of, keep_notices, notices_due
from league.bot.queue_texts import game_in, queue_key, queue_post
from league.bot.results import send_report
from league.bot.roles import update_roles
from league.bot.server import choose_server
from league.bot.site import Site, SiteDown
from league.bot.texts import Post
from league.bot.voice import move_to_voice_channels
from league.core.discord_text import escape
from league.core.refusal import Refusal
from league.core.translation import gettext as _

SECONDS_BETWEEN_CHECKS = 5
SECONDS_BETWEEN_ROLES = 600  # for the matches that the bot does not follow
LONGEST_WAIT = 30.0  # for one of Discord's rate limits, which can last for hours


class LeagueBot(discord.Client):
    def __init__(
        self,
        site: Site,
        memory: BotMemory,
        voice_channels: Sequence[str] = (),
        roles_of: str = "",
        server: int | None = None,
    ) -> None:
        intents = discord.Intents(guilds=True, voice_states=True)
        super().__init__(intents=intents, max_ratelimit_timeout=LONGEST_WAIT)
        self.site, self.memory, self.named_server = site, memory, server
        self.voice_channel_names, self.roles_of = voice_channels, roles_of
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self.turn = asyncio.Lock()  # two clicks at once must not announce one match twice
        self.check_is_waiting = False
        self.roles_due_at = 0.0
        self.giving_roles: asyncio.Task[None] | None = None

    async def setup_hook(self) -> None:
        """A refusal here comes before connecting, which Discord allows only 1,000 times a day."""
        servers = [server async for server in self.fetch_guilds(limit=None, with_counts=False)]
        self.memory.server = choose_server(servers, self.named_server or self.memory.server)
        self.memory.save()
        await self.tree.sync()
        self.keep_up.start()

    async def on_guild_join(self, guild: discord.Guild) -> None:
        """A bot that was started before it was invited."""
        if self.memory.server is None:
            self.memory.server = guild.id
            self.remember()

    on_guild_available = on_guild_join

    async def close(self) -> None:
        self.keep_up.cancel()
        if self.giving_roles:
            self.giving_roles.cancel()
        await super().close()
        await self.site.client.aclose()

    @property
    def guild(self) -> discord.Guild:
        guild = self.get_guild(self.memory.server or 0)
        if guild is None or guild.unavailable:
            raise Refusal(_("The bot cannot reach its server just now. Try again in a moment."))
        return guild

    def remember(self) -> None:
        with trying_to(f"write {self.memory.path}"):
            self.memory.save()

    @tasks.loop(seconds=SECONDS_BETWEEN_CHECKS)
    async def keep_up(self) -> None:
        """People also queue and report on the site, and time runs out."""
        await self.wait_until_ready()
        await self.catch_up()

    async def catch_up(self) -> None:
        if self.check_is_waiting:  # for its turn, and it will see the same
            return
        self.check_is_waiting = True
        async with self.turn:
            self.check_is_waiting = False
            if self.memory.has_things_to_follow:
                with trying_to("catch up with the site"), suppress(SiteDown):
                    await self.follow_site()
                self.remember()
        is_idle = self.giving_roles is None or self.giving_roles.done()
        if (
            self.roles_of
            and self.memory.server
            and is_idle
            and time.monotonic() >= self.roles_due_at
        ):
            self.roles_due_at = time.monotonic() + SECONDS_BETWEEN_ROLES
            self.giving_roles = asyncio.create_task(self.give_roles())

    async def give_roles(self) -> None:
        """In a task of its own, since Discord gives out many roles only slowly."""
        with trying_to("update the roles"):
            await update_roles(self.guild, self.site, self.memory, self.roles_of)

    async def follow_site(self) -> None:
        """One request reads all queues, one all matches, and one all calls."""
        queues = await self.site.every("queues/")
        for report in list(self.memory.reports):
            with trying_to("send a result"):
                await self.deliver_late(report)
        await self.follow_queues(queues)
        matches = await self.follow_matches()
        with trying_to("ask about a request to join"):
            await self.follow_request()
        due = await notices_due(self.site, self.memory, queues, matches)
        await keep_notices(self.guild, self.site, self.memory, due)

    async def deliver(self, report: dict[str, Any]) -> dict[str, Any]:
        """Gives the match. The report stays in the memory only while the site is down."""
        try:
            match = await send_report(self.site, report)
        except SiteDown:
            raise
        except Exception:
            self.memory.reports.remove(report)
            raise
        self.memory.reports.remove(report)
        self.follow_match(match["id"], report["channel"])
        return match

    async def deliver_late(self, report: dict[str, Any]) -> None:
        try:
            await self.deliver(report)
        except Refusal as refusal:
            text = _("%(user)s, your result was not taken. %(cause)s") % {
                "user": f"<@{report['user']}>",
                "cause": escape(refusal),
            }
            await send(self.guild, report["channel"], Post(text, mentions=[report["user"]]))

    async def place_board(self, queue: dict[str, Any], channel: int) -> int | None:
        """Where the queue is shown, now that someone has joined it from this channel.

        The board moves only if nobody else is waiting at it, and once the new one is up.
        """
        post, old = queue_post(queue, self.site.url), self.memory.queues.get(queue_key(queue))
        works = old is not None and await show(self.guild, old, post)
        if old and works and (old["channel"] == channel or len(queue["waiting"]) != 1):
            return int(old["channel"])
        new = {"channel": channel}
        if not await show(self.guild, new, post):
            return old["channel"] if old and works else None
        self.memory.queues[queue_key(queue)] = new
        if old and works:
            await take_down(self.guild, old)
        return channel

    async def follow_queues(self, queues: Sequence[dict[str, Any]]) -> None:
        await self.hand_on_boards(queues)
        for queue in queues:
            if board := self.memory.queues.get(queue_key(queue)):
                board["answer_by"] = queue["answer_by"] or board.get("answer_by")
                for number in queue["matches"]:
                    self.follow_new_match(number, board["channel"], queued=True)
                with trying_to(f"show the queue {queue_key(queue)}"):
                    await show(self.guild, board, queue_post(queue, self.site.url))

    async def hand_on_boards(self, queues: Sequence[dict[str, Any]]) -> None:
        """One whose queue is gone goes to another of its game, as when the size was changed."""
        boards, keys = self.memory.queues, [queue_key(queue) for queue in queues]
        for gone in [key for key in boards if key not in keys]:
            board, game = boards.pop(gone), game_in(gone)
            if heir := next((k for k in keys if game_in(k) == game and k not in boards), None):
                boards[heir] = board
            else:
                await take_down(self.guild, board)

    def follow_new_match(self, number: int, channel: int, queued: bool = False) -> dict[str, Any]:
        new = {"channel": channel, "new": True, "queued": queued}
        return self.memory.matches.setdefault(str(number), new)

    def follow_match(self, number: int, channel: int | None) -> None:
        self.memory.matches.setdefault(str(number), {"channel": channel})

    async def follow_matches(self) -> list[dict[str, Any]]:
        """Gives those that are still open."""
        matches = await self.site.matches(list(self.memory.matches))
        new = [match for number, match in matches.items() if self.memory.matches[number].get("new")]
        await self.address_players(new)
        for number, shown in list(self.memory.matches.items()):
            with trying_to(f"show match {number}"):
                match = matches.get(number)
                if match:
                    await self.show_match(match, shown)
                else:
                    text = _("Match %(number)s has been deleted.") % {"number": number}
                    await show(self.guild, shown, Post(text))
                if not match or match["status"] not in OPEN:
                    del self.memory.matches[number]
                    self.roles_due_at = 0
        await self.move_teams([match for match in new if match["status"] == "playing"])
        return [match for number, match in matches.items() if number in self.memory.matches]

    async def address_players(self, new: Sequence[dict[str, Any]]) -> None:
        """A queue's match goes to that queue's channel, and mentions its players."""
        queued = [each for each in new if self.memory.matches[str(each["id"])].get("queued")]
        accounts = await self.site.accounts() if queued else {}
        for match in queued:
            shown, players = self.memory.matches[str(match["id"])], match["players"]
            if board := self.memory.queues.get(f"{match['game']}:{len(players)}"):
                shown["channel"] = board["channel"]
            called = {name: accounts[name] for name in players if name in accounts}
            shown.update(accounts=called, queued=False)

    async def show_match(self, match: dict[str, Any], shown: dict[str, Any]) -> bool:
        """Where the bot cannot write, the channel of the game's queue stands in."""
        post, board = match_post(match, shown.get("accounts")), board_of(self.memory, match["game"])
        is_shown = await show(self.guild, shown, post)
        if not is_shown and board and board["channel"] != shown["channel"]:
            shown.update(channel=board["channel"], text=None)
            return await show(self.guild, shown, post)
        return is_shown

    async def follow_request(self) -> None:
        """One at each check, in turn, since the site tells only an account about its own."""
        for account in list(self.memory.requests)[:1]:
            self.memory.requests[account] = self.memory.requests.pop(account)
            try:
                request = await self.site.get("join-requests/own/", user=int(account))
            except Refusal:  # it has been deleted
                del self.memory.requests[account]
            else:
                await self.pass_on_decision(account, request)

    async def pass_on_decision(self, account: str, request: dict[str, Any]) -> None:
        if request["status"] != "waiting" and (asked := self.memory.requests.pop(account, None)):
            text = _("Your request to join the league was refused.")
            if request["player"]:
                player = {"player": escape(request["player"])}
                text = _("Welcome to the league. You play as %(player)s.") % player
            await tell(self.guild, int(account), text, asked["channel"])

    async def move_teams(self, matches: Sequence[dict[str, Any]]) -> None:
        """Once for each match. Secret roles come with no teams, so nobody is moved."""
        accounts = await self.site.accounts() if matches and self.voice_channel_names else {}
        for match in matches:
            teams = [[accounts[n] for n in team if n in accounts] for team in match["teams"] or []]
            await move_to_voice_channels(self.guild, self.voice_channel_names, teams)
            del self.memory.matches[str(match["id"])]["new"]
