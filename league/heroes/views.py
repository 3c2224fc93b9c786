from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from league.core.access import POST, Role, allow_in_event
from league.core.forms import cleaned, optional_name
from league.core.places import stay_in_place
from league.core.viewer import Request
from league.heroes.actions import choose_hero, reroll_hand
from league.models import Event, Match, Player


class HandForm(forms.Form):
    hero = optional_name()
    reroll = forms.IntegerField(required=False)  # how many the page showed as left


@allow_in_event(Role.GUEST, POST)
def play_hand(request: Request, event: Event | None, match_id: int, player: str) -> HttpResponse:
    get_object_or_404(Match, event=event, pk=match_id)
    holder, sent = get_object_or_404(Player, slug=player), cleaned(HandForm(request.POST))
    if sent["reroll"] is None:
        choose_hero(match_id, holder, sent["hero"], request.viewer.actor)
    else:
        reroll_hand(match_id, holder, sent["reroll"])
    return stay_in_place(request, event)
