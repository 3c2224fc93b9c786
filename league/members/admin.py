"""The page that ends a player's access, after saying what that does to everyone else."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.accounts.actions import revoke_personal_link
from league.core.admin.base import admin_url, show_page
from league.core.admin.lookups import as_id
from league.core.forms import RowsField
from league.members.actions import revoke_access
from league.members.queries import access_of
from league.models import Event, Player


class CodesForm(forms.Form):
    events = RowsField(
        Event.objects.filter(closed_at=None),
        label=gettext_lazy("Replace the join code of"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=gettext_lazy(
            "The events that they are at are already chosen. Everyone else who joined one by its "
            "code has to scan the new one, and so does a TV. Those with a link to it stay in."
        ),
    )


def revoke_page(request: HttpRequest, player_id: int) -> HttpResponse:
    """With `?link=`, it also offers to revoke only that one."""
    player = get_object_or_404(Player, pk=player_id)
    link = player.personal_links.filter(pk=as_id(request.GET.get("link", ""))).first()
    back = admin_url("player_change", player.pk)
    if link:
        back = admin_url("event_links", link.event_id) if link.event else admin_url("member_links")
    if "only_link" in request.POST:
        if link:
            revoke_personal_link(link)
        messages.success(request, _("The link of %(player)s no longer works.") % {"player": player})
        return redirect(back)
    access = access_of(player)
    posted = request.POST if request.method == "POST" else None
    form = CodesForm(posted, initial={"events": access.events})
    if form.is_valid():
        done = [_("The access of %(player)s has ended.") % {"player": player}]
        done += [
            _("The new join code of %(event)s is %(code)s.") % {"event": event, "code": event.code}
            for event in revoke_access(player, form.cleaned_data["events"])
        ]
        messages.success(request, " ".join(done))
        return redirect(back)
    title = _("End all access of %(player)s?") % {"player": player}
    context = {"form": form, "player": player, "access": access, "link": link, "back": back}
    return show_page(request, "revoke", title, **context)
