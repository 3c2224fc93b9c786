"""The list of slash commands, buttons and forms. What each does is in the module of its topic."""

from typing import Any, cast

import discord
from discord import app_commands

from league.bot.client import LeagueBot
from league.bot.commands import heroes, joining, matches, moderation, queues, ratings, results
from league.bot.commands.answering import Interaction, Work, answer, as_callback, on_command_error
from league.bot.commands.forms import FORMS, open_form, typed_in
from league.bot.commands.suggestions import suggest
from league.bot.memory import BotMemory
from league.bot.site import Site
from league.bot.texts import Post
from league.core.translation import gettext as _

PUBLIC: tuple[Work, ...] = (matches.suggest_teams, ratings.standings)
# By the first part of a button's id. The other parts are the arguments.
BUTTONS: dict[str, Work] = {
    "join": queues.join,
    "ready": queues.say_ready,
    "leave": queues.leave,
    "accept": queues.accept,
    "decline": queues.decline,
    "start": matches.start,
    "match": matches.show_panel,
    "role": matches.own_role,
    "hand": heroes.show_hand,
    "hero": heroes.choose,
    "reroll": heroes.reroll,
    "host": matches.show_host,
    "rehost": matches.change_host,
    "cancel": matches.cancel,
    "keep": matches.keep,
    "absent": matches.say_absent,
    "present": matches.say_present,
    "seat": matches.take_seat,
    "call": matches.call_to,
    "coming": matches.say_coming,
    "result": results.report,
    "confirm": results.confirm,
    "dispute": results.dispute,
    "instead": results.name_result,
    "concede": results.concede,
    "decide": moderation.give_result,
    "void": moderation.void_as_seen,
    "approve": joining.approve_request,
    "refuse": joining.refuse_request,
    "new-link": joining.own_new_link,
}


def create_bot(site: Site, memory: BotMemory, **options: Any) -> LeagueBot:
    bot = LeagueBot(site, memory, **options)
    for_all: dict[str, tuple[Work, str]] = {
        "queue": (queues.queue, _("Join a game's queue")),
        "leave": (queues.leave_all, _("Leave every queue")),
        "teams": (matches.suggest_teams, _("Make fair teams of those in my voice channel")),
        "match": (matches.own_match, _("Show my match, and what I can do in it")),
        "call": (matches.call, _("Call the players who have not turned up")),
        "result": (results.result, _("Report how my match ended")),
        "rating": (ratings.own_rating, _("Show my rating")),
        "standings": (ratings.standings, _("Show a game's standings")),
        "link": (joining.link, _("Link this Discord account to a player, or get a new link")),
    }
    for_moderators: dict[str, tuple[Work, str]] = {
        "approve": (joining.approve, _("Let someone in, or list who asks to join")),
        "refuse": (joining.refuse, _("Refuse a request to join")),
        "link": (joining.give_new_link, _("Get a new personal link for a player")),
        "decide": (moderation.decide, _("Decide a match, or list the disputes")),
        "void": (moderation.void, _("Make a match count for nothing")),
        "substitute": (moderation.substitute, _("Replace a player in a running match")),
        "ban": (moderation.ban, _("Ban a player")),
        "lift": (moderation.lift, _("Lift a player's ban")),
        "forgive": (moderation.forgive, _("Forgive a player's latest missed match")),
        "record": (moderation.record, _("List bans and missed matches")),
    }
    group = app_commands.Group(name="mod", description=_("For moderators"))
    for name, (work, description) in for_all.items():
        bot.tree.add_command(command_for(name, work, description))
    for name, (work, description) in for_moderators.items():
        group.add_command(command_for(name, work, description))
    bot.tree.add_command(group)
    bot.event(on_interaction)
    bot.tree.error(on_command_error)
    return bot


def command_for(name: str, work: Work, description: str) -> app_commands.Command[Any, ..., None]:
    callback = as_callback(work, public=work in PUBLIC)
    command = app_commands.Command[Any, ..., None](
        name=name, description=description, callback=callback
    )
    hints = {
        "friend": _("Someone to play on your team. They are asked first."),
        "missing": _("Votes for a substitute for this player"),
        "season": _("Shows that season's table"),
        "reason": _("The player sees it."),
        "places": _("Each side's place, in the order in which the match began, such as 2 1 3"),
        "no_show": _("The player never turned up"),
        "in_game_name": _("Your name as the game shows it"),
    }
    given = {each: hint for each, hint in hints.items() if command.get_parameter(each)}
    app_commands.describe(**given)(command)
    lists = dict.fromkeys(["friend", "missing", "player", "substitute"], "players/")
    lists |= {"game": "queues/" if work is queues.queue else "games/", "season": "seasons/"}
    for option, path in (lists | {"request": "join-requests/?status=waiting"}).items():
        if command.get_parameter(option):
            command.autocomplete(option)(suggest(path))
    return command


async def on_interaction(interaction: Interaction) -> None:
    """The id of a button or a form holds all that it needs, so both outlive a restart."""
    is_click = interaction.type is discord.InteractionType.component
    if is_click or interaction.type is discord.InteractionType.modal_submit:
        data = cast(dict[str, Any], interaction.data)
        action, *values = data["custom_id"].split(":")
        if is_click and action in FORMS:
            await open_form(interaction, action, data["custom_id"])
        else:
            await answer(interaction, BUTTONS.get(action, out_of_date), *values, **typed_in(data))


async def out_of_date(interaction: Interaction, *values: str, **typed: str) -> Post:
    return Post(_("This button no longer works."))
