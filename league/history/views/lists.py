"""The lists of games, players, events and matches, and the home page with the top of each."""

from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render

from league.core.access import Role, allow
from league.core.caches import same_for_everyone
from league.core.forms import cleaned
from league.core.viewer import Request
from league.history.forms import MatchFilterForm, PageForm, SearchForm
from league.history.queries.events import past_events, running_events
from league.history.queries.match_lists import finished_matches, match_rows
from league.history.queries.tables import all_time_tables, lines_of
from league.models import Event, League, Player
from league.models.players import players_like

PLAYERS_PER_PAGE = 60
EVENTS_PER_PAGE = 24
GAMES_SHOWN = 6
RESULTS_SHOWN = 6
MATCHES_PER_PAGE = 15


@allow(Role.VISITOR)
def game_list(request: Request) -> HttpResponse:
    return render(request, "history/games.html", {"tables": all_time_tables().items()})


@allow(Role.VISITOR)
def player_list(request: Request) -> HttpResponse:
    search = cleaned(SearchForm(request.GET))["q"]
    page = page_of(request, players_like(search).order_by("retired", "key"), PLAYERS_PER_PAGE)
    lines = lines_of(page.items)
    players_with_lines = [(player, lines[player.pk]) for player in page.items]
    context = {"search": search, "page": page, "players": players_with_lines}
    return render(request, "history/players.html", context)


@allow(Role.VISITOR)
def event_list(request: Request) -> HttpResponse:
    context = {
        "running": running_events(),
        "page": page_of(request, past_events(), EVENTS_PER_PAGE),
    }
    return render(request, "history/events.html", context)


@allow(Role.VISITOR)
def match_list(request: Request) -> HttpResponse:
    return render(request, "history/matches.html", filtered_matches(request))


@allow(Role.VISITOR)
@same_for_everyone
def home_page(request: Request) -> HttpResponse:
    running = list(running_events())
    last_event = Event.objects.exclude(closed_at=None).first()
    is_set_up = bool(running or last_event) or League.objects.exists()
    if request.viewer.organiser and not is_set_up:
        return redirect("setup")
    running.sort(key=lambda event: event != request.viewer.event)
    context = {
        "running": running,
        "last_event": last_event,
        "is_set_up": is_set_up or request.viewer.is_member,
        "tables": all_time_tables(GAMES_SHOWN).items(),
        "rows": match_rows(list(finished_matches()[:RESULTS_SHOWN])),
    }
    return render(request, "history/home.html", context)


@dataclass(frozen=True)
class Page:
    """Django's Paginator counts every row first, which grows with the history."""

    items: list[Any]
    number: int
    has_next: bool


def page_of(request: Request, rows: QuerySet[Any], size: int) -> Page:
    number = cleaned(PageForm(request.GET))["page"] or 1
    items = list(rows[(number - 1) * size : number * size + 1])
    return Page(items[:size], number, len(items) > size)


def filtered_matches(request: Request, *players: Player) -> dict[str, Any]:
    """The context of `history/parts/match_list.html`, as the first of the players saw it."""
    form = MatchFilterForm(request.GET)
    chosen = cleaned(form)
    matches = finished_matches(*players)
    if chosen["game"]:
        matches = matches.filter(game=chosen["game"])
    if chosen["event"]:
        matches = matches.filter(event=chosen["event"])
    if chosen["season"]:
        start, end = chosen["season"].span(request.league.zone)
        matches = matches.filter(played_at__gte=start, played_at__lt=end)
    page = page_of(request, matches, MATCHES_PER_PAGE)
    return {
        "filters": form,
        "filtered": any(chosen.values()) or page.number > 1,
        "page": page,
        "rows": match_rows(page.items, *players[:1]),
    }
