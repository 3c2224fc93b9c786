"""What stands behind the data: grid, labels, coloured zones and markers.

Places are percentages of the plot and text is sized by the page. So one drawing fills a phone or
a TV, and its text neither shrinks nor stretches.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from league.charts.axes import Axis, Scale
from league.charts.colours import division_colour
from league.charts.markup import Markup, join, percent, shorten, tag

LINE_OF_TEXT = 7.0  # as a percentage of the plot's usual height
MARKER_GAP = 8.0  # as a percentage of its width: a line of upright text on a phone
MARKER_LENGTH, MAJOR_MARKER_LENGTH = 18, 30
ZONE_LENGTH = 8
ZONE_TEXT_SIZE = 0.85  # in em, as charts.css has it
CROWDED_TICKS = 4  # past this, a narrow chart hides every other label


class Zone(NamedTuple):
    """A coloured range of the y axis."""

    name: str
    low: float
    high: float
    colour: str


class Marker(NamedTuple):
    """A named place on the x axis, such as an event."""

    x: float
    name: str
    major: bool = False  # stands out, and gives way to no lesser one


def division_zones(names: Sequence[str], floors: Sequence[float]) -> list[Zone]:
    edges = [-math.inf, *floors, math.inf]
    return [
        Zone(name, edges[index], edges[index + 1], division_colour(index, len(names)))
        for index, name in enumerate(names)
    ]


def draw_x_axis(axis: Axis, scale: Scale) -> Markup:
    ticks = axis.ticks(scale)
    zero = next((index for index, (value, _) in enumerate(ticks) if value == 0), 0)
    parts = []
    for index, (value, label) in enumerate(ticks, -zero):
        x = percent(scale.place(value))
        spare = "chart-spare" if index % 2 and len(ticks) > CROWDED_TICKS else None
        parts.append(tag("line", x1=x, x2=x, y1=0, y2="100%", class_="chart-grid"))
        parts.append(tag("text", label, x=x, y="100%", dy="1.3em", class_=spare))
    title = tag("text", axis.title, x="50%", y="100%", dy="2.7em")
    return tag("g", *parts, title, text_anchor="middle")


@dataclass(frozen=True)
class Plane:
    x: Scale
    y: Scale

    def place(self, x: float, y: float) -> tuple[float, float]:
        return round(self.x.place(x), 2), round(100 - self.y.place(y), 2)

    def draw_axes(self, x_axis: Axis, y_axis: Axis) -> Markup:
        parts = [draw_x_axis(x_axis, self.x), tag("text", y_axis.title, dx="-3em", dy="-0.9em")]
        for value, label in y_axis.ticks(self.y):
            y = percent(100 - self.y.place(value))
            parts.append(tag("line", x1=0, x2="100%", y1=y, y2=y, class_="chart-grid"))
            parts.append(tag("text", label, y=y, dx="-0.5em", dy="0.35em", text_anchor="end"))
        return join(*parts)

    def draw_zones(self, zones: Sequence[Zone], named: bool = True) -> Markup:
        """Names stand to the right of the plot, where no line or marker crosses them."""
        parts = []
        for zone in zones:
            top = 100 - self.y.place(zone.high)
            height = self.y.place(zone.high) - self.y.place(zone.low)
            if height > 0:
                size = {"y": percent(top), "width": "100%", "height": percent(height)}
                parts.append(tag("rect", class_=f"chart-zone ink-{zone.colour}", **size))
                if named:
                    edge = size | {"x": "100%", "width": "0.25em"}
                    parts.append(tag("rect", class_=f"chart-edge ink-{zone.colour}", **edge))
            if named and height >= LINE_OF_TEXT * ZONE_TEXT_SIZE:
                place = {"x": "100%", "y": percent(top + height / 2), "dx": "0.7em", "dy": "0.35em"}
                name = shorten(zone.name, ZONE_LENGTH)
                parts.append(
                    tag("text", name, class_=f"chart-zone-name ink-{zone.colour}", **place)
                )
        return join(*parts)

    def draw_markers(self, markers: Sequence[Marker]) -> Markup:
        """Where markers crowd each other, the later ones are kept."""
        parts, taken = [], list[float]()
        for marker in sorted(markers, key=lambda each: (each.major, each.x), reverse=True):
            x = self.x.place(marker.x)
            if any(abs(other - x) < MARKER_GAP for other in taken):
                continue
            taken.append(x)
            name = shorten(marker.name, MAJOR_MARKER_LENGTH if marker.major else MARKER_LENGTH)
            beside = "1.1em" if x < 100 - MARKER_GAP / 2 else "-0.4em"
            upright = tag("text", name, dx="0.4em", dy=beside, transform="rotate(-90)")
            at = percent(x)
            line = tag("line", x1=at, x2=at, y1=0, y2="100%", class_="chart-marker")
            label = tag("svg", upright, x=at, y="100%", overflow="visible")
            parts.append(tag("g", line, label, class_="chart-major" if marker.major else None))
        return join(*parts)
