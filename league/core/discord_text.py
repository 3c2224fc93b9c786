"""Users' text in a Discord message, where it must neither format anything nor mention anyone."""

import re
from collections.abc import Mapping
from typing import Any

from league.core.default_names import local_name
from league.core.translation import gettext as _
from league.core.wording import localize_number

MESSAGE_LENGTH = 2_000
SPECIAL = re.compile(r"[\\*_~`|<>\[\]()#:-]")


def escape(text: object) -> str:
    return SPECIAL.sub(r"\\\g<0>", str(text)).replace("@", "@\u200b")


def shorten(text: str, length: int = MESSAGE_LENGTH) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def describe_team(match: Mapping[str, Any], side: int) -> str:
    """Of a match or a proposal, as the API gives them."""
    team = match["teams"][side]
    positions = match["positions"][side] if match.get("positions") else [None] * len(team)
    return ", ".join(
        f"{escape(name)} ({escape(position)})" if position else escape(name)
        for name, position in zip(team, positions, strict=True)
    )


def describe_match(match: Mapping[str, Any]) -> str:
    """`match` is as the API gives it. Each side has a line, the best first if there is a result."""
    ranks, teams = match["ranks"], match["teams"] or []
    lines = []
    if not teams:
        players = ", ".join(map(escape, match["players"]))
        lines.append(_("Secret roles: %(players)s") % {"players": players})
    for side in sorted(range(len(teams)), key=lambda side: ranks[side] if ranks else 0):
        line = describe_team(match, side)
        if match["sides"] and match["sides"][side]:
            line = f"**{escape(local_name(match['sides'][side]))}**: {line}"
        if match["scores"]:
            line += f" ({localize_number(str(match['scores'][side]))})"
        if not ranks and match["win_chances"]:
            line += f" · {match['win_chances'][side]:.0%}"
        place = 1 + sum(rank < ranks[side] for rank in ranks) if ranks else None
        lines.append(f"\\#{place} {line}" if place else f"• {line}")
    if match["won"] is not None:
        lines.append(_("The team won") if match["won"] else _("The team lost"))
    if match["map"]:
        is_co_op = len(teams) == 1
        label = _("Difficulty: %(name)s") if is_co_op else _("Map: %(name)s")
        lines.append(label % {"name": escape(match["map"])})
    return "\n".join(lines)
