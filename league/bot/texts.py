"""What the bot says. A message is its text and its buttons."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from league.core.discord_text import describe_match, escape, shorten
from league.core.translation import gettext as _
from league.core.translation import ngettext

MAX_SEEN = 25  # the most ranks that fit in a button's id
STANDINGS_SHOWN = 20
LABEL_LENGTH = 80  # the most that Discord allows on a button


class Post(NamedTuple):
    text: str
    buttons: Mapping[str, str] = {}  # labels, by the action that a click names
    mentions: Sequence[int] = ()


def names(players: Iterable[str]) -> str:
    return ", ".join(map(escape, players))


def queue_post(game: Mapping[str, Any], queue: Mapping[str, Any], site_url: str) -> Post:
    lines = [
        _("**%(game)s**: %(waiting)s of %(size)s in the queue")
        % {"game": escape(game["name"]), "waiting": len(queue["waiting"]), "size": queue["size"]},
        names(queue["waiting"]),
    ]
    if queue["unready"]:
        lines.append(
            _("Still to say that they are ready: %(players)s")
            % {"players": names(queue["unready"])}
        )
    if queue["drafts"]:
        lines.append(_("The captains are picking teams at %(url)s") % {"url": f"{site_url}/play/"})
    join = _("I am ready") if queue["unready"] else _("Join the queue")
    buttons = {f"join:{game['slug']}": join, f"leave:{game['slug']}": _("Leave the queue")}
    return Post("\n".join(filter(None, lines)), buttons)


def match_post(match: Mapping[str, Any]) -> Post:
    number, teams, buttons = match["id"], match["teams"], {}
    titles = {
        "playing": _("Match %(number)s has started."),
        "waiting": _("The result of match %(number)s waits for an opponent to confirm it."),
        "disputed": _("The result of match %(number)s is disputed. An organiser will decide it."),
        "finished": _("Match %(number)s has finished."),
        "abandoned": _("Match %(number)s was abandoned."),
    }
    if match["status"] == "playing" and len(teams) == 2:
        for side, team in enumerate(teams):
            label = _("Won: %(players)s") % {"players": ", ".join(team)}
            buttons[f"result:{number}:{side}"] = shorten(label, LABEL_LENGTH)
        buttons[f"result:{number}:draw"] = _("Draw")
    elif match["status"] == "waiting":
        seen = f"{number}:{','.join(map(str, match['ranks'] if len(teams) <= MAX_SEEN else []))}"
        buttons = {f"confirm:{seen}": _("Confirm"), f"dispute:{seen}": _("Dispute")}
    title = titles[match["status"]] % {"number": number}
    return Post(f"{title}\n{describe_match(match)}", buttons)


def offer_post(proposal: Mapping[str, Any], number: str) -> Post:
    chances = (f" · {chance:.0%}" for chance in proposal["win_chances"])  # co-op has none
    lines = [f"• {names(team)}{next(chances, '')}" for team in proposal["teams"]]
    if proposal["bench"]:
        lines.append(_("Sitting out: %(players)s") % {"players": names(proposal["bench"])})
    return Post("\n".join(lines), {f"start:{number}": _("Start the match")})


def standing_line(row: Mapping[str, Any]) -> str:
    rating = "" if row["rating"] is None else f"{row['rating']:.0f}"
    parts = [
        f"**{escape(row['player'])}**",
        escape(row["division"] or _("No division yet")),
        rating,
        ngettext("%(count)s match", "%(count)s matches", row["matches"])
        % {"count": row["matches"]},
    ]
    return " · ".join(filter(None, parts))


def standings_post(game: Mapping[str, Any], rows: Sequence[Mapping[str, Any]]) -> Post:
    lines = [
        f"{n}\\. {standing_line(row)}" for n, row in enumerate(rows[:STANDINGS_SHOWN], start=1)
    ]
    return Post("\n".join([f"**{escape(game['name'])}**", *(lines or [_("No results yet.")])]))
