"""A real history, gone over again and again: `elo`'s passes and `fit`'s steps."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from league import charts
from league.charts import Axis, Chart, Point, Series
from league.core.translation import gettext as _
from league.core.wording import number_text
from league.lab.engine.setup import Report, Setup, checkpoints
from ratings.engine.elo import EloSettings
from ratings.engine.fit import FitSettings
from ratings.engine.protocol import Result
from ratings.engine.settings import parse_settings
from ratings.engine.traces import Frame, trace_fit, trace_passes

MAX_LINES = 40  # of the players with the most matches
DRAWN_FRAMES = 16


def settling(setup: Setup, history: Sequence[Result], names: Mapping[int, str]) -> Report:
    """Only the players in `names` are drawn."""
    by_pass, by_step = Axis(_("Pass"), whole=True), Axis(_("Step"), whole=True)
    elo = parse_settings(EloSettings, setup.settings.get("elo", {}))
    soft = parse_settings(FitSettings, setup.settings.get("fit", {}))
    hard = replace(soft, even_target=1, clear_target=1, one_sided_target=1, pull=0)
    passes = trace_passes(history, elo)
    soft_steps = trace_fit(history, soft)
    hard_steps = trace_fit([replace(result, win_probability=None) for result in history], hard)

    seats = Counter(player for result in history for team in result.teams for player in team)
    drawn = [player for player, _ in seats.most_common() if player in names][:MAX_LINES]

    def draw_ratings(title: str, frames: Sequence[Frame], x: Axis) -> Chart:
        steps = checkpoints(len(frames) - 1, DRAWN_FRAMES)
        lines = [
            Series(
                names[player],
                [Point(step, frames[step].ratings[player]) for step in steps],
                charts.team_colour(index),
            )
            for index, player in enumerate(drawn)
        ]
        return charts.line_chart(title, lines, x, Axis(_("Rating")), name_ends=True)

    findings = [
        _("Matches: the latest %(matches)s. Players drawn: %(drawn)s of %(players)s.")
        % {"matches": len(history), "drawn": len(drawn), "players": len(seats)}
    ]
    if drawn:
        soft_gap, hard_gap = (
            max(ends) - min(ends)
            for ends in (
                [frames[-1].ratings[p] for p in drawn] for frames in (soft_steps, hard_steps)
            )
        )
        findings.append(
            _(
                "From the best to the worst is %(soft_gap)s points with soft "
                "targets, and %(hard_gap)s with hard ones."
            )
            % {"soft_gap": number_text(soft_gap, ",.0f"), "hard_gap": number_text(hard_gap, ",.0f")}
        )
    losses = [_loss(_("Soft"), soft_steps, "team-0"), _loss(_("Hard"), hard_steps, "team-1")]
    return Report(
        findings,
        [
            draw_ratings(_("Best fit with soft targets"), soft_steps, by_step),
            draw_ratings(_("Best fit with hard targets"), hard_steps, by_step),
            charts.line_chart(_("Best fit: loss"), losses, by_step, Axis(_("Loss"), 0)),
            draw_ratings(_("Elo, pass after pass"), passes, by_pass),
            charts.line_chart(
                _("Elo: loss"), [_loss("Elo", passes, "accent")], by_pass, Axis(_("Loss"), 0)
            ),
        ],
    )


def _loss(name: str, frames: Sequence[Frame], colour: str) -> Series:
    steps = checkpoints(len(frames) - 1)
    return Series(name, [Point(step, frames[step].loss) for step in steps], colour)
