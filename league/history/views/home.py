from django.http import HttpResponse
from django.shortcuts import redirect, render

from league.core.access import Role, allow
from league.core.caches import same_for_everyone
from league.core.viewer import Request
from league.history.queries.events import with_head_counts
from league.history.queries.match_lists import finished_matches, match_rows
from league.history.queries.tables import all_time_tables
from league.models import Event

GAMES_SHOWN = 6
RESULTS_SHOWN = 6


@allow(Role.VISITOR)
@same_for_everyone
def home_page(request: Request) -> HttpResponse:
    running = list(with_head_counts(Event.objects.filter(closed_at=None)))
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
