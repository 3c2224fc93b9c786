"""Slash commands and buttons. Each defers first, since Discord waits only three seconds."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from functools import partial
from typing import Any, Literal, cast

import discord
from discord import app_commands

from league.bot.client import LeagueBot
from league.bot.faults import explain, trying_to
from league.bot.memory import BotMemory
from league.bot.messages import message_fields
from league.bot.server import comes_from
from league.bot.site import Site, SiteDown
from league.bot.texts import Post, match_post, offer_post, role_post, standing_line, standings_post
from league.bot.voice import members_in
from league.core.discord_text import escape
from league.core.names import name_key
from league.core.refusal import Refusal
from league.core.translation import gettext as _

OFFERS_KEPT = 50
CHOICES_SHOWN = 25
Interaction = discord.Interaction[LeagueBot]


def create_bot(site: Site, memory: BotMemory, **options: Any) -> LeagueBot:
    bot = LeagueBot(site, memory, **options)
    described: dict[Any, str] = {
        queue: _("Join a game's queue"),
        leave: _("Leave every queue"),
        teams: _("Make fair teams of those in my voice channel"),
        result: _("Report how my match ended"),
        rating: _("Show my rating"),
        standings: _("Show a game's standings"),
        link: _("Link this Discord account to a player"),
    }
    for callback, description in described.items():
        command: Any = bot.tree.command(description=description)(callback)
        if command.get_parameter("game"):
            command.autocomplete("game")(suggest_games)
    bot.event(on_interaction)
    bot.tree.error(on_command_error)
    return bot


async def suggest_games(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """Suggestions cannot be deferred, so a slow site gives none."""
    bot, games = interaction.client, []
    if comes_from(bot.memory.server, interaction):
        with trying_to("suggest games"):
            games = await asyncio.wait_for(bot.site.every("games/"), timeout=2)
    names = [game["name"] for game in games if name_key(typed) in name_key(game["name"])]
    return [app_commands.Choice(name=name, value=name) for name in names[:CHOICES_SHOWN]]


async def answer(
    interaction: Interaction,
    work: Callable[..., Awaitable[Post]],
    *given: Any,
    public: bool = False,
) -> None:
    """Every command and button comes through here, and gets an answer whatever fails."""
    bot = interaction.client
    if not comes_from(bot.memory.server, interaction):
        text = _("This bot works only in its league's own server.")
        await interaction.response.send_message(text, ephemeral=True)
        return
    await interaction.response.defer(ephemeral=not public, thinking=True)
    try:
        post = await work(interaction, *given)
    except Exception as error:
        post = Post(escape(explain(error)))
    bot.remember()
    with trying_to("answer a command"):
        try:
            await interaction.edit_original_response(**message_fields(post))
        except discord.HTTPException as error:
            await interaction.edit_original_response(content=explain(error))
    await bot.catch_up()


async def queue(interaction: Interaction, game: str | None = None) -> None:
    await answer(interaction, join_queue, game)


async def leave(interaction: Interaction) -> None:
    await answer(interaction, leave_queues)


async def teams(interaction: Interaction, game: str | None = None) -> None:
    await answer(interaction, suggest_teams, game, public=True)


async def result(interaction: Interaction, outcome: Literal["won", "lost", "draw"]) -> None:
    await answer(interaction, report, None, outcome)


async def rating(interaction: Interaction, game: str | None = None) -> None:
    await answer(interaction, own_rating, game)


async def standings(interaction: Interaction, game: str | None = None) -> None:
    await answer(interaction, game_standings, game, public=True)


async def link(interaction: Interaction, personal_link: str = "", new_name: str = "") -> None:
    await answer(interaction, link_account, personal_link, new_name)


async def on_interaction(interaction: Interaction) -> None:
    """A button's id holds all that a click needs, so buttons outlive a restart."""
    if interaction.type is discord.InteractionType.component:
        action, *values = cast(dict[str, str], interaction.data)["custom_id"].split(":")
        await answer(interaction, BUTTONS.get(action, out_of_date), *values)


async def on_command_error(interaction: Interaction, error: app_commands.AppCommandError) -> None:
    """Such as a command that Discord still offers as an older version defined it."""
    text = explain(error)
    if interaction.type is not discord.InteractionType.autocomplete:
        with trying_to("answer a command"):
            await interaction.response.send_message(text, ephemeral=True)


async def out_of_date(interaction: Interaction, *values: str) -> Post:
    return Post(_("This button no longer works."))


async def join_queue(interaction: Interaction, game_name: str | None) -> Post:
    bot, here = interaction.client, interaction.channel_id or 0
    game = await bot.site.game(game_name, with_queue=True)
    lines = [_("You have joined the queue of %(game)s.") % {"game": escape(game["name"])}]
    async with bot.turn:
        queue = await bot.site.call("POST", f"games/{game['slug']}/queue/", {}, interaction.user.id)
        with trying_to(f"show the queue of {game['slug']}"):
            channel = await bot.place_board(queue, here)
            if channel is None:
                lines.append(
                    _("The bot cannot write here. To see the queue, use /queue in another channel.")
                )
            elif channel != here:
                lines.append(_("Follow it in %(channel)s.") % {"channel": f"<#{channel}>"})
    return Post(" ".join(lines))


