"""Line charts: a history, curves compared, a race, a calibration plot."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median
from typing import NamedTuple

import numpy as np
from scipy.optimize import isotonic_regression

from league.charts.axes import Axis
from league.charts.chart import Chart, DataTable
from league.charts.markup import Markup, join, percent, shorten, squeezed, tag
from league.charts.plane import LINE_OF_TEXT, Marker, Plane, Zone
from league.core.translation import gettext as _

MAX_POINTS = 240  # per line: about one for each pixel of a phone's plot
MAX_DOTS = 40  # past this, only the touched point and the last one show
TABLE_ROWS = 120  # shared by a chart's lines
NAME_LENGTH, NAME_ROOM = 12, 7.4  # in letters, and in em as in charts.css
MAX_NAMES = 14  # of more lines than this, the highest and the lowest are named
# Lines differ by more than their colour.
DASHES = (None, "7 5", "1 5", "10 5 1 5")


class Point(NamedTuple):
    x: float
    y: float
    spread: float = 0  # the band reaches this far above and below
    label: str = ""  # shown when the point is touched; by default, its values
    url: str = ""


@dataclass(frozen=True)
class Series:
    name: str
    points: Sequence[Point]  # in order of x
    colour: str = "accent"
    guide: bool = False  # a dashed line to compare with, with no points to touch
    stepped: bool = False  # each value holds until the next point, as a rating does over time


def line_chart(
    title: str,
    series: Sequence[Series],
    x: Axis,
    y: Axis,
    *,
    zones: Sequence[Zone] = (),
    markers: Sequence[Marker] = (),
    name_ends: bool = False,
) -> Chart:
    """With `name_ends`, names stand at the ends of their lines, in place of a legend."""
    lines = [replace(line, points=_thin(line.points, MAX_POINTS)) for line in series if line.points]
    points = [point for line in lines for point in line.points]
    plane = Plane(x.fit(point.x for point in points), y.fit(_heights(lines), padding=0.08))
    dashes = [
        DASHES[1] if line.guide else None if name_ends else DASHES[index % len(DASHES)]
        for index, line in enumerate(lines)
    ]
    stretched = tag(
        "svg",
        *(_draw_band(plane, line) for line in lines),
        *(_draw_line(plane, line, dash) for line, dash in zip(lines, dashes, strict=True)),
        viewBox="0 0 100 100",
        preserveAspectRatio="none",
        overflow="visible",
    )
    drawing = join(
        plane.draw_zones(zones, named=not name_ends),
        plane.draw_axes(x, y),
        plane.draw_markers(markers),
        stretched,
        _draw_names(plane, lines) if name_ends else "",
        *(_draw_points(plane, line, x, y, len(lines) > 1) for line in lines if not line.guide),
    )
    keys = [_key(line, dash) for line, dash in zip(lines, dashes, strict=True)]
    return Chart(
        title,
        kind="race" if name_ends else "lines",
        drawing=drawing,
        table=_table(lines, x, y),
        keys=keys if len(lines) > 1 and not name_ends else (),
        hint=_("Touch the chart to read a point.") if points else "",
    )


def calibration_chart(title: str, series: Sequence[Series]) -> Chart:
    """Each point's x is a chance given to favourites, and its y is how often they won."""
    perfect = Series(_("Perfect"), [Point(0.5, 0.5), Point(1, 1)], "muted", guide=True)
    forecast = Axis(_("Chance given to the favourite"), 0.5, 1, share=True)
    outcome = Axis(_("Favourite won"), 0, 1, share=True)
    return line_chart(title, [*series, perfect], forecast, outcome)


