from django.contrib import admin
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.core.admin.base import LeagueAdmin, Tool, admin_url
from league.models import ImportBatch


@admin.register(ImportBatch)
class ImportAdmin(LeagueAdmin):
    list_display = [
        "file_name",
        "game",
        "match_count",
        "left_out_count",
        "imported_by",
        "imported_at",
        "undone_at",
    ]
    fields = ["file_name", "game", "imported_by", "imported_at", "rows_left_out"]
    list_filter = ["game"]
    search_fields = ["file_name"]
    forbidden = ["add", "change", "delete"]

    @admin.display(description=gettext_lazy("Rows left out"))
    def rows_left_out(self, obj: ImportBatch) -> str:
        return "\n".join(obj.left_out_lines) or "-"

    def tools(self, obj: ImportBatch) -> list[Tool]:
        return [
            Tool(_("Matches"), f"{admin_url('match_changelist')}?batch__id__exact={obj.pk}"),
            Tool(_("Undo an import"), reverse("import")),
        ]
