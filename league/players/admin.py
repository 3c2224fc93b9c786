from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.core.admin.base import (
    LeagueAdmin,
    Tool,
    admin_url,
    refusals_shown_in,
    route,
    show_page,
)
from league.core.admin.fields import LinesField, PlayerField
from league.core.refusal import Refusal
from league.files.uploads import list_uploads
from league.matches.queries.changes import changes_with
from league.matches.queries.previews import preview_merge
from league.members.admin import revoke_page
from league.models import Merge, Player, Seat
from league.models.players import players_like
from league.players.actions.anonymising import anonymise_player
from league.players.actions.merging import check_merge, merge_players, shared_matches
from league.players.actions.traces import remove_traces_now
from league.players.actions.unmerging import NO_SUCH_MERGE, check_undo, undo_merge
from league.players.queries.journal import count_matches, earlier_merges
from league.players.queries.mentions import Mention, find_mentions
from league.players.queries.spellings import spellings_of
from league.roster.actions import (
    add_player,
    delete_players,
    rename_player,
    set_aliases,
    set_discord_id,
    set_retired,
)

BOXES_IN_A_LIST = 1_000


class PlayerForm(forms.ModelForm):
    aliases = LinesField(
        label=gettext_lazy("Other names"),
        help_text=gettext_lazy(
            "One a line. Each finds this player wherever a name is typed or imported."
        ),
    )
    keep_old_name = forms.BooleanField(
        label=gettext_lazy("After a rename, keep the old name as another name"),
        required=False,
        initial=True,
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if self.instance.pk:
            self.initial["aliases"] = [
                alias.name for alias in self.instance.aliases.order_by("key")
            ]


class MergeForm(forms.Form):
    duplicate = PlayerField(
        label=gettext_lazy("The duplicate"),
        help_text=gettext_lazy("Becomes another name of the other."),
    )
    kept = PlayerField(label=gettext_lazy("The player to keep"))


def merge_page(request: HttpRequest) -> HttpResponse:
    """A GET with both names previews. The POST has ids, so it merges those who were shown."""
    complete = all(name in request.GET for name in MergeForm.base_fields)
    form = MergeForm(request.GET if complete else None, initial=request.GET.dict())
    context: dict[str, Any] = {"pair": None, "shared": [], "merges": earlier_merges()}
    if form.is_valid():
        duplicate, kept = form.cleaned_data["duplicate"], form.cleaned_data["kept"]
        context |= form.cleaned_data
        pair = f"{duplicate.pk} into {kept.pk}"
        with refusals_shown_in(form):
            if request.POST.get("pair") == pair:
                merge_players(duplicate, kept)
                note = _("Merged %(duplicate)s.") % context
                admin.site.get_model_admin(Player).log_change(request, kept, note)
                messages.success(
                    request, _("%(duplicate)s has been merged into %(kept)s.") % context
                )
                return redirect(admin_url("player_change", kept.pk))
            check_merge(duplicate, kept)
            context |= {"pair": pair, "previews": preview_merge(duplicate, kept)}
        context["shared"] = shared_matches(duplicate, kept) if duplicate != kept else []
    return show_page(request, "merge", _("Merge two records of one person"), form=form, **context)


def undo_merge_page(request: HttpRequest, merge_id: int) -> HttpResponse:
    merge = Merge.objects.filter(pk=merge_id).first()
    if merge is None:
        messages.error(request, str(NO_SUCH_MERGE))
        return redirect(admin_url("player_merge"))
    form = forms.Form(request.POST)
    names = {"duplicate": merge.name, "kept": merge.player.name}
    with refusals_shown_in(form):
        if request.method == "POST":
            duplicate = undo_merge(merge)
            note = _("%(duplicate)s and %(kept)s are two players again.") % names
            admin.site.get_model_admin(Player).log_change(request, duplicate, note)
            messages.success(request, note)
            return redirect(admin_url("player_change", duplicate.pk))
        check_undo(merge)
    title = _("Undo the merge of %(duplicate)s?") % names
    return show_page(
        request, "undo_merge", title, form=form, merge=merge, **names, **count_matches(merge)
    )


class AnonymiseForm(forms.Form):
    also = LinesField(
        label=gettext_lazy("Also look for"),
        help_text=gettext_lazy("One a line, such as a nickname or a surname."),
    )


def anonymise_page(request: HttpRequest, player_id: int) -> HttpResponse:
    """A box's value has the ids of its mentions, and `shown` those of all the boxes."""
    player = get_object_or_404(Player, pk=player_id)
    form = AnonymiseForm(request.POST)
    also = form.cleaned_data["also"] if form.is_valid() else []
    ticked = set(" ".join(request.POST.getlist("change")).split())
    ticks = {each: each in ticked for each in request.POST.get("shown", "").split()}
    if "anonymise" in request.POST and form.is_valid():
        with refusals_shown_in(form):
            anonymise_player(player, ticks, also)
            messages.success(request, _("This player is now %(player)s.") % {"player": player})
            for problem in remove_traces_now():
                messages.warning(request, problem)
            return redirect(admin_url("player_change", player.pk))
    spellings = spellings_of(player, also)
    mentions = find_mentions(player, spellings)
    return show_page(
        request,
        "anonymise",
        _("Anonymise %(player)s?") % {"player": player},
        form=form,
        player=player,
        spellings=spellings,
        shown=" ".join(mention.id for mention in mentions),
        likely=boxes_for([each for each in mentions if each.likely], ticks),
        unlikely=boxes_for([each for each in mentions if not each.likely], ticks),
        uploads=len(list_uploads()),
    )


def boxes_for(mentions: list[Mention], ticks: dict[str, bool]) -> list[dict[str, Any]]:
    """A form takes only so many fields, so the last box of a long list stands for the rest."""
    groups = [[each] for each in mentions[:BOXES_IN_A_LIST]] + [mentions[BOXES_IN_A_LIST:]]
    return [
        {
            "mention": group[0],
            "more": len(group) - 1,
            "value": " ".join(each.id for each in group),
            "ticked": ticks.get(group[0].id, group[0].likely),
        }
        for group in groups
        if group
    ]


@admin.register(Player)
class PlayerAdmin(LeagueAdmin):
    form = PlayerForm
    list_display = ["name", "other_names", "matches", "state"]
    list_filter = ["retired"]
    search_fields = ["key"]
    actions = ["merge", "retire", "bring_back"]
    pages = [
        route("<int:player_id>/revoke/", revoke_page, "player_revoke"),
        route("merge/", merge_page, "player_merge"),
        route("merge/<int:merge_id>/undo/", undo_merge_page, "player_undo_merge"),
        route("<int:player_id>/anonymise/", anonymise_page, "player_anonymise"),
    ]

    def get_fields(self, request: HttpRequest, obj: Player | None = None) -> Any:
        return (
            ["name", "keep_old_name", "aliases", "retired", "discord_id"]
            if obj
            else ["name", "aliases"]
        )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        seats = Seat.objects.filter(player=OuterRef("pk")).order_by().values("player")
        count = Subquery(seats.annotate(count=Count("*")).values("count"))
        return Player.objects.annotate(seat_count=Coalesce(count, 0)).prefetch_related("aliases")

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        return queryset.filter(pk__in=players_like(search_term)), False

    @admin.display(description=gettext_lazy("Other names"))
    def other_names(self, player: Player) -> str:
        return ", ".join(alias.name for alias in player.aliases.all())

    @admin.display(description=gettext_lazy("Matches"), ordering="seat_count")
    def matches(self, player: Any) -> int:
        return player.seat_count

    @admin.display(description=gettext_lazy("State"), ordering="retired")
    def state(self, player: Player) -> str:
        return _("Retired") if player.retired else _("Active")

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        values = form.cleaned_data
        if not change:
            obj.pk = add_player(values["name"]).pk
        obj.refresh_from_db()
        set_aliases(obj, values["aliases"])
        if change:
            rename_player(obj, values["name"], values["keep_old_name"])
            set_retired([obj], values["retired"])
            set_discord_id(obj, values["discord_id"])

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        delete_players(queryset)

    def tools(self, obj: Player) -> list[Tool]:
        return [
            Tool(_("Matches"), f"{admin_url('match_changelist')}?player={obj.pk}"),
            Tool(_("Merge"), f"{admin_url('player_merge')}?{urlencode({'duplicate': obj.name})}"),
            *(
                Tool(
                    _("Undo the merge of %(duplicate)s") % {"duplicate": merge.name},
                    admin_url("player_undo_merge", merge.pk),
                )
                for merge in obj.merges.defer("journal")[:1]
            ),
            Tool(_("Picture"), reverse("edit-player", args=[obj.slug])),
            Tool(_("In-game names"), f"{admin_url('ingamename_changelist')}?player={obj.pk}"),
            Tool(_("End all access"), admin_url("player_revoke", obj.pk)),
            Tool(_("Anonymise"), admin_url("player_anonymise", obj.pk)),
        ]

    def advice_on_deleting(self, obj: Player) -> str:
        if obj.seats.exists():
            return _(
                "Others' ratings rest on their matches. Retire, merge or anonymise them instead."
            )
        if changes_with(obj.pk).exists():
            return _("The change log has matches with them, which can then not be brought back.")
        return ""

    @admin.action(description=gettext_lazy("Merge two"))
    def merge(self, request: HttpRequest, players: QuerySet[Any]) -> HttpResponse:
        """Offers to keep the one with more matches."""
        if players.count() != 2:
            raise Refusal(_("Select exactly two players to merge."))
        duplicate, kept = players.order_by("seat_count", "-pk")
        names = urlencode({"duplicate": duplicate.name, "kept": kept.name})
        return redirect(f"{admin_url('player_merge')}?{names}")

    @admin.action(description=gettext_lazy("Retire"))
    def retire(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        set_retired(players, True)
        messages.success(request, _("Retired. Their history stays."))

    @admin.action(description=gettext_lazy("Bring back from retirement"))
    def bring_back(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        set_retired(players, False)
        messages.success(request, _("They can be picked again."))
