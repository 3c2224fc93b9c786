import re
import secrets
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from textwrap import shorten
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.templatetags.admin_urls import add_preserved_filters
from django.contrib.admin.views.main import ChangeList
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from league.core import limits
from league.core.admin.base import (
    LeagueAdmin,
    Tool,
    actor_of,
    admin_url,
    refusals_shown_in,
    show_page,
)
from league.core.admin.lookups import as_id
from league.core.formatting import when
from league.core.names import name_key
from league.core.refusal import Refusal
from league.matches.actions.corrections import confirm, move, plan_edits, restore, void
from league.matches.actions.writer import MatchChange, check_changes, current_document, record_match
from league.matches.admin.forms import MatchForm
from league.matches.admin.previews import preview_or_apply, stored_versions
from league.matches.queries.changes import Names, status_in_words
from league.models import Event, Game, Match, Player, Seat
from league.models.documents import MatchDocument
from league.models.players import players_like

SEARCH_TERMS = 10
RESULT_LENGTH = 160


class EventChoice(forms.Form):
    event = forms.ModelChoiceField(
        Event.objects.all(), label=_("Event"), required=False, empty_label=_("No event")
    )


class GameChoice(forms.Form):
    game = forms.ModelChoiceField(Game.objects.all(), label=_("Game"), empty_label=None)


class SeatedFilter(admin.SimpleListFilter):
    """Shows only the player whom a link chose, since there may be thousands."""

    title = _("player")
    parameter_name = "player"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        chosen = Player.objects.filter(pk=as_id(self.value() or ""))
        return [(str(player.pk), player.name) for player in chosen]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Match]) -> QuerySet[Match]:
        return queryset.filter(seats__player=as_id(self.value() or ""))


