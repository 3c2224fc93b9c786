"""Charts as SVG. Pure: nothing here imports Django.

Each function returns a `Chart`. Print it in a template with `{{ chart }}`.
Every text is escaped here, so pass users' text as it is.

    line_chart(
        "Fox's rating",
        [Series("Fox", [Point(1, 1020, spread=240, label="Won, +20", url="/matches/7/")])],
        Axis("Match", whole=True),
        Axis("Rating"),
        zones=division_zones(divisions.names, divisions.floors),
    )
"""

from league.charts.axes import Axis, TimeAxis
from league.charts.bars import Bar, bar_chart
from league.charts.chart import Chart
from league.charts.colours import division_colour, team_colour
from league.charts.lines import Point, Series, calibration_chart, line_chart
from league.charts.plane import Marker, Zone, division_zones
from league.charts.scatter import Dot, ScatterFrame, scatter_chart

__all__ = [
    "Axis",
    "Bar",
    "Chart",
    "Dot",
    "Marker",
    "Point",
    "ScatterFrame",
    "Series",
    "TimeAxis",
    "Zone",
    "bar_chart",
    "calibration_chart",
    "division_colour",
    "division_zones",
    "line_chart",
    "scatter_chart",
    "team_colour",
]
