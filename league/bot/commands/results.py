"""Reporting a result, and answering one."""

from datetime import UTC, datetime
from typing import Any, Literal

from league.bot.commands.answering import Interaction, change_match, own_name
from league.bot.match_texts import Match, outcome_buttons, status_line
from league.bot.panels import match_panel
from league.bot.results import check_teams_are, ranks_meant
from league.bot.site import SiteDown
from league.bot.texts import Post
from league.core.translation import gettext as _


async def result(interaction: Interaction, outcome: Literal["won", "lost", "draw"]) -> Post:
    return await report(interaction, None, outcome)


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
            match = await bot.deliver(said)
        except SiteDown:
            return Post(
                _("The league's site is not answering. Your result is kept, and will be sent.")
            )
    if match["status"] == "disputed":
        panel = await disputers_panel(interaction, match)
        text = _("Someone has reported another result, so you have disputed theirs.")
        return panel._replace(text=f"{text}\n{panel.text}")
    if match["status"] == "finished":
        return Post(" ".join([_("Your result is in."), status_line(match)]))
    return Post(_("Your result is in."))


def as_seen(ranks: str, version: str) -> dict[str, Any]:
    return {"ranks": [int(rank) for rank in ranks.split(",") if rank], "version": version or None}


async def confirm(interaction: Interaction, number: str, ranks: str, version: str = "") -> Post:
    match = await change_match(interaction, number, "confirm", **as_seen(ranks, version))
    return Post(status_line(match))


async def dispute(
    interaction: Interaction, number: str, ranks: str, version: str = "", *, reason: str
) -> Post:
    body = as_seen(ranks, version) | {"reason": reason}
    match = await change_match(interaction, number, "dispute", **body)
    return await disputers_panel(interaction, match)


async def name_result(interaction: Interaction, number: str, outcome: str, stamp: str) -> Post:
    """It changes one thing in what they say, and keeps the rest."""
    match = await interaction.client.site.match(number)
    check_teams_are(match, stamp)
    if match["status"] != "disputed":
        return Post(status_line(match))
    claim = (match["dispute"] or {}).get("instead") or match
    claim = {name: claim[name] for name in ("ranks", "scores", "rated")}
    change = {"rated": True} if outcome == "rated" else ranks_meant(outcome, match)
    if change.get("ranks", claim["ranks"]) != claim["ranks"]:
        claim["scores"] = None
    match = await change_match(interaction, number, "dispute", instead=claim | change)
    return await disputers_panel(interaction, match)


async def disputers_panel(interaction: Interaction, match: Match) -> Post:
    me, said = await own_name(interaction), match["dispute"] or {}
    panel = match_panel(match, me)
    if said.get("player") == me and not said["instead"] and outcome_buttons(match, ""):
        return panel._replace(text="\n".join([panel.text, _("You can name the right result:")]))
    return panel


async def concede(interaction: Interaction, number: str, ranks: str, version: str) -> Post:
    match = await change_match(interaction, number, "concede", version=version or None)
    if match and match["status"] == "finished":
        return Post(_("You have conceded, and their result counts."))
    return Post(_("You have taken the result back."))
