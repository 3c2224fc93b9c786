"""A result is written down before it is sent, so a site that is down loses none."""

from datetime import datetime, timedelta
from typing import Any

from league.bot.match_texts import OPEN, players_now, sides_of, teams_now
from league.bot.site import Site
from league.core.records import stamp_of
from league.core.refusal import Refusal
from league.core.translation import gettext as _

CLOCKS_DIFFER_BY = timedelta(seconds=30)


def ranks_meant(outcome: str, match: dict[str, Any], player: str = "") -> dict[str, Any]:
    """`outcome` is the number of the winning side, or the player's "won", "lost" or "draw"."""
    if match["teams"] is None and outcome in ("won", "lost"):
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
    is_first = player in {*(match["teams"] or [[]])[0], *teams_now(match)[0]}
    first_won = outcome == "0" if outcome.isdecimal() else is_first == (outcome == "won")
    return {"ranks": [1, 2] if first_won else [2, 1]}


def check_teams_are(match: dict[str, Any], stamp: str) -> None:
    if stamp and stamp != stamp_of(match["teams"] or []):
        raise Refusal(_("The teams have changed since you saw them. Look at them again first."))


async def running_matches(site: Site, player: str) -> list[dict[str, Any]]:
    """The site's filter by player would leave out a late substitute, who has no seat."""
    running = await site.every("matches/", status="playing")
    return [match for match in running if player in {*match["players"], *players_now(match)}]


async def match_meant(site: Site, player: str, time: str) -> int:
    """Their running match, or else their last one, if its result has yet to count."""
    # A report that had to wait is not about a match that began after it.
    said_at = datetime.fromisoformat(time) + CLOCKS_DIFFER_BY
    for match in await running_matches(site, player):
        if datetime.fromisoformat(match["played_at"]) <= said_at:
            return int(match["id"])
    last = await site.get("matches/", player=player, until=said_at.isoformat(), page_size=1)
    for match in last["results"]:
        if match["status"] == "waiting" and not match["rated"]:  # they would confirm that unseen
            raise Refusal(_("Your last match was reported as a friendly. Answer it with /match."))
        if match["status"] in OPEN:
            return int(match["id"])
    raise Refusal(_("You are not in a running match."))


async def send_report(site: Site, report: dict[str, Any]) -> dict[str, Any]:
    """Returns the match. The site takes the same result twice without harm."""
    player = await site.name(report["user"])
    report["match"] = report.get("match") or await match_meant(site, player, report["time"])
    match = await site.match(report["match"])
    check_teams_are(match, report.get("stamp", ""))
    result = ranks_meant(report["outcome"], match, player) | {"teams": match["teams"]}
    return dict(await site.call("POST", f"matches/{match['id']}/finish/", result, report["user"]))
