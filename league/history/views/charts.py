"""The charts of the game and player pages. A hidden rating is in none of their parts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from league import charts
from league.charts.axes import Scale, Ticks
from league.core.formatting import when
from league.core.wording import list_names
from league.history.queries.career import Curve, FreshStart, Stop
from league.history.queries.seasons import fresh_start_marker
from league.history.queries.tables import GameStanding
from league.history.views.wording import result_word
from league.models import Game
from league.models.matches import UNDATED
from ratings.engine.divisions import shown


@dataclass(frozen=True)
class DivisionAxis(charts.Axis):
    """For a game that shows divisions only. The zones name them, so it needs no labels."""

    names: Sequence[str] = field(kw_only=True)

    def ticks(self, scale: Scale) -> Ticks:
        return []

    def read(self, value: float) -> str:
        return self.names[min(int(value), len(self.names) - 1)]


def division_spread(game: Game, lines: Sequence[GameStanding]) -> charts.Chart:
    counts = Counter(line.division for line in lines)
    names = game.local_division_names
    bars = [
        charts.Bar(name, counts[index], charts.division_colour(index, len(names)))
        for index, name in enumerate(names)
    ]
    axis = charts.Axis(_("Players"), whole=True)
    return charts.bar_chart(_("Players in each division"), bars[::-1], axis)


def history_chart(
    game: Game, curves: Sequence[Curve], by_date: bool, banded: bool = False
) -> charts.Chart | None:
    """One player's curve with its events and its peak, or several to compare. None if empty."""
    alone = len(curves) == 1
    series, markers = [], list[charts.Marker]()
    for index, curve in enumerate(curves):
        stops = [stop for stop in curve.stops if is_drawn(game, stop, by_date)]
        points = [point_at(game, stop, by_date, banded) for stop in stops]
        if alone:
            markers += event_markers(stops, points)
        for start in curve.fresh_starts if stops else ():
            at = start.at.timestamp() if by_date else start.number + 0.5
            if at > points[0].x:
                markers.append(fresh_start_marker(at, start.season))
                points += fresh_start_point(game, start, at, banded)
        if stops and stops[0].number == 1 and not by_date:
            points += starting_point(game, stops[0], banded)
        points.sort(key=lambda point: point.x)
        if points and not game.hide_ratings:
            points = sorted([*points, *point_between(curve, stops[0], points, by_date)])
            points += point_now(game, curve, points[-1], by_date, banded)
            points = with_peak_named(curve, points)
        colour = "accent" if alone else charts.team_colour(index)
        series.append(
            charts.Series(curve.player.name, points, colour, stepped=by_date or game.hide_ratings)
        )
    if not any(line.points for line in series):
        return None

    names = game.local_division_names
    x: charts.Axis = charts.Axis(_("Match"), whole=True)
    if by_date:
        x = charts.TimeAxis(_("Date"), zone=timezone.get_current_timezone())
    y = charts.Axis(_("Rating"), whole=True)
    zones = charts.division_zones(names, game.divisions.floors)
    if game.hide_ratings:
        y = DivisionAxis(_("Division"), -0.5, len(names) - 0.5, names=names)
        zones = charts.division_zones(names, [index - 0.5 for index in range(1, len(names))])
    title = f"{y.title}: {list_names(line.name for line in series)} · {game}"
    return charts.line_chart(title, series, x, y, zones=zones, markers=markers)


def is_drawn(game: Game, stop: Stop, by_date: bool) -> bool:
    if by_date and stop.played_at == UNDATED:
        return False
    return stop.division_after is not None or game.shows_rating(None)


