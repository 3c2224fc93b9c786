"""What the bot says. A message is its text and its buttons."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from itertools import chain
from typing import Any, NamedTuple

from league.core.default_names import local_division, local_name
from league.core.discord_text import describe_team, escape
from league.core.names import name_key
from league.core.translation import gettext as _
from league.core.translation import ngettext

STANDINGS_SHOWN = 20
MENTIONS_SHOWN = 60  # which leaves a message room for its text


class Post(NamedTuple):
    text: str
    buttons: Mapping[str, str] = {}  # labels, by the action that a click names
    mentions: Sequence[int] = ()


class Notice(NamedTuple):
    """An edit alerts nobody. So what needs an answer gets a message of its own, while it lasts."""

    text: str
    players: Sequence[str] = ()  # who are mentioned
    buttons: Mapping[str, str] = {}
    stays: bool = False  # for someone who is not looking just now


def names(players: Iterable[str]) -> str:
    return ", ".join(map(escape, players))


def bold(text: str) -> str:
    return f"**{text}**"


def mention(accounts: Iterable[int]) -> str:
    return " ".join(f"<@{account}>" for account in accounts)


def moment(time: str, style: str = "R") -> str:
    """Discord shows it in each reader's time zone: with R as a countdown, with f as a date."""
    return f"<t:{int(datetime.fromisoformat(time).timestamp())}:{style}>"


def role_post(role: Mapping[str, Any]) -> Post:
    partners = _("You know nobody else's role.")
    if role["partners"]:
        partners = _("With you: %(players)s") % {"players": names(role["partners"])}
    own = " · ".join(map(escape, filter(None, [local_name(role["side"]), role["played_as"]])))
    return Post(f"**{own}**\n{partners}")


def offer_post(game: Mapping[str, Any], proposal: Mapping[str, Any], number: str) -> Post:
    if game["shape"] == "hidden-roles":
        players = sorted(chain(*proposal["teams"]), key=name_key)
        lines = [_("Secret roles: %(players)s") % {"players": names(players)}]
    else:
        chances = (f" · {chance:.0%}" for chance in proposal["win_chances"] or [])
        lines = [
            f"• {describe_team(proposal, side)}{next(chances, '')}"
            for side in range(len(proposal["teams"]))
        ]
    if proposal["bench"]:
        lines.append(_("Sitting out: %(players)s") % {"players": names(proposal["bench"])})
    return Post("\n".join(lines), {f"start:{number}": _("Start the match")})


def standing_line(game: Mapping[str, Any], row: Mapping[str, Any]) -> str:
    rating = "" if row["rating"] is None else f"{row['rating']:.0f}"
    parts = [
        f"**{escape(row['player'])}**",
        escape(local_division(row["division"], game["division_names"]) or _("No division yet")),
        rating,
        ngettext("%(count)s match", "%(count)s matches", row["matches"])
        % {"count": row["matches"]},
    ]
    return " · ".join(filter(None, parts))


def standings_post(game: Mapping[str, Any], rows: Sequence[Mapping[str, Any]]) -> Post:
    lines = [
        f"{n}\\. {standing_line(game, row)}"
        for n, row in enumerate(rows[:STANDINGS_SHOWN], start=1)
    ]
    return Post("\n".join([f"**{escape(game['name'])}**", *(lines or [_("No results yet.")])]))


def season_post(game: Mapping[str, Any], table: Mapping[str, Any]) -> Post:
    title = f"**{escape(game['name'])} · {escape(table['season']['name'])}**"
    lines = [
        " · ".join(
            filter(None, [f"{row['rank']}\\. {standing_line(game, row)}", row["title_name"]])
        )
        for row in table["results"][:STANDINGS_SHOWN]
        if row["ranked"]
    ]
    heading = " · ".join([title, _("Final table")]) if table["final"] else title
    return Post("\n".join([heading, *(lines or [_("Nobody is ranked in this season.")])]))


def request_buttons(request: Mapping[str, Any]) -> dict[str, str]:
    name = {"name": request["name"]}
    return {
        f"approve:{request['id']}": _("Approve %(name)s") % name,
        f"refuse:{request['id']}": _("Refuse %(name)s") % name,
    }
