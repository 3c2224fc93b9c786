"""The formats by name, and what holds for a plan as a whole. A new format is a line here."""

from league.core.refusal import Refusal, check_at_most
from league.core.translation import gettext as _
from league.tournaments.engine.double import DoubleElimination
from league.tournaments.engine.heats import Heats
from league.tournaments.engine.knockout import Knockout
from league.tournaments.engine.plan import (
    MAX_MATCHES,
    MAX_STATIONS,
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
    if "finals" in first.options and plan.qualifiers:
        return [first, FORMATS[plan.finals](plan)]
    return [first, *first.later_stages()]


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


def check_plan(plan: Plan, team_count: int) -> Size:
    """Gives its size if nobody withdraws, unless it cannot be played."""
    if team_count < 2:
        raise Refusal(_("A tournament needs at least two teams."), "team_size")
    message = _("This format takes at most %(limit)s teams.")
    check_at_most(team_count, FORMATS[plan.format].max_teams, message, "team_size")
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
    stages = stages_of(plan)
    return stages[0].frame_rules([rule for stage in stages for rule in stage.rules()])
