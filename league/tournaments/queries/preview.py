"""What an organiser weighs up before the start: how even the teams are, and how long it takes."""

from dataclasses import dataclass, replace
from statistics import fmean

from django.utils.translation import gettext as _
from scipy.special import expit

from league.core.refusal import Refusal
from league.matches.queries.lobby import rules_by_id
from league.tournaments.engine.formats import FORMATS, check_plan, trim_plan
from league.tournaments.engine.plan import Format, Plan, Size
from league.tournaments.queries.board import TournamentBoard
from league.tournaments.queries.cards import Competitor
from league.tournaments.queries.state import State, shown_strengths


@dataclass(frozen=True)
class FormatOption:
    format: Format
    pitch: str
    size: Size | None
    obstacle: str = ""


def rate_teams(board: TournamentBoard) -> list[tuple[Competitor, float]]:
    """Each team with its chance against an average one."""
    strengths = shown_strengths(board.state)
    average = fmean(strengths.values() or [0])
    return [(team, float(expit(strengths[team.id] - average))) for team in board.teams]


def list_rules(board: TournamentBoard) -> list[tuple[int, str, bool]]:
    """The event's together and apart rules that bear on these players: id, wording, is broken."""
    players, teams = set(board.state.players.values()), [team.players for team in board.teams]
    saved = {pk: rule.among(players) for pk, rule in rules_by_id(board.tournament.event).items()}
    return [
        (pk, rule.describe()[0], bool(rule.broken_by(teams)))
        for pk, rule in saved.items()
        if rule.together or rule.apart
    ]


def check_plan_for(plan: Plan, state: State) -> Size:
    stage, team_size = FORMATS[plan.format](plan), state.tournament.team_size
    team_count = stage.count_teams(len(state.teams), len(state.available), team_size)
    size = check_plan(plan, team_count)
    state.tournament.game.check_teams([range(team_size)] * stage.count_sides(team_count))
    return size


def compare_formats(plan: Plan, state: State) -> list[FormatOption]:
    options = []
    for name, stage in FORMATS.items():
        trial = trim_plan(replace(plan, format=Format(name)))
        if trial.format == Format.HEATS and not state.tournament.game.is_race:
            continue
        try:
            options.append(FormatOption(trial.format, _(stage.pitch), check_plan_for(trial, state)))
        except Refusal as refusal:
            options.append(FormatOption(trial.format, _(stage.pitch), None, str(refusal)))
    return options
