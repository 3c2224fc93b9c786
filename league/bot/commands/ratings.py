"""Ratings and tables."""

from typing import Any

from league.bot.commands.answering import Interaction, own_name, read_all
from league.bot.site import Site
from league.bot.texts import Post, season_post, standing_line, standings_post
from league.core.discord_text import escape
from league.core.names import name_key
from league.core.refusal import Refusal
from league.core.translation import gettext as _


async def own_rating(interaction: Interaction, game: str | None = None) -> Post:
    site = interaction.client.site
    name, chosen = await own_name(interaction), await site.game(game)
    rows = await site.every(f"games/{chosen['slug']}/standings/")
    lines = [standing_line(chosen, row) for row in rows if row["player"] == name]
    unknown = _("You have not played %(game)s yet.") % {"game": escape(chosen["name"])}
    return saying_if_behind(site, chosen, Post(lines[0] if lines else unknown))


async def standings(interaction: Interaction, game: str | None = None, season: str = "") -> Post:
    site, user = interaction.client.site, interaction.user.id
    chosen = await site.game(game)
    if season:
        path = f"seasons/{await season_named(interaction, season)}/standings/"
        post = season_post(chosen, await site.get(path, user=user, game=chosen["slug"]))
    else:
        table = await site.get(f"games/{chosen['slug']}/standings/", user=user)
        post = standings_post(chosen, table["results"])
    return saying_if_behind(site, chosen, post)


async def season_named(interaction: Interaction, name: str) -> int:
    for season in await read_all(interaction, "seasons/"):
        if name_key(season["name"]) == name_key(name):
            return int(season["id"])
    raise Refusal(_("There is no season called %(name)s.") % {"name": name})


def saying_if_behind(site: Site, game: dict[str, Any], post: Post) -> Post:
    if game["slug"] not in site.behind:
        return post
    notice = _("The ratings of %(game)s are being updated.") % {"game": escape(game["name"])}
    return Post(f"{post.text}\n{notice}")