def point_at(game: Game, stop: Stop, by_date: bool, banded: bool) -> charts.Point:
    x = stop.played_at.timestamp() if by_date else stop.number
    url = reverse("match", args=[stop.match_id])
    result, rating = result_word(stop.outcome), shown(stop.rating_after)
    if game.shows_rating(stop.division_before) and (change := rating - shown(stop.rating_before)):
        result += f" {change:+d}".replace("-", "−")
    number = _("Match %(number)s") % {"number": stop.number}
    context = " · ".join(filter(None, [number, stop.event, when(stop.played_at)]))
    if game.hide_ratings:
        label = f"{result}, {game.local_division_name(stop.division_after)} · {context}"
        return charts.Point(x, stop.division_after or 0, label=label, url=url)
    spread = shown(stop.uncertainty_after) if banded else 0
    return charts.Point(x, rating, spread, f"{result}, {figure(rating, spread)} · {context}", url)


def figure(rating: int, spread: int) -> str:
    return f"{rating} ± {spread}" if spread else str(rating)


def starting_point(game: Game, first: Stop, banded: bool) -> list[charts.Point]:
    """So that a single match already makes a line."""
    if not game.shows_rating(first.division_before):
        return []
    rating, spread = shown(first.rating_before), shown(first.uncertainty_before) if banded else 0
    label = _("Started at %(rating)s") % {"rating": figure(rating, spread)}
    return [charts.Point(0, rating, spread, label)]


def point_between(
    curve: Curve, first: Stop, points: Sequence[charts.Point], by_date: bool
) -> list[charts.Point]:
    """The best rating, where it was held between two matches of the stretch that is drawn."""
    peak = curve.peak
    if not (peak and peak.played_at) or any(point.y == shown(peak.rating) for point in points):
        return []
    if peak.played < first.number - 1 or (by_date and peak.played_at == UNDATED):
        return []
    x, best = peak.played_at.timestamp() - 1 if by_date else peak.played + 0.75, shown(peak.rating)
    nearest = min(points, key=lambda point: abs(point.x - x))
    return [charts.Point(x, best, nearest.spread, _("Best rating: %(rating)s") % {"rating": best})]


def point_now(
    game: Game, curve: Curve, last: charts.Point, by_date: bool, banded: bool
) -> list[charts.Point]:
    """Where the rating has moved since their last match, so that the line ends where they are."""
    now = curve.now
    if now is None or not game.shows_rating(now.division) or shown(now.rating) == last.y:
        return []
    rating, spread = shown(now.rating), shown(now.uncertainty) if banded else 0
    label = _("Now: %(rating)s") % {"rating": figure(rating, spread)}
    return [charts.Point(last.x + (1 if by_date else 0.5), rating, spread, label)]


def with_peak_named(curve: Curve, points: Sequence[charts.Point]) -> list[charts.Point]:
    best = shown(curve.peak.rating) if curve.peak else None
    top = next((point for point in points if point.y == best), None)
    return [point._replace(note=str(best)) if point is top else point for point in points]


def fresh_start_point(game: Game, start: FreshStart, x: float, banded: bool) -> list[charts.Point]:
    division = start.division_after
    if division is None and not game.shows_rating(None):
        return []
    label = fresh_start_in_words(game, start)
    if game.hide_ratings:
        return [charts.Point(x, division or 0, label=label)]
    spread = shown(start.uncertainty_after) if banded else 0
    return [charts.Point(x, shown(start.rating_after), spread, label)]


def fresh_start_in_words(game: Game, start: FreshStart) -> str:
    values = {"season": start.season, "day": date_format(start.season.first_day)}
    if game.shows_rating(start.division_before) and game.shows_rating(start.division_after):
        before, after = shown(start.rating_before), shown(start.rating_after)
        if before != after:
            moved = _(
                "The fresh start of %(season)s on %(day)s moved the rating"
                " from %(before)s to %(after)s."
            )
            return moved % (values | {"before": before, "after": after})
    return _("%(season)s began with a fresh start on %(day)s.") % values


def event_markers(stops: Sequence[Stop], points: Sequence[charts.Point]) -> list[charts.Marker]:
    starts: dict[str, float] = {}
    for stop, point in zip(stops, points, strict=True):
        if stop.event:
            starts.setdefault(stop.event, point.x)
    return [charts.Marker(x, name) for name, x in starts.items()]
