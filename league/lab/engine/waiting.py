"""What a queue's players pay in waiting for matches of near ratings."""

from league import charts
from league.charts import Axis, Chart, Marker, Point, Series
from league.core.translation import gettext as _
from league.core.wording import number_text
from league.lab.engine.setup import Report
from league.queues.engine.matching import UNLIMITED_AFTER
from league.queues.engine.simulation import Figures, QueueScenario, measure, simulate

MATCHES = 500
SPEEDS = (4, 2, 1, 0.5, 0.25)


def waiting_against_spread(scenario: QueueScenario) -> Report:
    first_come = measure(simulate(scenario, None, MATCHES))
    by_minutes = {
        UNLIMITED_AFTER / 60 / speed: measure(simulate(scenario, speed, MATCHES))
        for speed in SPEEDS
    }
    by_skill = by_minutes[UNLIMITED_AFTER / 60]
    finding = _(
        "Matched by skill, a match's best and worst player are %(spread)s points apart on average, "
        "against %(plain_spread)s in order of joining. The average wait is then %(wait)s minutes, "
        "against %(plain_wait)s."
    ) % {
        "spread": f"{by_skill.spread:.0f}",
        "plain_spread": f"{first_come.spread:.0f}",
        "wait": number_text(by_skill.mean_wait, ".1f"),
        "plain_wait": number_text(first_come.mean_wait, ".1f"),
    }
    names = (
        _("Median wait, in minutes"),
        _("95 in 100 wait at most"),
        _("Longest wait"),
        _("Average wait of the weakest tenth"),
        _("Average wait of the strongest tenth"),
        _("Points from best to worst"),
        _("The favourite's chance"),
    )
    rows = zip(names, _column(first_come), _column(by_skill), strict=True)
    return Report(
        [finding],
        [_draw_spread(first_come, by_minutes), _draw_waits(by_minutes)],
        [(_("Measure"), _("In order"), _("By skill")), *rows],
    )


def _column(run: Figures) -> list[str]:
    waits = run.median_wait, run.long_wait, run.longest_wait, run.weakest_wait, run.strongest_wait
    return [
        *(number_text(wait, ".1f") for wait in waits),
        f"{run.spread:.0f}",
        f"{run.favourite:.0%}",
    ]


def _draw_spread(first_come: Figures, by_minutes: dict[float, Figures]) -> Chart:
    label = _("No limit after %(minutes)s min: %(spread)s points, %(wait)s min of waiting")
    points = sorted(
        Point(
            run.mean_wait,
            run.spread,
            label=label
            % {
                "minutes": number_text(minutes, "g"),
                "spread": f"{run.spread:.0f}",
                "wait": number_text(run.mean_wait, ".1f"),
            },
        )
        for minutes, run in by_minutes.items()
    )
    return charts.line_chart(
        _("Closer matches take longer"),
        [
            Series(_("By skill"), points, charts.team_colour(0)),
            Series(
                _("In order"),
                [Point(first_come.mean_wait, first_come.spread)],
                charts.team_colour(1),
            ),
        ],
        Axis(_("Average wait, in minutes"), 0),
        Axis(_("Points from best to worst"), 0),
        markers=[Marker(by_minutes[UNLIMITED_AFTER / 60].mean_wait, _("Usual widening"))],
    )


def _draw_waits(by_minutes: dict[float, Figures]) -> Chart:
    runs = by_minutes.items()
    lines = {
        _("Median"): [Point(minutes, run.median_wait) for minutes, run in runs],
        _("95 in 100 wait at most"): [Point(minutes, run.long_wait) for minutes, run in runs],
        _("Longest wait"): [Point(minutes, run.longest_wait) for minutes, run in runs],
    }
    return charts.line_chart(
        _("Waits if the range widened faster or slower"),
        [
            Series(name, points, charts.team_colour(index))
            for index, (name, points) in enumerate(lines.items())
        ],
        Axis(_("Minutes until the range has no limit"), 0),
        Axis(_("Minutes of waiting"), 0),
    )
