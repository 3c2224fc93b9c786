from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.utils.translation import gettext as _

from league.core.access import Role, allow
from league.core.caches import same_for_everyone
from league.core.forms import cleaned
from league.core.viewer import Request
from league.core.wording import some_names
from league.games.queries import hides_a_rating
from league.history.forms import SeasonForm, StandingsForm
from league.history.queries.career import division_changes_in
from league.history.queries.match_lists import finished_matches, match_rows
from league.history.queries.periods import Period, away_during, period_table
from league.history.queries.records import records_of
from league.history.queries.seasons import latest_season, season_table
from league.history.queries.tables import (
    LONG_ABSENCE,
    GameStanding,
    Standings,
    add_form,
    all_time_table,
    standing_order,
)
from league.history.views.charts import division_spread
from league.history.views.findings import put_in_words
from league.history.views.seasons import about_season, start_in_words
from league.models import Game, Match, Season
from league.models.players import players_like
from ratings.models import Progress

RESULTS_SHOWN = 6
PODIUM = 3
LINES_PER_PAGE = 50
AWAY_SHOWN = 30

# The best first, or else from A to Z. A minus before the name turns the order round.
SORT_KEYS: dict[str, Callable[[GameStanding], Any]] = {
    "rating": standing_order,
    "name": lambda line: line.player.key,
    "matches": lambda line: -line.matches,
    "wins": lambda line: -line.wins,
    "share": lambda line: -line.win_share,
    "peak": lambda line: -(line.peak or 0),
    "change": lambda line: -(line.change or 0),
}


@dataclass(frozen=True)
class SortOrder:
    column: str
    turned: bool

    @classmethod
    def parse(cls, text: str) -> "SortOrder":
        column = text.removeprefix("-")
        return cls(column, column != text) if column in SORT_KEYS else cls("rating", False)


def page_of_table(request: Request, table: Standings, order: SortOrder) -> dict[str, Any]:
    """The page that the address names, or else the one that its player is on now."""
    asked = cleaned(StandingsForm(request.GET))
    is_long = len(table.lines) > LINES_PER_PAGE
    if asked["q"]:
        table = table.only(set(players_like(asked["q"]).values_list("pk", flat=True)))
    table = table.sorted_by(SORT_KEYS[order.column], order.turned)
    players = [line.player for line in table.lines]
    place = players.index(asked["player"]) if asked["player"] in players else 0
    page = Paginator(players, LINES_PER_PAGE).get_page(asked["page"] or place // LINES_PER_PAGE + 1)
    return {
        "table": table.only({player.pk for player in page}),
        "page": page,
        "search": asked["q"],
        "sought": asked["player"],
        "is_long": is_long,
    }


@allow(Role.VISITOR)
@same_for_everyone
def game_page(request: Request, slug: str) -> HttpResponse:
    game = get_object_or_404(Game, slug=slug)
    season = cleaned(SeasonForm(request.GET))["season"]
    zone, today = request.league.zone, timezone.localdate()
    period = Period.parse(request.GET["period"], today) if request.GET.get("period") else None
    about = current = None
    if period:
        table = period_table(game, period, zone)
    elif season:
        table, about = season_table(game, season, zone), about_season(request, game, season, zone)
    else:
        table, current = all_time_table(game), latest_season(zone)
    season = period or season
    # A final table keeps the divisions of its time.
    as_listed = table.lines[0].game if table.lines else game
    order = SortOrder.parse(request.GET.get("sort", "wins" if period else ""))
    leaders = [line for line in table.ranked[:PODIUM] if line.rank and not period]
    progress = Progress.objects.filter(game=game).values_list("insights", flat=True).first()
    hides = hides_a_rating(game)
    away = away_during(game, period, zone) if period else []
    context = page_of_table(request, table, order)
    if not season:
        add_form(game, context["table"].lines)
    context |= {
        "game": game,
        "system_title": _(game.system.title),
        "season": season,
        "about": about,
        "current": current,
        "current_start": start_in_words(current) if current else [],
        "as_listed": as_listed,
        "is_numbered": bool(about) or not (period or game.hide_ratings),
        "period": period,
        "is_present": period and period.first_day <= today <= period.last_day,
        "away": some_names(away[:AWAY_SHOWN], len(away)),
        "records": records_of(game, Match.objects.all()),
        "seasons": Season.objects.all(),
        "order": order,
        "own_line": request.viewer.player and table.line_of(request.viewer.player),
        "podium": leaders if len(leaders) == PODIUM else [],
        "absence_days": LONG_ABSENCE.days,
        "spread": division_spread(as_listed, table.ranked) if table.ranked else None,
        "limits": list(enumerate([None, *game.divisions.floors]))[::-1],
        # Among a few players, how often the better side wins gives their gap.
        "insights": [
            put_in_words(each) for each in progress or () if not (hides and "chance" in each)
        ],
        "may_see_accuracy": not hides or request.viewer.organiser,
        "changes": division_changes_in(game),
        "rows": match_rows(list(finished_matches().filter(game=game)[:RESULTS_SHOWN])),
    }
    return render(request, "history/co_op.html" if game.co_op else "history/game.html", context)
