"""Personal sign-in links: those of an event, and those that make members."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext_lazy as _

from league.accounts.actions import issue_personal_links, replace_personal_link
from league.core import limits
from league.core.actions import action
from league.core.admin.base import admin_url, refusals_shown_in, show_page
from league.core.admin.fields import LinesField
from league.core.admin.lookups import as_id
from league.core.network import site_addresses
from league.models import Event, Player
from league.models.accounts import PersonalLink
from league.party.queries import listed_or_expected, qr_code
from league.roster.actions import find_or_add_players


class NamesForm(forms.Form):
    names = LinesField(
        label=_("Make links for"),
        required=True,
        help_text=_("One name a line. A name that is new to the league adds a player."),
    )


def links_page(request: HttpRequest, event_id: int | None = None) -> HttpResponse:
    event = get_object_or_404(Event, pk=event_id) if event_id is not None else None
    links = (
        PersonalLink.objects.filter(event=event).select_related("player").order_by("player__key")
    )
    posted = request.POST
    if "replace" in posted:
        replace_personal_link(link := get_object_or_404(links, pk=as_id(posted["replace"])))
        done = _("%(player)s has a new link. The old one no longer works.")
        messages.success(request, done % {"player": link.player})
        return redirect(request.path)
    if "revoke" in posted:
        link = get_object_or_404(links, pk=as_id(posted["revoke"]))
        return redirect(f"{admin_url('player_revoke', link.player_id)}?link={link.pk}")
    unlinked = Player.objects.filter(retired=False).exclude(pk__in=links.values("player"))
    if event:
        unlinked = unlinked.filter(listed_or_expected(event))
    unlinked = unlinked[: limits.NAMES_TO_PICK_FROM]
    form = NamesForm(posted or None, initial={"names": [player.name for player in unlinked]})
    if form.is_valid():
        with refusals_shown_in(form), action():
            issue_personal_links(event, find_or_add_players(form.cleaned_data["names"]))
            return redirect(request.path)
    address = site_addresses(request)[0]
    rows = [(link, address + link.path, qr_code(address + link.path)) for link in links]
    title = (
        _("Personal links to %(event)s") % {"event": event}
        if event
        else _("Members and their links")
    )
    return show_page(request, "links", title, form=form, event=event, links=rows)