async def leave_queues(interaction: Interaction, slug: str | None = None) -> Post:
    site, user = interaction.client.site, interaction.user.id
    name = await site.name(user)
    for queue in await site.every("queues/"):
        if name in queue["waiting"] and slug in (None, queue["game"]):
            await site.call("DELETE", f"games/{queue['game']}/queue/", {}, user)
    return Post(_("You have left the queue."))


async def suggest_teams(interaction: Interaction, game_name: str | None) -> Post:
    bot, voice = interaction.client, getattr(interaction.user, "voice", None)
    if not voice or not voice.channel:
        raise Refusal(_("Join a voice channel first."))
    people = [member for member in await members_in(voice.channel) if not member.bot]
    game, names = await bot.site.game(game_name), await bot.site.names(each.id for each in people)
    if strangers := [each.display_name for each in people if each.id not in names]:
        raise Refusal(
            _("These people need to use /link first: %(names)s.") % {"names": ", ".join(strangers)}
        )
    path = f"games/{game['slug']}/proposals/"
    room = {"players": list(names.values())}
    offers = await bot.site.call("POST", path, room, interaction.user.id)
    best, number = offers["proposals"][0], str(interaction.id)
    start = {name: best[name] for name in ("teams", "handicaps", "positions")}
    bot.memory.offers = dict(list(bot.memory.offers.items())[-OFFERS_KEPT:])
    bot.memory.offers[number] = start | {"game": game["slug"], "map": offers["map"]}
    return offer_post(game, best, number)


async def start(interaction: Interaction, number: str) -> Post:
    bot = interaction.client
    async with bot.turn:
        if number not in bot.memory.offers:
            raise Refusal(
                _("These teams have been used, or are too old. Make new ones with /teams.")
            )
        offer = bot.memory.offers[number]
        match = await bot.site.call("POST", "matches/start/", offer, interaction.user.id)
        del bot.memory.offers[number]
        shown = bot.follow_new_match(match["id"], interaction.channel_id or 0)
        with trying_to(f"show match {match['id']}"):
            if not await bot.show_match(match, shown):  # an answer needs no permission
                return match_post(match)
    return Post(_("Match %(number)s has started.") % {"number": match["id"]})


async def report(
    interaction: Interaction, number: str | None, outcome: str, stamp: str = ""
) -> Post:
    bot = interaction.client
    said = {"user": interaction.user.id, "channel": interaction.channel_id, "match": number}
    said |= {"outcome": outcome, "stamp": stamp, "time": datetime.now(UTC).isoformat()}
    async with bot.turn:
        bot.memory.reports.append(said)
        bot.remember()
        try:
            await bot.deliver(said)
        except SiteDown:
            return Post(
                _("The league's site is not answering. Your result is kept, and will be sent.")
            )
    return Post(_("Your result is in."))


async def answer_result(step: str, interaction: Interaction, number: str, seen: str) -> Post:
    path, ranks = f"matches/{int(number)}/{step}/", [int(rank) for rank in seen.split(",") if rank]
    await interaction.client.site.call("POST", path, {"ranks": ranks}, interaction.user.id)
    return Post(_("Your answer is in."))


async def own_role(interaction: Interaction, number: str) -> Post:
    path = f"matches/{int(number)}/role/"
    return role_post(await interaction.client.site.call("POST", path, {}, interaction.user.id))


async def own_rating(interaction: Interaction, game_name: str | None) -> Post:
    site = interaction.client.site
    name, game = await site.name(interaction.user.id), await site.game(game_name)
    rows = await site.every(f"games/{game['slug']}/standings/")
    lines = [standing_line(row) for row in rows if row["player"] == name]
    unknown = _("You have not played %(game)s yet.") % {"game": escape(game["name"])}
    return saying_if_behind(site, game, Post(lines[0] if lines else unknown))


async def game_standings(interaction: Interaction, game_name: str | None) -> Post:
    site = interaction.client.site
    game = await site.game(game_name)
    rows = (await site.get(f"games/{game['slug']}/standings/", user=interaction.user.id))["results"]
    return saying_if_behind(site, game, standings_post(game, rows))


def saying_if_behind(site: Site, game: dict[str, Any], post: Post) -> Post:
    if game["slug"] not in site.behind:
        return post
    notice = _("The ratings of %(game)s are being updated.") % {"game": escape(game["name"])}
    return Post(f"{post.text}\n{notice}")


async def link_account(interaction: Interaction, personal_link: str, new_name: str) -> Post:
    user = interaction.user
    sent = {"link": personal_link} if personal_link else {"name": new_name or user.display_name}
    player = await interaction.client.site.call("POST", "players/discord/link/", sent, user.id)
    return Post(_("You play as %(player)s.") % {"player": escape(player["name"])})


BUTTONS: dict[str, Callable[..., Awaitable[Post]]] = {
    "join": join_queue,
    "leave": leave_queues,
    "start": start,
    "result": report,
    "role": own_role,
    "confirm": partial(answer_result, "confirm"),
    "dispute": partial(answer_result, "dispute"),
}
