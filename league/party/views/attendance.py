from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from league.core.access import POST, Role, allow_in_event
from league.core.actions import action
from league.core.name_lists import ask_about_namesakes, split_names
from league.core.places import stay_in_place
from league.core.refusal import Refusal
from league.core.viewer import Request
from league.models import Event, Player
from league.party.actions.events import (
    PRESENT,
    bring_back_yesterday,
    check_in_by_name,
    set_attendance,
    welcome_back,
)


@allow_in_event(Role.GUEST, POST)
def mark(request: Request, event: Event, player: str) -> HttpResponse:
    marked = get_object_or_404(Player, slug=player)
    set_attendance(event, [marked], request.POST.get("status", ""))
    return stay_in_place(request, event)


@allow_in_event(Role.GUEST, POST)
def add_people(request: Request, event: Event) -> HttpResponse:
    names = split_names(request.POST.get("names", ""))
    if not names:
        raise Refusal(_("Type a name first."))
    present = Player.objects.filter(attendance__event=event, attendance__status__in=PRESENT)
    ask_about_namesakes(request.POST, "names", names, present)
    if (answer := request.POST.get("playing_again")) != "no":
        with action(guests=True):
            welcome_back(event, names, confirmed=answer == "yes")
            check_in_by_name(event, names)
    return stay_in_place(request, event)


@allow_in_event(Role.GUEST, POST)
def bring_back(request: Request, event: Event) -> HttpResponse:
    bring_back_yesterday(event)
    return stay_in_place(request, event)
