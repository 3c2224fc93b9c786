"""What the bot says about a match, to the whole channel."""

from collections.abc import Iterator, Mapping
from typing import Any

from league.bot.texts import MENTIONS_SHOWN, Notice, Post, bold, mention, names
from league.core.discord_text import describe_match, escape
from league.core.records import CLEAR, EVEN, ONE_SIDED, stamp_of
from league.core.translation import gettext as _
from league.core.translation import ngettext, pgettext

Match = Mapping[str, Any]
UNCONFIRMED = ("waiting", "disputed")
OPEN = ("playing", *UNCONFIRMED)
MAX_SEEN = 20  # the most ranks that fit in a button's id


def teams_now(match: Match) -> list[list[str]]:
    """With late substitutes, who have no seat. While roles are secret, all are one team."""
    teams: list[list[str]] = match["teams"] or [match["players"]]
    for each in match["substitutions"]:
        if not each["took_seat"]:
            teams = [[each["joined"] if n == each["left"] else n for n in team] for team in teams]
    return teams


def players_now(match: Match) -> list[str]:
    return [name for team in teams_now(match) for name in team]


def reporters_side(match: Match) -> list[str]:
    return next((team for team in match["teams"] or [] if match["reported_by"] in team), [])


def sides_of(match: Match) -> list[str]:
    """What to call each side: its players, or while they are secret, its name, if all have one."""
    if match["teams"] is not None:
        return [", ".join(team) for team in teams_now(match)]
    return match["sides"] if match["sides"] and all(match["sides"]) else []


def outcome_buttons(match: Match, action: str) -> dict[str, str]:
    """Only two sides get any."""
    sides, stamp = sides_of(match), stamp_of(match["teams"]) if match["teams"] else ""
    labels = {str(n): _("Won: %(players)s") % {"players": side} for n, side in enumerate(sides)}
    labels = labels | {"draw": _("Draw")} if len(sides) == 2 else {}
    return {f"{action}:{outcome}:{stamp}": label for outcome, label in labels.items()}


def seen_of(match: Match) -> str:
    """For a button that answers this result, and no later one."""
    ranks = match["ranks"] if len(match["ranks"] or []) <= MAX_SEEN else None
    return f"{match['id']}:{','.join(map(str, ranks or []))}:{match['version'] or ''}"


def answer_buttons(match: Match) -> dict[str, str]:
    return {f"confirm:{seen_of(match)}": _("Confirm"), f"dispute:{seen_of(match)}": _("Dispute")}


def play_buttons(match: Match) -> dict[str, str]:
    number = match["id"]
    role = {f"role:{number}": _("See your role")} if match["teams"] is None else {}
    host = {f"host:{number}": _("Server and password")} if match["has_host"] else {}
    hand = {f"hand:{number}": _("Your hand")} if match["hands"] else {}
    return role | hand | outcome_buttons(match, f"result:{number}") | host


def status_line(match: Match) -> str:
    titles = {
        "playing": _("Match %(number)s has started."),
        "waiting": _("The result of match %(number)s waits for an opponent to confirm it."),
        "disputed": _(
            "The result of match %(number)s is disputed. It counts for nothing until one side"
            " gives way, or a moderator or an organiser decides."
        ),
        "finished": _("Match %(number)s has finished."),
        "abandoned": _("Match %(number)s was abandoned."),
    }
    return titles[match["status"]] % {"number": match["id"]}


def terms_line(match: Match) -> str:
    """What a result says besides its sides. It stands above them, where it is never cut off."""
    friendly = "" if match["rated"] else bold(_("Friendly: moves no rating"))
    if match["status"] not in UNCONFIRMED:
        return friendly
    margins = {
        EVEN: _("Even"),
        CLEAR: pgettext("a clear win, between even and one-sided", "Clear"),
        ONE_SIDED: _("One-sided"),
    }
    reporter = match["reported_by"]
    terms = [
        friendly or _("Counts for ratings"),
        margins.get(match["margin"] or match["score_margin"]),
        reporter and _("Reported by %(player)s") % {"player": escape(reporter)},
    ]
    return " · ".join(filter(None, terms))


