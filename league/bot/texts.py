"""What the bot says. A message is its text and its buttons."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

from league.core.discord_text import describe_match, describe_team, escape, shorten
from league.core.names import name_key
from league.core.records import stamp_of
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


def queue_post(queue: Mapping[str, Any], site_url: str) -> Post:
    lines = [
        _("**%(game)s**: %(waiting)s of %(size)s in the queue")
        % {
            "game": escape(queue["game_name"]),
            "waiting": len(queue["waiting"]),
            "size": queue["size"],
        },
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
    buttons = {f"join:{queue['game']}": join, f"leave:{queue['game']}": _("Leave the queue")}
    return Post("\n".join(filter(None, lines)), buttons)


def sides_of(match: Mapping[str, Any]) -> list[str]:
    """What to call each side: its players, or while they are secret, its name, if all have one."""
    if match["teams"] is not None:
        return [", ".join(team) for team in match["teams"]]
    return match["sides"] if match["sides"] and all(match["sides"]) else []


def match_post(match: Mapping[str, Any]) -> Post:
    number, sides, buttons = match["id"], sides_of(match), {}
    titles = {
        "playing": _("Match %(number)s has started."),
        "waiting": _("The result of match %(number)s waits for an opponent to confirm it."),
        "disputed": _("The result of match %(number)s is disputed. An organiser will decide it."),
        "finished": _("Match %(number)s has finished."),
        "abandoned": _("Match %(number)s was abandoned."),
    }
    if match["status"] == "playing" and len(sides) == 2:
        stamp = stamp_of(match["teams"]) if match["teams"] else ""
        for side, name in enumerate(sides):
            label = _("Won: %(players)s") % {"players": name}
            buttons[f"result:{number}:{side}:{stamp}"] = shorten(label, LABEL_LENGTH)
        buttons[f"result:{number}:draw:{stamp}"] = _("Draw")
    elif match["status"] == "waiting":
        seen = f"{number}:{','.join(map(str, match['ranks'] if len(sides) <= MAX_SEEN else []))}"
        buttons = {f"confirm:{seen}": _("Confirm"), f"dispute:{seen}": _("Dispute")}
    lines = [titles[match["status"]] % {"number": number}, describe_match(match)]
    if match["status"] == "playing" and match["teams"] is None:
        buttons = {f"role:{number}": _("See your role"), **buttons}
    return Post("\n".join(lines), buttons)


def role_post(role: Mapping[str, Any]) -> Post:
    partners = _("You know nobody else's role.")
    if role["partners"]:
        partners = _("With you: %(players)s") % {"players": names(role["partners"])}
    own = " · ".join(map(escape, filter(None, [role["side"], role["played_as"]])))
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
