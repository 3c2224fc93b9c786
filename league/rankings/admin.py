from django.contrib import admin
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy

from league.core.admin.base import BY_PLAYER, LeagueAdmin
from league.models.rankings import Ranking
from league.rankings.queries import latest_rankings


@admin.register(Ranking)
class RankingAdmin(LeagueAdmin):
    heading = gettext_lazy("Friends' rankings")
    intro = gettext_lazy(
        "Who has ranked their friends. No page shows you a ranking, but you can delete one. "
        "Rankings count in threes, so what two others said together with it stops counting too, "
        "until all three have ranked again."
    )
    list_display = fields = readonly_fields = ("player", "game", "given_at")
    list_filter = ["game"]
    search_fields = BY_PLAYER
    forbidden = ["add", "change"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Ranking]:
        return latest_rankings().defer("order", "unknown")

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Ranking]) -> None:
        """With the earlier rankings that each has replaced."""
        chosen = queryset.filter(game=OuterRef("game"), player=OuterRef("player"))
        super().delete_queryset(request, Ranking.objects.filter(Exists(chosen)))
