from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.core.actions import action
from league.core.admin.base import BY_PLAYER, LeagueAdmin, Tool, admin_url, confirm, route
from league.core.admin.fields import time_zone_choices
from league.core.formatting import when
from league.models import Attendance, Event
from league.party.actions.events import close_event, needs_new_code, reopen_event, replace_join_code
from league.party.admin.links import links_page
from league.roster.queries import check_not_retired


def close_page(request: HttpRequest, event_id: int) -> HttpResponse:
    event = get_object_or_404(Event, pk=event_id)
    text = _("Guests can then no longer act in it. Its results stay, and it can be reopened.")
    back = admin_url("event_change", event.pk)
    return confirm(
        request,
        _("Close %(event)s?") % {"event": event},
        text,
        _("Close"),
        back,
        lambda: close_all([event]),
    )


def reopen_page(request: HttpRequest, event_id: int) -> HttpResponse:
    event = get_object_or_404(Event, pk=event_id)
    text = _("Its guests and its join code work again.")
    if needs_new_code(event):
        text = _("It gets a new join code, since the access of one of its guests has been ended.")
    back = admin_url("event_change", event.pk)
    return confirm(
        request,
        _("Reopen %(event)s?") % {"event": event},
        text,
        _("Reopen"),
        back,
        lambda: reopen_all([event]),
    )


def new_code_page(request: HttpRequest, event_id: int) -> HttpResponse:
    event = get_object_or_404(Event, pk=event_id)

    def replace() -> str:
        replace_join_code(event)
        return _("The new join code is %(code)s.") % {"code": event.code}

    text = _(
        "The old code and its QR code stop working. Every guest has to join again, "
        "unless they have a personal link to this event."
    )
    back = admin_url("event_change", event.pk)
    return confirm(
        request,
        _("Replace the code of %(event)s?") % {"event": event},
        text,
        _("Replace"),
        back,
        replace,
    )


@action()
def close_all(events: list[Event]) -> str:
    for event in events:
        if event.is_open:
            close_event(event)
    return _("Closed: %(names)s.") % {"names": ", ".join(map(str, events))}


@action()
def reopen_all(events: list[Event]) -> str:
    for event in events:
        reopen_event(event)
    return _("Open again: %(names)s.") % {"names": ", ".join(map(str, events))}


class EventForm(forms.ModelForm):
    time_zone = forms.ChoiceField(
        label=gettext_lazy("Time zone"),
        choices=lambda: [("", _("The league's")), *time_zone_choices()],
        required=False,
    )


class OpenFilter(admin.SimpleListFilter):
    title, parameter_name = gettext_lazy("State"), "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("open", _("Open")), ("closed", _("Closed"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Event]) -> QuerySet[Event]:
        state = self.value()
        return queryset.filter(closed_at__isnull=state == "open") if state else queryset


@admin.register(Event)
class EventAdmin(LeagueAdmin):
    form = EventForm
    list_display = ["name", "state", "opened", "game"]
    list_filter = [OpenFilter]
    list_select_related = ["game"]
    search_fields = ["name"]
    readonly_fields = ["state", "code", "repeats"]
    actions = ["close", "reopen"]
    pages = [
        route("<int:event_id>/close/", close_page, "event_close"),
        route("<int:event_id>/reopen/", reopen_page, "event_reopen"),
        route("<int:event_id>/new-code/", new_code_page, "event_new_code"),
        route("<int:event_id>/links/", links_page, "event_links"),
        route("members/", links_page, "member_links"),
    ]

    def get_fieldsets(self, request: HttpRequest, obj: Event | None = None) -> Any:
        fields = ["name", "game", "time_zone", *(["opened_at", "state", "code"] if obj else [])]
        fields += ["repeats"] if obj and obj.repeats else []
        standing = ["check_in_hours", "personal_links_only"]
        return [
            (None, {"fields": fields}),
            (_("For a league that runs all year"), {"fields": standing}),
        ]

    @admin.display(description=gettext_lazy("State"), ordering="closed_at")
    def state(self, event: Event) -> str:
        return (
            _("Open") if event.is_open else _("Closed %(time)s") % {"time": when(event.closed_at)}
        )

    @admin.display(description=gettext_lazy("opened"), ordering="opened_at")
    def opened(self, event: Event) -> str:
        return when(event.opened_at)

    def tools(self, obj: Event) -> list[Tool]:
        its = f"?event__id__exact={obj.pk}"
        verb = "close" if obj.is_open else "reopen"
        return [
            Tool(_("Close") if obj.is_open else _("Reopen"), admin_url(f"event_{verb}", obj.pk)),
            Tool(_("Same again"), reverse("same-again", args=[obj.slug])),
            Tool(_("Replace the code"), admin_url("event_new_code", obj.pk)),
            Tool(_("Personal links"), admin_url("event_links", obj.pk)),
            Tool(_("Matches"), admin_url("match_changelist") + its),
            Tool(_("Attendance"), admin_url("attendance_changelist") + its),
        ]

    def advice_on_deleting(self, obj: Event) -> str:
        if obj.matches.exists():
            return _("Close it instead, or first move its matches to another event or to none.")
        return ""

    @admin.action(description=gettext_lazy("Close"))
    def close(self, request: HttpRequest, events: QuerySet[Event]) -> None:
        messages.success(request, close_all(list(events)))

    @admin.action(description=gettext_lazy("Reopen"))
    def reopen(self, request: HttpRequest, events: QuerySet[Event]) -> None:
        messages.success(request, reopen_all(list(events)))


@admin.register(Attendance)
class AttendanceAdmin(LeagueAdmin):
    list_display = ["player", "event", "status"]
    list_filter = ["event", "status"]
    fields = ["event", "player", "status"]
    ordering = ["-event_id", "player__key"]
    search_fields = BY_PLAYER

    def save_model(self, request: HttpRequest, obj: Attendance, form: Any, change: bool) -> None:
        if obj.status != Attendance.Status.GONE:
            check_not_retired([obj.player], "player")
        obj.changed_at, obj.here_yesterday = timezone.now(), False
        obj.save()