def votes_needed(count: int) -> str:
    text = ngettext("It takes %(count)s more vote.", "It takes %(count)s more votes.", count)
    return text % {"count": count}


def seat_is_open(player: str) -> str:
    text = _("A substitute is wanted for %(player)s. Any member who is free can take the seat.")
    return text % {"player": escape(player)}


def substitution_lines(match: Match) -> Iterator[str]:
    early = _("%(joined)s came in for %(left)s, and the result counts for %(joined)s.")
    late = _("%(joined)s came in for %(left)s late, so the result does not count for %(joined)s.")
    for each in match["substitutions"]:
        who = {"joined": escape(each["joined"]), "left": escape(each["left"])}
        yield (early if each["took_seat"] else late) % who


def vote_lines(match: Match) -> Iterator[str]:
    if match["status"] != "playing":
        return
    if match["cancel_votes"]:
        text = _("Asking to cancel this match: %(players)s.")
        text %= {"players": names(match["cancel_votes"])}
        yield f"{text} {votes_needed(match['cancel_votes_needed'])}"
    for vote in match["no_show_votes"]:
        text = _("%(player)s has not turned up, according to %(players)s.")
        text %= {"player": escape(vote["player"]), "players": names(vote["voters"])}
        yield f"{text} {votes_needed(vote['needed'])}"
    yield from map(seat_is_open, match["open_seats"])


def hand_line(hand: Mapping[str, Any]) -> str:
    held = bold(escape(hand["chosen"])) if hand["chosen"] else names(hand["heroes"])
    return f"{escape(hand['player'])} → {held}"


def match_lines(match: Match) -> list[str]:
    """All but its status."""
    lines = [terms_line(match), describe_match(match), *substitution_lines(match)]
    lines += [*vote_lines(match), *map(hand_line, match["hands"])]
    return [line for line in lines if line]


def match_post(match: Match, accounts: Mapping[str, int] | None = None) -> Post:
    """`accounts` are of the players to mention while it runs."""
    number, buttons, called = match["id"], {}, []
    if match["status"] == "playing":
        buttons = play_buttons(match) | {f"match:{number}": _("More…")}
        playing = players_now(match)
        called = [each for name, each in (accounts or {}).items() if name in playing]
    elif match["status"] == "waiting":
        buttons = answer_buttons(match)
    elif match["status"] == "disputed":
        buttons = {f"match:{number}": _("See the dispute")}
    called = called[:MENTIONS_SHOWN]
    title = f"{status_line(match)} {mention(called)}".strip()
    return Post("\n".join([title, *match_lines(match)]), buttons, called)


def match_notices(match: Match) -> Iterator[tuple[str, Notice]]:
    number = match["id"]
    if match["status"] == "disputed":
        buttons = {f"match:{number}": _("See the dispute")}
        yield f"dispute {number}", Notice(status_line(match), reporters_side(match), buttons)
    if match["status"] != "playing":
        return
    title = bold(_("Match %(number)s") % {"number": number})
    voters = sorted(set(players_now(match)).difference(match["open_seats"]))
    if match["cancel_votes"]:
        text = _("Someone asks to cancel this match. Until enough agree, a result can be reported.")
        asked = [name for name in voters if name not in match["cancel_votes"]]
        buttons = {f"cancel:{number}": _("Agree to cancel")}
        yield f"cancel {number}", Notice(f"{title} · {text}", asked, buttons)
    for vote in match["no_show_votes"]:
        text = _("%(player)s is said to be missing. Most of each team must agree to a substitute.")
        text %= {"player": escape(vote["player"])}
        action = f"absent:{number}:{vote['player']}"
        asked = [name for name in voters if name not in vote["voters"]]
        yield action, Notice(f"{title} · {text}", asked, {action: _("Agree to a substitute")})
    for player in match["open_seats"]:
        action, text = f"seat:{number}:{player}", seat_is_open(player)
        yield action, Notice(f"{title} · {text}", [player], {action: _("Take the seat")})
