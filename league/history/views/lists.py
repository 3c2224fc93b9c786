"""The lists of games, players, events and matches, and the home page with the top of each."""

from django.http import HttpResponse
from django.shortcuts import redirect, render

from league.core.access import Role, allow
from league.core.caches import same_for_everyone
from league.core.forms import cleaned
from league.core.viewer import Request
from league.history.forms import SearchForm
from league.history.queries.events import past_events, running_events
from league.history.queries.match_lists import finished_matches, match_rows
from league.history.queries.tables import all_time_tables, lines_of
from league.history.views.paging import filtered_matches, page_of
from league.models import Event
from league.models.players import players_like

PLAYERS_PER_PAGE = 60
EVENTS_PER_PAGE = 24
GAMES_SHOWN = 6
RESULTS_SHOWN = 6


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
    if request.viewer.organiser and not running and not last_event:
        return redirect("setup")
    running.sort(key=lambda event: event != request.viewer.event)
    context = {
        "running": running,
        "last_event": last_event,
        "tables": all_time_tables(GAMES_SHOWN).items(),
        "rows": match_rows(list(finished_matches()[:RESULTS_SHOWN])),
    }
    return render(request, "history/home.html", context)
