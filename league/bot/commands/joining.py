"""Getting in: linking an account, requests to join, and new personal links."""

from collections.abc import Mapping, Sequence
from typing import Any

from discord import app_commands

from league.bot.commands.answering import Interaction, ask_site, own_name, read_all
from league.bot.faults import trying_to
from league.bot.texts import Post, request_buttons
from league.core import limits
from league.core.discord_text import escape
from league.core.names import name_key
from league.core.refusal import Refusal
from league.core.translation import gettext as _

REQUESTS_SHOWN = 10
Name = app_commands.Range[str, 1, limits.NAME_LENGTH]  # so that it fits in a button's id


async def link(
    interaction: Interaction, personal_link: str = "", new_name: str = "", in_game_name: str = ""
) -> Post:
    bot, user = interaction.client, interaction.user
    if not (personal_link or new_name or in_game_name) and (
        known := await bot.site.names([user.id])
    ):
        return plays_as(known[user.id])
    sent = {"name": new_name or user.display_name, "in_game_name": in_game_name}
    sent = {"link": personal_link} if personal_link else sent
    async with bot.turn:
        outcome = await ask_site(interaction, "players/discord/link/", sent)
        if outcome.get("status") != "waiting":
            bot.memory.requests.pop(str(user.id), None)
            return plays_as(outcome["name"])
        asked = {"id": outcome["id"], "name": outcome["name"], "channel": interaction.channel_id}
        bot.memory.requests[str(user.id)] = asked
    text = _("You have asked to join as %(name)s. The bot tells you when a moderator has decided.")
    return Post(text % {"name": escape(outcome["name"])})


def plays_as(name: str) -> Post:
    text = _("You play as %(player)s.") % {"player": escape(name)}
    return Post(text, {"new-link": _("Replace my personal link for the site")})


async def own_new_link(interaction: Interaction) -> Post:
    return await give_new_link(interaction, await own_name(interaction))


async def give_new_link(interaction: Interaction, player: str) -> Post:
    slug = (await interaction.client.site.player(player))["slug"]
    made = await ask_site(interaction, f"players/{slug}/new-link/")
    text = _("Whoever opens this link is %(player)s on the site. Any earlier one no longer works.")
    # The angle brackets keep Discord from opening it for a preview.
    return Post(f"{text % {'player': escape(made['player'])}}\n<{made['link']}>")


async def approve(interaction: Interaction, request: str = "", new_name: Name = "") -> Post:
    found = await waiting_as(interaction, request)
    if not request or found[1:]:
        return requests_post(found)
    return await approve_request(interaction, found[0]["id"], "", new_name)


async def refuse(interaction: Interaction, request: str) -> Post:
    found = await waiting_as(interaction, request)
    return requests_post(found) if found[1:] else await refuse_request(interaction, found[0]["id"])


async def waiting_as(interaction: Interaction, name: str) -> list[dict[str, Any]]:
    """Two people can ask for one name. With no name, all who wait."""
    waiting = await read_all(interaction, "join-requests/", status="waiting")
    if found := [each for each in waiting if name_key(name) in ("", name_key(each["name"]))]:
        return found
    if name:
        raise Refusal(_("Nobody is asking to join as %(name)s.") % {"name": name})
    raise Refusal(_("Nobody is asking to join."))


def describe_request(request: Mapping[str, Any]) -> str:
    parts = [
        f"**{escape(request['name'])}**",
        request["discord_id"] and f"<@{request['discord_id']}>",
        request["in_game_name"]
        and _("In the game: %(name)s") % {"name": escape(request["in_game_name"])},
        *map(escape, [*request["warnings"], *request["notes"]]),
    ]
    return " · ".join(filter(None, parts))


def requests_post(requests: Sequence[Mapping[str, Any]]) -> Post:
    lines, buttons = [], dict[str, str]()
    for n, request in enumerate(requests[:REQUESTS_SHOWN], start=1):
        lines.append(f"{n}\\. {describe_request(request)}")
        buttons |= {action: f"{n}. {label}" for action, label in request_buttons(request).items()}
    if requests[REQUESTS_SHOWN:]:
        lines.append(_("More people are waiting after these."))
    return Post("\n".join(lines), buttons)


async def approve_request(
    interaction: Interaction, number: str, sure: str = "", *new_name: str
) -> Post:
    """A known name or a warning takes a second tap."""
    path, name = f"join-requests/{int(number)}/", ":".join(new_name)
    request = await interaction.client.site.get(path, user=interaction.user.id)
    known = "" if name else request["known_player"] or ""
    if (known or request["warnings"]) and not sure:
        lines, label = [describe_request(request)], _("Approve anyway")
        if known:
            question = _("There is already a player called %(name)s. Is this them?")
            lines.append(question % {"name": escape(known)})
            label = _("Yes, this is %(name)s") % {"name": known}
        buttons = {f"approve:{number}:sure:{name}": label, f"refuse:{number}": _("Refuse")}
        return Post("\n".join(lines), buttons)
    sent = {"player": known, "name": name, "despite_warnings": bool(sure)}
    decided = await decide(interaction, f"{path}approve/", sent)
    return Post(_("%(player)s is now a member.") % {"player": escape(decided["player"])})


async def refuse_request(interaction: Interaction, number: str) -> Post:
    decided = await decide(interaction, f"join-requests/{int(number)}/refuse/", {})
    return Post(_("You have refused %(name)s.") % {"name": escape(decided["name"])})


async def decide(interaction: Interaction, path: str, sent: Mapping[str, Any]) -> Any:
    async with interaction.client.turn:
        decided = await ask_site(interaction, path, sent)
        with trying_to("pass on a decision"):
            await interaction.client.pass_on_decision(decided["discord_id"], decided)
    return decided
