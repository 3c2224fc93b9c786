"""Closing an event from its own page, after a look at what is still going on."""

from django.http import HttpResponse
from django.shortcuts import redirect, render

from league.core.access import FORM, Role, allow_in_event
from league.core.actions import action
from league.core.viewer import Request
from league.dashboard.queries.recap import started_tournaments
from league.matches.actions.cancelling import abandon_match
from league.matches.queries.cards import match_cards
from league.models import Event
from league.party.actions.events import close_event
from league.party.queries import running_matches


@allow_in_event(Role.ORGANISER, FORM)
def close_page(request: Request, event: Event) -> HttpResponse:
    if not event.is_open:
        return redirect(event)
    if request.method != "POST":
        context = {
            "event": event,
            "running": match_cards(running_matches(event)),
            "unfinished": [board for board in started_tournaments(event) if not board.podium],
        }
        return render(request, "dashboard/close.html", context)
    with action():
        # Only those that the page showed: one that has started since stops the closing.
        for match in running_matches(event):
            if str(match.pk) in request.POST.getlist("abandon"):
                abandon_match(match.pk, request.viewer.actor)
        close_event(event)
    return redirect(event)
