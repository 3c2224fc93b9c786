from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from league.core import limits
from league.core.access import Role, allow
from league.core.forms import cleaned
from league.core.viewer import Request
from league.history.forms import CompareForm
from league.history.queries import pairs
from league.history.queries.career import curve_of
from league.history.queries.match_lists import finished_matches, match_rows
from league.history.queries.tables import add_form, all_time_table, lines_of
from league.history.views.charts import history_chart
from league.models import Game, Player
from league.models.matches import UNDATED
from league.models.players import players_like

MATCHES_SHOWN = 10


@allow(Role.VISITOR)
def compare_page(request: Request) -> HttpResponse:
    form = CompareForm(request.GET)
    chosen = cleaned(form)
    first, second = chosen["a"], chosen["b"]
    found = list(players_like(chosen["q"])[: limits.NAMES_TO_PICK_FROM + 1])
    offered = {
        *found[: limits.NAMES_TO_PICK_FROM],
        *filter(None, [first, second, request.viewer.player]),
    }
    context = {
        "form": form,
        "first": first,
        "second": second,
        "game": None,
        "offered": sorted(offered, key=lambda player: player.key),
        "search": chosen["q"],
        "nobody_found": chosen["q"] and not found,
        "is_long": len(found) > limits.NAMES_TO_PICK_FROM,
    }
    if first and second and first != second:
        lines = lines_of([first, second])
        theirs = {line.game for line in lines[second.pk]}
        games = [line.game for line in lines[first.pk] if line.game in theirs]
        context["games"] = games
        if games:
            game = chosen["game"] if chosen["game"] in games else games[0]
            context |= compare_in(request, game, first, second)
    return render(request, "history/compare.html", context)


def compare_in(request: Request, game: Game, first: Player, second: Player) -> dict[str, Any]:
    table = all_time_table(game)
    lines = [table.line_of(first), table.line_of(second)]
    add_form(game, lines)
    curves = [curve_of(first, game), curve_of(second, game)]
    dated = all(any(stop.played_at != UNDATED for stop in curve.stops) for curve in curves)
    by_date = dated and request.GET.get("by") == "date"
    records = pairs.pairs_of(first, game, second)
    shared = finished_matches(first, second).filter(game=game)
    return {
        "game": game,
        "lines": lines,
        "chart": history_chart(game, curves, by_date),
        "sampled": any(curve.sampled for curve in curves),
        "dated": dated,
        "by_date": by_date,
        "together": records.together[second.pk],
        "against": records.against[second.pk],
        "pair_window": pairs.RECENT_MATCHES if records.recent_only else None,
        "rows": match_rows(list(shared[:MATCHES_SHOWN]), first),
    }
