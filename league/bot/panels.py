"""A match as one person sees it, in an answer that only they get. It offers what they can do."""

from collections.abc import Mapping
from typing import Any

from league.bot.match_texts import (
    UNCONFIRMED,
    Match,
    answer_buttons,
    hand_line,
    match_lines,
    outcome_buttons,
    play_buttons,
    players_now,
    reporters_side,
    seen_of,
    status_line,
    teams_now,
)
from league.bot.texts import Post
from league.core.discord_text import describe_match, escape
from league.core.translation import gettext as _


def match_panel(match: Match, me: str, is_moderator: bool = False) -> Post:
    """A dispute's reason is for the match's players and for moderators."""
    lines, buttons = [status_line(match), *match_lines(match)], {}
    takes_part = me in {*match["players"], *players_now(match)}
    if match["dispute"] and (takes_part or is_moderator):
        lines += dispute_lines(match)
    if match["status"] == "playing" and me in players_now(match):
        buttons = play_buttons(match) | players_buttons(match, me)
    elif match["status"] in UNCONFIRMED and me in match["players"]:
        buttons = settling_buttons(match, me)
    elif is_moderator and not takes_part and not match["event"]:
        buttons = referees_buttons(match)
    return Post("\n".join(lines), buttons)


def dispute_lines(match: Match) -> list[str]:
    dispute, lines = match["dispute"], []
    if dispute["player"]:
        lines.append(_("%(player)s disputes this.") % {"player": escape(dispute["player"])})
    if dispute["reason"]:
        lines.append(f"> {escape(dispute['reason'])}")
    if claim := dispute["instead"]:
        lines += [_("Their result:"), describe_match({**match, **claim, "map": None})]
        if claim["rated"] and not match["rated"]:
            lines.append(_("They say that it counts for ratings."))
        elif match["rated"] and not claim["rated"]:
            lines.append(_("They say that it was a friendly."))
    return lines


def players_buttons(match: Match, me: str) -> dict[str, str]:
    number = match["id"]
    buttons = {f"call:{number}": _("Call the missing")}
    if match["event"]:
        return buttons
    if me in match["cancel_votes"]:
        buttons[f"keep:{number}"] = _("Take back my vote to cancel")
    else:
        buttons[f"cancel:{number}"] = _("Ask to cancel") if match["rated"] else _("Abandon")
    voted = [vote["player"] for vote in match["no_show_votes"] if me in vote["voters"]]
    replaceable = [n for team in teams_now(match) if team[1:] and match["teams"] for n in team]
    for name in sorted(replaceable, key=lambda name: name != me):
        absent, present = f"absent:{number}:{name}", f"present:{number}:{name}"
        if name == me and name in match["open_seats"]:
            buttons[present] = _("I can stay after all")
        elif name == me:
            buttons[absent] = _("I have to leave")
        elif name in voted or name in match["open_seats"]:
            buttons[present] = _("%(player)s is here after all") % {"player": name}
        else:
            buttons[absent] = _("%(player)s has not turned up") % {"player": name}
    return buttons


def settling_buttons(match: Match, me: str) -> dict[str, str]:
    dispute, seen = match["dispute"] or {}, seen_of(match)
    if me in reporters_side(match):
        label = _("Concede: take the result back")
        if dispute.get("instead"):
            label = _("Concede: their result counts")
        return {f"concede:{seen}": label} if match["status"] == "disputed" else {}
    if match["status"] == "waiting":
        return answer_buttons(match)
    if dispute.get("player") != me:
        return {}
    buttons = outcome_buttons(match, f"instead:{match['id']}")
    if not match["rated"]:
        buttons[f"instead:{match['id']}:rated:"] = _("It was not a friendly")
    return buttons | {
        f"dispute:{seen}": _("Give a reason"),
        f"confirm:{seen}": _("Confirm it after all"),
    }


def referees_buttons(match: Match) -> dict[str, str]:
    seen, buttons = f"{match['id']}:{match['version'] or ''}", {}
    if match["status"] in UNCONFIRMED:
        buttons[f"decide:{seen}:reported:"] = _("The reported result counts")
    if match["dispute"] and match["dispute"]["instead"]:
        buttons[f"decide:{seen}:claimed:"] = _("The disputer's result counts")
    buttons |= outcome_buttons(match, f"decide:{seen}")
    if match["status"] != "abandoned":
        buttons[f"void:{seen}"] = _("Void the match")
    return buttons


def hand_post(match: Match, me: str) -> Post:
    hand = next((each for each in match["hands"] if each["player"] == me), None)
    if hand is None:
        return Post(_("%(player)s has no hand in this match.") % {"player": escape(me)})
    number, left = match["id"], hand["rerolls_left"]
    buttons = {f"hero:{number}:{hero}": hero for hero in hand["heroes"] if hero != hand["chosen"]}
    if hand["chosen"]:
        buttons[f"hero:{number}:"] = _("Take the choice back")
    if hand["can_reroll"]:
        buttons[f"reroll:{number}:{left}"] = _("Re-roll (%(left)s)") % {"left": left}
    return Post(hand_line(hand), buttons)


def host_post(number: str, hosting: Mapping[str, Any]) -> Post:
    parts = {
        _("Host"): escape(hosting["host"]),
        _("Server"): to_copy(hosting["server"]),
        _("Password"): to_copy(hosting["password"]),
    }
    text = "\n".join(f"{label}: {part}" for label, part in parts.items() if part)
    return Post(text, {f"rehost:{number}": _("Change the server or password")})


def to_copy(text: str) -> str:
    """As code, since escaping puts an invisible character after an @."""
    return f"`{text}`" if text and "`" not in text else escape(text)
