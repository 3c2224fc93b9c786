"""The formats by name, and what holds for a plan as a whole. A new format is a line here."""

from league.core.refusal import Refusal, check_at_most
from league.core.translation import gettext as _
from league.core.translation import ngettext
from league.tournaments.engine.double import DoubleElimination
from league.tournaments.engine.heats import Heats, HeatsFinal
from league.tournaments.engine.knockout import Knockout
from league.tournaments.engine.plan import (
    MAX_MATCHES,
    MAX_STATIONS,
    MAX_TEAMS,
    SERIES_LENGTHS,
    Format,
    Plan,
    Size,
)
from league.tournaments.engine.reshuffle import Reshuffle
from league.tournaments.engine.round_robin import RoundRobin
from league.tournaments.engine.stage import Stage
from league.tournaments.engine.swiss import Swiss
from league.tournaments.engine.tables import CHOSEN_TIE_BREAKS

FORMATS: dict[str, type[Stage]] = {
    Format.ROUND_ROBIN: RoundRobin,
    Format.SWISS: Swiss,
    Format.KNOCKOUT: Knockout,
    Format.DOUBLE_ELIMINATION: DoubleElimination,
    Format.RESHUFFLE: Reshuffle,
    Format.HEATS: Heats,
}
COMMON_OPTIONS = ("format", "best_of", "stations")
MAX_POINTS = 100


def stages_of(plan: Plan) -> list[Stage]:
    first = FORMATS[plan.format](plan)
    if plan.format == Format.HEATS:
        return [first, HeatsFinal(plan)]
    if "finals" in first.options and plan.qualifiers:
        return [first, FORMATS[plan.finals](plan)]
    return [first]


def count_entrants(plan: Plan, team_count: int) -> list[tuple[Stage, int]]:
    """Each stage that is played, with its number of teams if nobody withdraws."""
    counted = []
    for stage in stages_of(plan):
        if team_count:
            counted.append((stage, team_count))
        team_count = stage.count_going_on(team_count)
    return counted


def trim_plan(plan: Plan) -> Plan:
    """Without the options that its stages have no use for."""
    used = {*COMMON_OPTIONS, *(name for stage in stages_of(plan) for name in stage.options)}
    return Plan.of({name: getattr(plan, name) for name in used})


def check_team_count(count: int) -> None:
    message = _("A tournament can have at most %(limit)s teams.")
    check_at_most(count, MAX_TEAMS, message, "team_size")


def check_plan(plan: Plan, team_count: int) -> Size:
    """Gives its size if nobody withdraws, unless it cannot be played."""
    if team_count < 2:
        raise Refusal(_("A tournament needs at least two teams."), "team_size")
    check_team_count(team_count)
    if not {plan.best_of, plan.late_best_of or plan.best_of} <= {*SERIES_LENGTHS}:
        raise Refusal(_("A match is best of one, three or five."), "best_of")
    if not 1 <= plan.stations <= MAX_STATIONS:
        raise Refusal(_("Give from 1 to %(limit)s stations.") % {"limit": MAX_STATIONS}, "stations")
    if not 0 <= plan.draw_points < plan.win_points <= MAX_POINTS:
        raise Refusal(
            _("A win must give more points than a draw, and at most %(limit)s.")
            % {"limit": MAX_POINTS},
            "win_points",
        )
    if len(set(plan.tie_breaks).intersection(CHOSEN_TIE_BREAKS)) < len(plan.tie_breaks):
        raise Refusal(_("Choose each tie-break at most once."), "tie_breaks")
    stages = count_entrants(plan, team_count)
    for stage, count in stages:
        stage.check(count)
    size = Size(*map(sum, zip(*(stage.size(count) for stage, count in stages), strict=True)))
    message = _("A tournament can have at most %(limit)s matches.")
    check_at_most(size.matches, MAX_MATCHES, message, "format")
    return size


def state_rules(plan: Plan) -> list[str]:
    """How the tournament is decided, in sentences for its page."""
    rules = [rule for stage in stages_of(plan) for rule in stage.rules()]
    length = plan.best_of
    if plan.format == Format.HEATS:
        races = ngettext("Each heat is %(count)s race.", "Each heat is %(count)s races.", length)
        return [races % {"count": length}, *rules]
    if length > 1:
        rules.insert(0, _("Each match is best of %(length)s.") % {"length": length})
    rules.append(
        _("If a team does not play or withdraws, the other team wins, and no rating moves.")
    )
    return rules