@admin.register(Match)
class MatchAdmin(LeagueAdmin):
    list_display = ["result", "time", "game", "event", "state", "id"]
    list_filter = [SeatedFilter, "game", "event", "status", "played_at", "rated", "batch"]
    list_select_related = ["game", "event"]
    ordering = ["-played_at", "-id"]
    search_fields = ["note"]
    search_help_text = _(
        "Players, words of a note, or a match's number. Put commas between several."
    )
    actions = [
        "confirm_matches",
        "void_matches",
        "restore_matches",
        "move_to_event",
        "move_to_game",
        "delete_selected",
    ]

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        page = super().get_changelist_instance(request)
        documents = stored_versions([match.pk for match in page.result_list])
        names = Names.load(documents.values())
        for match in page.result_list:
            if document := documents.get(match.pk):
                match.summary = shorten(names.result(document), RESULT_LENGTH, placeholder=" …")
                match.state = status_in_words(document)
                if not (document.rated or document.co_op):
                    match.state = " · ".join(map(str, [match.state, _("Friendly")]))
        return page

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        terms = [term.strip() for term in search_term.split(",") if name_key(term)]
        if len(terms) == 1 and not players_like(search_term).exists():
            terms = search_term.split()
        # With "+ 0", SQLite reads a match's few seats instead of seeking each player who fits.
        seats = Seat.objects.filter(match=OuterRef("pk")).alias(seated=F("player") + 0)
        for term in terms[:SEARCH_TERMS]:
            played = Exists(seats.filter(seated__in=players_like(term)))
            found = played | Q(note__iregex=re.escape(term)) | Q(pk=as_id(term.lstrip("#")))
            queryset = queryset.filter(found)
        return queryset, False

    @admin.display(description=_("result"))
    def result(self, match: Match) -> str:
        return getattr(match, "summary", "") or str(match)

    @admin.display(description=_("time"), ordering="played_at")
    def time(self, match: Match) -> str:
        return when(match.played_at)

    @admin.display(description=_("status"), ordering="status")
    def state(self, match: Match) -> str:
        kinds = [getattr(match, "state", "")]
        kinds += [_("never played")] * match.assumed
        kinds += [_("Side table")] * match.side_table
        return ", ".join(map(str, kinds))

    def back_to_list(self, request: HttpRequest) -> str:
        context = {"preserved_filters": self.get_preserved_filters(request), "opts": self.opts}
        return add_preserved_filters(context, admin_url("match_changelist"))  # type: ignore[arg-type]

    def add_view(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        form = MatchForm(request.POST or None, None)
        if "add_side" not in request.POST and form.is_valid():
            with refusals_shown_in(form):
                document = replace(form.document(), idempotency_key=request.POST.get("key") or None)
                match, _new = record_match(document, actor_of(request))
                messages.success(request, _("%(match)s has been stored.") % {"match": match})
                return redirect(self.back_to_list(request))
        key = request.POST.get("key") or secrets.token_hex(16)
        context = {"opts": self.opts, "form": form, "preview": None, "key": key}
        return show_page(request, "match", _("Add a match"), **context)

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **options: Any
    ) -> HttpResponse:
        match = self.get_object(request, object_id)
        if match is None:
            messages.warning(
                request, _("There is no such match. If it was deleted, it is listed here.")
            )
            return self.history_view(request, object_id)
        if match.status == Match.Status.PLAYING and match.game.hides_roles:
            message = _("The roles in this match are secret. Finish or abandon it first.")
            messages.warning(request, message)
            return redirect(self.back_to_list(request))
        form = MatchForm(request.POST or None, current_document(match.pk))
        preview = None
        if "add_side" not in request.POST and form.is_valid():
            with refusals_shown_in(form):
                if (document := form.document()) == form.match:
                    raise Refusal(_("Nothing has been changed."))
                check_changes([MatchChange(match.pk, form.match, document)])
                preview = preview_or_apply(request, {match.pk: document}, "corrected")
                if preview is None:
                    return redirect(self.back_to_list(request))
        context = {"opts": self.opts, "form": form, "preview": preview, "tools": self.tools(match)}
        return show_page(request, "match", str(match), **context)

    def tools(self, obj: Match) -> list[Tool]:
        return [
            Tool(_("View on site"), obj.get_absolute_url()),
            Tool(_("History"), admin_url("match_history", obj.pk)),
            Tool(_("Delete"), admin_url("match_delete", obj.pk)),
        ]

    def history_view(
        self, request: HttpRequest, object_id: str, *args: Any, **options: Any
    ) -> HttpResponse:
        return redirect(f"{admin_url('change_changelist')}?match_id={as_id(object_id)}")

    def delete_view(
        self, request: HttpRequest, object_id: str, *args: Any, **options: Any
    ) -> HttpResponse:
        return self.delete_selected(request, Match.objects.filter(pk=as_id(object_id)))

    def edit_all(
        self,
        request: HttpRequest,
        matches: QuerySet[Match],
        question: object,
        verb: str,
        edit: Callable[..., MatchDocument | None],
        form_class: type[forms.Form] = forms.Form,
    ) -> HttpResponse:
        """Asks for the form's values, previews, and then applies `edit` with them to each match."""
        is_answered = all(field in request.POST for field in form_class.base_fields)
        form = form_class(request.POST if is_answered else None)
        back = request.get_full_path() if "action" in request.POST else self.back_to_list(request)
        chosen = list(matches.values_list("pk", flat=True)[: limits.PAGE_SIZE + 1])
        preview = None
        if form.is_valid():
            with refusals_shown_in(form):
                selection = Match.objects.filter(pk__in=chosen)
                edits = plan_edits(selection, partial(edit, **form.cleaned_data))
                if (preview := preview_or_apply(request, edits, verb)) is None:
                    return redirect(back)
        context = {"form": form, "preview": preview, "chosen": chosen, "back": back}
        return show_page(request, "edits", str(question), opts=self.opts, **context)

    @admin.action(description=_("Void"))
    def void_matches(self, request: HttpRequest, matches: QuerySet[Match]) -> HttpResponse:
        return self.edit_all(request, matches, _("Void these matches?"), "voided", void)

    @admin.action(description=_("Restore from void"))
    def restore_matches(self, request: HttpRequest, matches: QuerySet[Match]) -> HttpResponse:
        return self.edit_all(request, matches, _("Restore these matches?"), "restored", restore)

    @admin.action(description=_("Confirm the result"))
    def confirm_matches(self, request: HttpRequest, matches: QuerySet[Match]) -> HttpResponse:
        return self.edit_all(request, matches, _("Confirm these results?"), "confirmed", confirm)

    @admin.action(description=_("Move to an event"))
    def move_to_event(self, request: HttpRequest, matches: QuerySet[Match]) -> HttpResponse:
        question = _("Move these matches to another event?")
        return self.edit_all(request, matches, question, "moved", move, EventChoice)

    @admin.action(description=_("Move to a game"))
    def move_to_game(self, request: HttpRequest, matches: QuerySet[Match]) -> HttpResponse:
        question = _("Move these matches to another game?")
        return self.edit_all(request, matches, question, "moved", move, GameChoice)

    @admin.action(description=_("Delete"))
    def delete_selected(self, request: HttpRequest, matches: QuerySet[Match]) -> HttpResponse:
        return self.edit_all(
            request, matches, _("Delete these matches?"), "deleted", lambda match: None
        )
