"""A finished drawing, as a figure for a page or as a file of its own."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from league.charts.colours import FILE_DIVISIONS
from league.charts.markup import Markup, tag
from league.core.translation import gettext as _

FILE_STYLE = """
text { fill: #333a45; font: 14px system-ui, sans-serif }
.chart-title { font-size: 18px; font-weight: 600 }
.chart-grid { stroke: #dde1e7 }
.chart-zone { fill: currentColor; opacity: .16 }
.chart-dot, .chart-edge { fill: currentColor }
""" + "".join(f".ink-division-{n} {{ color: {ink} }}\n" for n, ink in enumerate(FILE_DIVISIONS))


class DataTable(NamedTuple):
    """The chart's numbers, for screen readers."""

    head: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Chart:
    title: str
    kind: str  # chooses the margins in charts.css
    drawing: Markup
    table: DataTable
    keys: Sequence[Markup] = ()  # the entries of the legend
    hint: str = ""  # stands where a touched point's label will; empty if there are none
    controls: str = ""
    height: str = "17em"

    def __str__(self) -> Markup:
        plot = tag("svg", self.drawing, class_="chart-plot", height=self.height, aria_hidden="true")
        if self.hint:
            label = _("%(title)s. The arrow keys move between points.") % {"title": self.title}
            frame = tag(
                "div", plot, class_="chart-frame", tabindex=0, role="group", aria_label=label
            )
            readout = tag("p", self.hint, class_="chart-readout", aria_live="polite")
        else:
            frame, readout = tag("div", plot, class_="chart-frame"), Markup()
        legend = tag("ul", *self.keys, class_="chart-legend", aria_hidden="true")
        parts = (frame, legend if self.keys else "", readout, self.controls, self._table())
        return tag("figure", *parts, class_=f"chart chart-{self.kind}", aria_label=self.title)

    def _table(self) -> Markup:
        head = tag("tr", *(tag("th", name, scope="col") for name in self.table.head))
        rows = (tag("tr", *(tag("td", cell) for cell in row)) for row in self.table.rows)
        table = tag("table", tag("caption", self.title), tag("thead", head), tag("tbody", *rows))
        return tag("div", table, class_="chart-table")

    def svg_file(self) -> str:
        """Styled for a scatter plot in the divisions' colours, and with no legend."""
        return tag(
            "svg",
            tag("title", self.title),
            tag("style", FILE_STYLE),
            tag("rect", width="100%", height="100%", fill="white"),
            tag("text", self.title, x=24, y=32, class_="chart-title"),
            tag("svg", self.drawing, x=100, y=80, width=660, height=400, overflow="visible"),
            xmlns="http://www.w3.org/2000/svg",
            viewBox="0 0 960 540",
            font_size=14,
        )