def _thin(points: Sequence[Point], most: int) -> Sequence[Point]:
    """The points that keep a line's shape: both ends, and the high and low of each stretch."""
    if len(points) <= most:
        return points
    stretches = max(most // 2 - 1, 1)
    kept = {0, len(points) - 1}
    for start, end in pairwise(len(points) * index // stretches for index in range(stretches + 1)):
        kept.add(min(range(start, end), key=lambda index: points[index].y))
        kept.add(max(range(start, end), key=lambda index: points[index].y))
    return [points[index] for index in sorted(kept)]


def _heights(lines: Sequence[Series]) -> list[float]:
    """A newcomer's very wide band would flatten the line, so only a usual one sets the range."""
    heights = []
    for line in lines:
        usual = median(point.spread for point in line.points)
        for point in line.points:
            heights += [point.y - min(point.spread, usual), point.y + min(point.spread, usual)]
    return heights


def _path(places: Sequence[tuple[float, float]]) -> str:
    return " ".join(f"{x:g},{y:g}" for x, y in places)


def _course(line: Series) -> Sequence[Point]:
    """The corners that a line and its band pass through."""
    if not line.stepped:
        return line.points
    corners = [line.points[0]]
    for before, point in pairwise(line.points):
        corners += [before._replace(x=point.x), point]
    return corners


def _draw_band(plane: Plane, line: Series) -> Markup:
    if not any(point.spread for point in line.points):
        return Markup()
    upper = [plane.place(point.x, point.y + point.spread) for point in _course(line)]
    lower = [plane.place(point.x, point.y - point.spread) for point in reversed(_course(line))]
    if len(upper) == 1:  # A band needs some width to be seen.
        (x, top), (_, bottom) = upper[0], lower[0]
        upper, lower = [(x - 3, top), (x + 3, top)], [(x + 3, bottom), (x - 3, bottom)]
    return tag("polygon", points=_path(upper + lower), class_=f"chart-band ink-{line.colour}")


def _draw_line(plane: Plane, line: Series, dash: str | None) -> Markup:
    path = _path([plane.place(point.x, point.y) for point in _course(line)])
    thin = " chart-thin" if line.guide or len(line.points) > MAX_POINTS / 2 else ""
    style = f"chart-line ink-{line.colour}{thin}"
    return tag("polyline", points=path, stroke_dasharray=dash, class_=style)


def _draw_points(plane: Plane, line: Series, x: Axis, y: Axis, named: bool) -> Markup:
    dots = []
    for point in line.points:
        left, top = plane.place(point.x, point.y)
        quiet = len(line.points) > MAX_DOTS / (3 if named else 1) and point is not line.points[-1]
        label = point.label or f"{y.title}: {y.read(point.y)} · {x.title}: {x.read(point.x)}"
        dot = tag(
            "circle",
            cx=percent(left),
            cy=percent(top),
            r="0.27em",
            class_="chart-dot chart-quiet" if quiet else "chart-dot",
            data_label=f"{line.name} · {label}" if named else label,
        )
        dots.append(tag("a", dot, href=point.url, tabindex=-1) if point.url else dot)
    return tag("g", *dots, class_=f"ink-{line.colour}")


def _draw_names(plane: Plane, lines: Sequence[Series]) -> Markup:
    ends = [(plane.place(line.points[-1].x, line.points[-1].y), line) for line in lines]
    ends.sort(key=lambda end: end[0][1])
    if len(ends) > MAX_NAMES:
        ends = ends[: MAX_NAMES // 2] + ends[-MAX_NAMES // 2 :]
    parts = []
    for ((left, top), line), row in zip(
        ends, _spread([end[1] for end, _line in ends]), strict=True
    ):
        start = {"x1": percent(left), "y1": percent(top)}
        leader = tag("line", x2="103%", y2=percent(row), class_="chart-leader", **start)
        name = shorten(line.name, NAME_LENGTH)
        place = {"x": "103%", "y": percent(row), "dx": "0.2em", "dy": "0.35em"}
        text = tag("text", name, **place, **squeezed(name, NAME_ROOM))
        parts.append(tag("g", leader, text, class_=f"chart-name ink-{line.colour}"))
    return join(*parts)


def _spread(tops: Sequence[float]) -> list[float]:
    """Moves sorted labels as little as gives each a line to itself.

    Take away the room that the labels above need, and what is left only has to rise.
    """
    if not tops:
        return []
    above = np.arange(len(tops)) * min(LINE_OF_TEXT, 100 / len(tops))
    rising = isotonic_regression(tops - above).x.clip(0, 100 - above[-1])
    return list((rising + above).tolist())


def _key(line: Series, dash: str | None) -> Markup:
    style = f"chart-line ink-{line.colour}"
    sample = tag("line", x2="100%", y1="50%", y2="50%", stroke_dasharray=dash, class_=style)
    return tag("li", tag("svg", sample, width="2em", height="1em"), line.name)


def _table(lines: Sequence[Series], x: Axis, y: Axis) -> DataTable:
    rows = [
        (
            line.name,
            x.read(point.x),
            y.read(point.y) + (f" ± {y.read(point.spread)}" if point.spread else ""),
        )
        for line in lines
        for point in _thin(line.points, TABLE_ROWS // len(lines))
    ]
    return DataTable((_("Line"), x.title, y.title), rows)
