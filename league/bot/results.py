"""A result is written down before it is sent, so a site that is down loses none."""

from datetime import datetime, timedelta
from typing import Any

from league.bot.site import Site
from league.bot.texts import sides_of
from league.core.records import stamp_of
from league.core.refusal import Refusal
from league.core.translation import gettext as _

CLOCKS_DIFFER_BY = timedelta(seconds=30)


def ranks_meant(report: dict[str, Any], match: dict[str, Any], player: str) -> dict[str, Any]:
    """`outcome` is the number of the winning side, or the reporter's "won", "lost" or "draw"."""
    outcome, teams = report["outcome"], match["teams"]
    if teams is None and outcome in ("won", "lost"):
        raise Refusal(
            _(
                "The roles are secret, so the bot does not know your side. Say which side won,"
                " under the match's message or on the site."
            )
        )
    if len(sides_of(match)) == 1 and outcome in ("won", "lost"):
        return {"won": outcome == "won"}
    if len(sides_of(match)) != 2:
        raise Refusal(_("Enter the finishing order of this match on the site."))
    if outcome == "draw":
        return {"ranks": [1, 1]}
    first_won = (
        outcome == "0" if outcome.isdecimal() else (player in teams[0]) == (outcome == "won")
    )
    return {"ranks": [1, 2] if first_won else [2, 1]}


async def send_report(site: Site, report: dict[str, Any]) -> dict[str, Any]:
    """Returns the match. The site takes the same result twice without harm."""
    player = await site.name(report["user"])
    if not report.get("match"):
        running = await site.every("matches/", status="playing", player=player)
        # A report that had to wait is not about a match that began after it.
        said_at = datetime.fromisoformat(report["time"]) + CLOCKS_DIFFER_BY
        running = [each for each in running if datetime.fromisoformat(each["played_at"]) <= said_at]
        if not running:
            raise Refusal(_("You are not in a running match."))
        report["match"] = running[0]["id"]
    path = f"matches/{report['match']}/"
    match = await site.get(path)
    if report.get("stamp") and report["stamp"] != stamp_of(match["teams"] or []):
        raise Refusal(_("The teams have changed since you saw them. Look at them again first."))
    result = ranks_meant(report, match, player) | {"teams": match["teams"]}
    return dict(await site.call("POST", f"{path}finish/", result, report["user"]))
