"""The balancer as a page. It needs no login, and stores nothing."""

from base64 import b64encode
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from league import charts
from league.core import limits
from league.core.access import FORM, Role, allow
from league.core.forms import bind, cleaned
from league.core.rate_limits import count_against_limit
from league.core.refusal import Refusal, check_at_most
from league.core.viewer import Request
from league.files.parsing.roster import read_roster
from league.files.parsing.writing import write_csv
from league.matches.queries.cards import TEAM_COLOURS
from league.teams.engine.roster_teams import RosterTeams, make_teams, read_groups, write_figure
from league.teams.engine.rules import Rules
from league.teams.engine.tiers import SwapChoice, TierSettings
from league.teams.forms import BalancerForm


@allow(Role.ANYONE, FORM)
def balancer(request: Request) -> HttpResponse:
    if request.method != "POST":
        return render(request, "teams/balancer.html", {"form": BalancerForm()})
    count_against_limit(f"balancer:{request.META['REMOTE_ADDR']}", limits.BALANCER_RUNS)
    made = balance_roster(cleaned(bind(request, BalancerForm)))
    return render(request, "teams/balanced.html", describe(made))


def balance_roster(sent: dict[str, Any]) -> RosterTeams:
    file, pasted = sent["file"], sent["roster"].strip()
    if bool(file) == bool(pasted):
        raise Refusal(_("Either paste the players or choose a file."), "roster")
    roster = read_roster(file.read(), file.name) if file else read_roster(sent["roster"].encode())
    message = _(
        "This page takes up to %(limit)s players. The command `evenside balance` takes more."
    )
    check_at_most(len(roster.names), limits.BALANCER_PLAYERS, message)
    return make_teams(
        dict(zip(roster.names, roster.skills or (), strict=True)),
        team_size=sent["number"] if sent["counts"] == "players" else None,
        team_count=sent["number"],
        rules=Rules(
            read_groups(sent["together"].splitlines(), roster.names, "together"),
            read_groups(sent["apart"].splitlines(), roster.names, "apart"),
        ),
        tiers=TierSettings(SwapChoice(sent["tiers"])) if sent["tiers"] else None,
        seed=sent["seed"] or 0,
    )


def describe(made: RosterTeams) -> dict[str, Any]:
    teams, bars = [], []
    for index, (team, mean) in enumerate(zip(made.teams, made.means, strict=True)):
        figure, players = write_figure(mean), [(name, made.skills[name]) for name in team]
        teams.append({"colour": index % len(TEAM_COLOURS), "mean": figure, "players": players})
        label = _("Team %(number)s") % {"number": index + 1}
        bars.append(charts.Bar(label, mean, charts.team_colour(index), figure))
    return {
        "made": made,
        "teams": teams,
        "chart": charts.bar_chart(_("Mean skill of each team"), bars, charts.Axis(_("Mean skill"))),
        # In the link itself, because the server keeps nothing to download later.
        "csv": b64encode(write_csv(made.rows()).encode("utf-8-sig")).decode(),
    }
