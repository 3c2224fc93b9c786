"""A player's page, and the page that sets two side by side."""

from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from league.core import limits
from league.core.access import Role, allow
from league.core.caches import same_for_everyone
from league.core.forms import cleaned
from league.core.viewer import Request
from league.faces.queries import may_edit
from league.history.forms import CompareForm
from league.history.queries import career, pairs
from league.history.queries.match_lists import finished_matches, match_rows
from league.history.queries.records import co_op_records, records_of
from league.history.queries.seasons import final_lines, finishes
from league.history.queries.tables import add_form, all_time_table, lines_of
from league.history.views.charts import fresh_start_in_words, history_chart
from league.history.views.lists import filtered_matches
from league.history.views.rivalries import rivalry_in_words
from league.models import Game, Player
from league.models.matches import UNDATED
from league.models.players import player_at, players_like

MATCHES_SHOWN = 10


@allow(Role.VISITOR)
@same_for_everyone
def player_page(request: Request, slug: str) -> HttpResponse:
    player = player_at(slug)
    if player is None:
        raise Http404
    if player.slug != slug:
        query = request.GET.urlencode()
        # Not permanent: a restored backup can part the two again.
        return redirect(player.get_absolute_url() + (query and f"?{query}"))
    lines = lines_of([player])[player.pk]
    context = filtered_matches(request, player)
    game = context["filters"].cleaned_data["game"] or (lines[0].game if lines else None)
    context |= {"player": player, "lines": lines, "game": game, "may_edit": may_edit(player)}
    own = finished_matches(player)
    context |= {"co_op": co_op_records(own, player), "line": None}
    context["seasons"] = finishes(final_lines().filter(player=player, table__game=game))
    if game and not game.co_op:
        context |= career_in(request, player, game) | {"records": records_of(game, own, player)}
    return render(request, "history/player.html", context)


def career_in(request: Request, player: Player, game: Game) -> dict[str, Any]:
    table = all_time_table(game)
    line = table.line_of(player)
    if line is None:
        return {}
    add_form(game, [line])
    latest_only = request.GET.get("span") == "latest"
    curve = career.curve_of(player, game, latest_only)
    dated = any(stop.played_at != UNDATED for stop in curve.stops)
    by_date = dated and request.GET.get("by") == "date"
    banded = "band" in request.GET
    records = pairs.pairs_of(player, game)
    others = {line.player.pk: line.player for line in table.lines}
    return {
        "line": line,
        "ranked": len(table.ranked),
        "absent": line in table.absent,
        "chart": history_chart(game, [curve], by_date, banded),
        "banded": banded,
        "curve": curve,
        "fresh_starts": [fresh_start_in_words(game, start) for start in curve.fresh_starts[-1:]],
        "dated": dated,
        "by_date": by_date,
        "latest_only": latest_only,
        "is_long": line.matches > career.LATEST_POINTS,
        "latest_points": career.LATEST_POINTS,
        "changes": career.division_changes_of(player, game),
        "rivalries": [
            (each, *rivalry_in_words(player, each)) for each in pairs.rivalries_in(records, others)
        ],
        "pair_window": pairs.RECENT_MATCHES if records.recent_only else None,
    }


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
    curves = [career.curve_of(first, game), career.curve_of(second, game)]
    dated = all(any(stop.played_at != UNDATED for stop in curve.stops) for curve in curves)
    by_date = dated and request.GET.get("by") == "date"
    banded = "band" in request.GET
    records = pairs.pairs_of(first, game, second)
    shared = finished_matches(first, second).filter(game=game)
    return {
        "game": game,
        "lines": lines,
        "chart": history_chart(game, curves, by_date, banded),
        "banded": banded,
        "sampled": any(curve.sampled for curve in curves),
        "dated": dated,
        "by_date": by_date,
        "together": records.together[second.pk],
        "against": records.against[second.pk],
        "pair_window": pairs.RECENT_MATCHES if records.recent_only else None,
        "rows": match_rows(list(shared[:MATCHES_SHOWN]), first),
    }
