"""The rating race: how the leaders of one game moved, match by match."""

from bisect import bisect_left

from django.utils import timezone
from django.utils.translation import gettext as _

from league import charts
from league.dashboard.queries.summary import GameSummary
from league.dashboard.queries.tally import FEWEST_TO_CHART
from league.history.queries.seasons import fresh_start_marker, fresh_starts
from league.models import Match

RACERS = 8  # one for each colour


def race_chart(board: GameSummary) -> charts.Chart | None:
    """Over the latest matches, for the top of the standings. None with too little to show."""
    game = board.game
    racers = [row.player for row in board.standings if row.rating is not None][:RACERS]
    points: dict[int, list[charts.Point]] = {player.pk: [] for player in racers}
    first = board.tally.matches - len(board.latest) + 1
    for number, match in enumerate(board.latest, first):
        for line in match:
            if line.player not in points or not game.shows_rating(line.division_after):
                continue
            path = points[line.player]
            if not path and game.shows_rating(line.division_before):
                path.append(charts.Point(number - 1, line.rating_before))
            path.append(charts.Point(number, line.rating_after, url=f"/matches/{line.match}/"))
    if (
        len({point.url for path in points.values() for point in path if point.url})
        < FEWEST_TO_CHART
    ):
        return None
    # By id and not by place, so that overtaking does not swap two players' colours.
    series = [
        charts.Series(player.name, points[player.pk], charts.team_colour(index))
        for index, player in enumerate(sorted(racers, key=lambda player: player.pk))
    ]
    match_axis, rating_axis = charts.Axis(_("Match"), whole=True), charts.Axis(_("Rating"))
    return charts.line_chart(
        _("Rating race in %(game)s") % {"game": game},
        series,
        match_axis,
        rating_axis,
        markers=fresh_start_markers(board, first),
        name_ends=True,
    )


def fresh_start_markers(board: GameSummary, first: int) -> list[charts.Marker]:
    starts = fresh_starts(timezone.get_current_timezone())
    raced = Match.objects.filter(pk__in=[match[0].match for match in board.latest])
    times = list(raced.values_list("played_at", flat=True)) if starts else []
    return [
        fresh_start_marker(first + before - 0.5, season)
        for at, season in starts
        if 0 < (before := bisect_left(times, at)) < len(times)
    ]
