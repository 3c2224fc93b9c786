import re
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from league.core.admin.base import LeagueAdmin, admin_url, refusals_shown_in, show_page
from league.core.admin.lookups import as_id
from league.core.formatting import when
from league.matches.actions.corrections import plan_revert
from league.matches.admin.previews import preview_or_apply
from league.matches.queries.changes import Names, versions_of
from league.models import Change, Match
from league.models.changes import VERBS
from league.models.players import players_like


def describe_changes(changes: Any) -> None:
    """Gives each its `result` and `differences`, in a fixed number of queries."""
    versions = [versions_of(change) for change in changes]
    names = Names.load(version for pair in versions for version in pair)
    for change, (before, after) in zip(changes, versions, strict=True):
        shown = after or before
        change.result = names.result(shown) if shown else ""
        change.differences = names.differences(before, after) if before and after else []


class KindFilter(admin.SimpleListFilter):
    title = _("kind")
    parameter_name = "kind"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        verbs = ("deleted", "corrected", "voided", "moved", "undone", "reverted")
        return [(verb, str(VERBS[verb]).capitalize()) for verb in verbs]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        return queryset.filter(verb=self.value()) if self.value() else queryset


@admin.register(Change)
class ChangeAdmin(LeagueAdmin):
    heading = _("Change log")
    intro = _("Every change to a match. Open one to revert it, a deletion too.")
    list_display = ["change", "what", "who", "time"]
    list_filter = [KindFilter, "at"]
    list_select_related = ["player"]
    search_fields = ["actor"]
    search_help_text = _("A match's number, or who made the change.")
    forbidden = ["add", "change", "delete"]

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        page = super().get_changelist_instance(request)
        describe_changes(page.result_list)
        return page

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        text = search_term.strip().lstrip("#")
        found = (
            Q(match_id=as_id(text))
            | Q(actor__iregex=re.escape(text))
            | Q(player__in=players_like(text))
        )
        return queryset.filter(found) if text else queryset, False

    @admin.display(description=_("change"))
    def change(self, change: Change) -> str:
        return _("Match %(number)s: %(verb)s") % {"number": change.match_id, "verb": change.what}

    @admin.display(description=_("who"))
    def who(self, change: Change) -> str:
        return change.who

    @admin.display(description=_("what"))
    def what(self, change: Any) -> str:
        return render_to_string("admin/parts/differences.html", {"edit": change})

    @admin.display(description=_("time"), ordering="id")
    def time(self, change: Change) -> str:
        return when(change.at)

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **options: Any
    ) -> HttpResponse:
        """Shows the change, and what reverting it would do."""
        change = get_object_or_404(Change, pk=as_id(object_id))
        back = f"{admin_url('change_changelist')}?match_id={change.match_id}"
        form, preview = forms.Form({}), None
        with refusals_shown_in(form):
            if (preview := preview_or_apply(request, plan_revert(change), "reverted")) is None:
                return redirect(back)
        describe_changes([change])
        later = Change.objects.filter(match_id=change.match_id, pk__gt=change.pk).count()
        context = {"change": change, "later": later, "form": form, "preview": preview, "back": back}
        context["is_gone"] = not Match.objects.filter(pk=change.match_id).exists()
        return show_page(request, "revert", str(change), opts=self.opts, **context)
