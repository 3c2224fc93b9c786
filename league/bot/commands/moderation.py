"""/mod. The site decides who is a moderator, and a role in Discord counts for nothing."""

import re
from datetime import UTC, datetime, timedelta
from typing import Any

from discord.app_commands import Range

from league.bot.commands.answering import Interaction, ask_site, change_match, read_all
from league.bot.commands.matches import show_panel
from league.bot.match_texts import Match, match_lines, players_now, status_line, substitution_lines
from league.bot.messages import tell
from league.bot.results import check_teams_are, ranks_meant, running_matches
from league.bot.texts import Post, bold, moment
from league.core import limits
from league.core.discord_text import escape
from league.core.refusal import Refusal
from league.core.translation import gettext as _

ROWS_SHOWN = 10


async def check_moderator(interaction: Interaction) -> None:
    """For a command that would otherwise show or do what any member may."""
    if not await interaction.client.site.is_moderator(interaction.user.id):
        raise Refusal(_("Only a moderator or an organiser can do that."))


async def decide(
    interaction: Interaction, match: Range[int, 1] | None = None, places: str = ""
) -> Post:
    await check_moderator(interaction)
    if match and places:
        if not re.fullmatch("[0-9 ,]+", places):
            raise Refusal(_("Give each side's place as a number, such as 2 1 3."))
        ranks = [int(place) for place in re.findall("[0-9]+", places)]
        return outcome_post(await change_match(interaction, match, "decide", ranks=ranks))
    if match:
        return await show_panel(interaction, match)
    disputed = await read_all(interaction, "matches/", status="disputed")
    if not disputed:
        return Post(_("No result is disputed."))
    buttons = {f"match:{m['id']}": f"{m['id']}: {', '.join(m['players'])}" for m in disputed[::-1]}
    return Post(_("These results are disputed, the oldest first."), buttons)


async def give_result(
    interaction: Interaction, number: str, version: str, outcome: str, stamp: str
) -> Post:
    match = await interaction.client.site.match(number)
    check_teams_are(match, stamp)
    given = {"reported": match, "claimed": (match["dispute"] or {}).get("instead")}
    result = given[outcome] if outcome in given else ranks_meant(outcome, match)
    is_reported_since = not version and match["version"]
    if is_reported_since or not result or not result["ranks"]:
        raise Refusal(_("Someone has changed this result since. Look at it again first."))
    body = {name: result[name] for name in ("ranks", "scores", "rated") if name in result}
    body["version"] = version or None
    return outcome_post(await change_match(interaction, number, "decide", **body))


def outcome_post(match: Match) -> Post:
    return Post("\n".join([status_line(match), *match_lines(match)]))


async def void(interaction: Interaction, match: Range[int, 1]) -> Post:
    return await void_as_seen(interaction, (await interaction.client.site.match(match))["id"], "")


async def void_as_seen(interaction: Interaction, number: str, version: str) -> Post:
    await change_match(interaction, number, "void", version=version or None)
    return Post(_("Match %(number)s counts for nothing now.") % {"number": number})


async def substitute(
    interaction: Interaction, player: str, substitute: str, no_show: bool = False
) -> Post:
    await check_moderator(interaction)
    site = interaction.client.site
    out, joining = [(await site.player(each))["name"] for each in (player, substitute)]
    for match in await running_matches(site, out):
        if out in players_now(match):
            swap = {"out": out, "in": joining, "no_show": no_show}
            changed = await change_match(interaction, match["id"], "substitute", **swap)
            return Post(list(substitution_lines(changed))[-1])
    raise Refusal(_("%(player)s is not in a running match.") % {"player": out})


async def ban(
    interaction: Interaction,
    player: str,
    reason: Range[str, 1, limits.REASON_LENGTH],
    days: Range[int, 0, limits.BAN_DAYS] = 0,
    hours: Range[int, 0, limits.BAN_DAYS] = 0,
) -> Post:
    await check_moderator(interaction)
    if not (days or hours):
        raise Refusal(_("Say how long the ban lasts, in days or hours."))
    banned = await interaction.client.site.player(player)
    until = datetime.now(UTC) + timedelta(days=days, hours=hours)
    sent = {"player": banned["name"], "until": until.isoformat(), "reason": reason}
    given = describe_ban(await ask_site(interaction, "bans/", sent))
    text = _("You are banned until %(time)s. The reason: %(reason)s") % given
    account = int(banned["discord_id"] or 0)
    lines = [_("%(player)s is banned until %(time)s.") % given]
    if not (account and await tell(interaction.client.guild, account, text)):
        lines.append(_("The bot cannot write to them. They see the reason when they try to queue."))
    return Post(" ".join(lines))


def describe_ban(ban: dict[str, Any]) -> dict[str, str]:
    time = moment(ban["until"], "f")
    return {"player": escape(ban["player"]), "time": time, "reason": escape(ban["reason"])}


async def lift(interaction: Interaction, player: str) -> Post:
    name = (await interaction.client.site.player(player))["name"]
    bans = await read_all(interaction, "bans/", player=name, in_force=True)
    if not bans:
        raise Refusal(_("%(player)s is not banned.") % {"player": name})
    for each in sorted(bans, key=lambda ban: bool(ban["moderator"])):  # a refusal comes first
        await ask_site(interaction, f"bans/{each['id']}/", method="DELETE")
    return Post(_("%(player)s is no longer banned.") % {"player": escape(name)})


async def forgive(interaction: Interaction, player: str) -> Post:
    name = (await interaction.client.site.player(player))["name"]
    for miss in await read_all(interaction, "misses/", player=name):
        await ask_site(interaction, f"misses/{miss['id']}/", method="DELETE")
        return Post(_("Forgiven: %(miss)s") % {"miss": describe_miss(miss)})
    raise Refusal(_("%(player)s has missed no match.") % {"player": name})


def describe_miss(miss: dict[str, Any]) -> str:
    kinds = {
        "ready-check": _("Missed a ready check"),
        "no-show": _("Did not turn up"),
        "left": _("Left a match or a draft"),
    }
    return f"{escape(miss['player'])} · {kinds[miss['kind']]} · {moment(miss['at'])}"


async def record(interaction: Interaction, player: str = "") -> Post:
    site = interaction.client.site
    query = {"user": interaction.user.id, "page_size": ROWS_SHOWN}
    query |= {"player": (await site.player(player))["name"]} if player else {}
    bans, misses = (
        await site.get("bans/", in_force=True, **query),
        await site.get("misses/", **query),
    )
    banned = [
        _("%(player)s is banned until %(time)s. The reason: %(reason)s") % each
        for each in map(describe_ban, bans["results"])
    ]
    lines = [bold(_("Bans")) + f" · {bans['count']}", *banned]
    lines += [
        bold(_("Missed matches")) + f" · {misses['count']}",
        *map(describe_miss, misses["results"]),
    ]
    return Post("\n".join(lines))
