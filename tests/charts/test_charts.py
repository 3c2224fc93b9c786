import json
import math
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from django.template import Context, Engine
from hypothesis import given, settings
from hypothesis import strategies as st

from league import charts
from league.charts import Axis, Bar, Dot, Marker, Point, ScatterFrame, Series, TimeAxis

X, Y = Axis("Match", whole=True), Axis("Rating")
HOSTILE = "<script>\"&'"


def parse(chart):
    """Also shows that the markup is well formed."""
    return ElementTree.fromstring(str(chart))


def history(count):
    points = [
        Point(n, 1000 + 90 * math.sin(n / 7), 60, f"Match {n}", f"/matches/{n}/")
        for n in range(count)
    ]
    return charts.line_chart("History", [Series("Fox", points)], X, Y)


def test_a_template_prints_a_chart_as_markup():
    chart = history(2)
    page = Engine().from_string("{{ chart }}").render(Context({"chart": chart}, use_l10n=False))
    assert page == str(chart)


def test_users_text_stays_text():
    line = Series(HOSTILE, [Point(1, 2, 1, HOSTILE, HOSTILE)])
    zones = charts.division_zones([HOSTILE, HOSTILE], [2])
    for chart in (
        charts.line_chart(HOSTILE, [line, line], X, Y, zones=zones, markers=[Marker(1, HOSTILE)]),
        charts.line_chart(HOSTILE, [line], Axis(HOSTILE), Y, name_ends=True),
        charts.bar_chart(HOSTILE, [Bar(HOSTILE, 1, label=HOSTILE)], Axis(HOSTILE)),
    ):
        assert "<script" not in str(chart) + chart.svg_file()
        assert "style" not in str(chart)
        assert parse(chart).find(".//caption").text == HOSTILE


def test_a_single_point_stands_in_the_middle_with_its_band_and_link():
    figure = parse(history(1))
    link = figure.find(".//a")
    assert link.get("href") == "/matches/0/"
    assert (link[0].get("cx"), link[0].get("cy")) == ("50%", "50%")
    assert len(set(figure.find(".//polygon").get("points").split())) == 4


def test_a_long_history_is_thinned_but_keeps_its_ends_and_its_peak():
    values = [1000 + n % 7 for n in range(5000)]
    values[3333] = 1500
    line = Series("Fox", [Point(n, value, url=str(n)) for n, value in enumerate(values)])
    figure = parse(charts.line_chart("Fox", [line], X, Y))
    kept = [int(link.get("href")) for link in figure.iter("a")]
    assert {0, 3333, 4999} <= set(kept)
    assert len(kept) <= 240
    assert len(str(history(5000))) < 60_000


def test_a_stepped_line_holds_its_value_until_the_next_point():
    line = Series("Fox", [Point(0, 0), Point(1, 10)], stepped=True)
    figure = parse(charts.line_chart("Steps", [line], X, Axis("Rating", 0, 10)))
    assert figure.find(".//polyline").get("points") == "0,100 100,100 100,0"


def test_names_at_line_ends_do_not_overlap():
    lines = [Series(f"P{n}", [Point(0, 2000), Point(1, 1000 + n)]) for n in range(10)]
    figure = parse(charts.line_chart("Race", lines, X, Y, name_ends=True))
    rows = [float(text.get("y")[:-1]) for text in figure.findall(".//text[@x='103%']")]
    assert len(rows) == 10
    assert all(lower - upper >= 6.9 for upper, lower in pairwise(rows))
    assert 0 <= rows[0] < rows[-1] <= 100


def test_bars_grow_from_zero_in_both_directions():
    figure = parse(charts.bar_chart("Means", [Bar("A", 30), Bar("B", -10)], Y))
    spans = [(bar.get("x"), bar.get("width")) for bar in figure.iter("rect")]
    assert spans == [("25%", "75%"), ("0%", "25%")]


def test_a_slider_carries_every_frame_and_starts_at_the_last():
    frames = [
        ScatterFrame("Start", [Dot(0, 5), Dot(1, 5)]),
        ScatterFrame("End", [Dot(0, 0), Dot(1, 10)]),
    ]
    chart = charts.scatter_chart("Skill", frames, X, Y)
    slider = ElementTree.fromstring(chart.controls.replace("><span", "/><span")).find("input")
    assert slider.get("value") == "1"
    assert [dot[1] for dot in json.loads(slider.get("data-frames"))[0]["dots"]] == [50, 50]
    assert ElementTree.fromstring(chart.svg_file()).tag == "{http://www.w3.org/2000/svg}svg"


def test_charts_without_data_still_draw():
    assert parse(charts.line_chart("Empty", [Series("Fox", [])], X, Y)).find(".//circle") is None
    assert parse(charts.bar_chart("Empty", [], Y)).find(".//rect") is None


@settings(derandomize=True)
@given(st.lists(st.floats(-1e9, 1e9), min_size=1, max_size=4))
def test_an_axis_has_a_few_labels(values):
    labels = [label for _, label in Y.ticks(Y.fit(values, 0.08))]
    assert 2 <= len(labels) <= 7


@pytest.mark.parametrize(
    ("span", "labels"),
    [
        (timedelta(hours=5), ["21:00", "22:00", "23:00", "5 Mar", "01:00"]),
        (timedelta(days=4), ["5 Mar", "6 Mar", "7 Mar", "8 Mar"]),
        (timedelta(days=300), ["May ’25", "Jul ’25", "Sep ’25", "Nov ’25"]),
        (timedelta(days=1500), ["2026", "2027", "2028", "2029"]),
    ],
)
def test_a_time_axis_labels_round_moments(span, labels):
    start = datetime(2025, 3, 4, 20, 15, tzinfo=UTC)
    axis = TimeAxis("Date", zone=UTC)
    scale = axis.fit([start.timestamp(), (start + span).timestamp()])
    assert [label for _, label in axis.ticks(scale)] == labels


def test_divisions_run_from_bronze_to_master_however_many():
    assert [charts.division_colour(n, 3)[-1] for n in range(3)] == ["0", "2", "4"]
