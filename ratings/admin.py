"""Ratings are derived, so they can be read and rebuilt here, but not edited."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.core.admin.base import BY_PLAYER, LeagueAdmin
from league.games.actions import rebuild_games
from league.models import Game, Match
from ratings.engine.divisions import shown
from ratings.models import Rating, RatingSnapshot


class DerivedAdmin(LeagueAdmin):
    intro = gettext_lazy(
        "Worked out from the matches. To change a rating, correct a match or a starting level."
    )
    list_filter = ["game"]
    search_fields = BY_PLAYER
    actions = ["rebuild"]
    forbidden = ["add", "change", "delete"]

    @admin.action(description=gettext_lazy("Rebuild their games' ratings"))
    def rebuild(self, request: HttpRequest, rows: QuerySet[Rating | RatingSnapshot]) -> None:
        games = Game.objects.filter(pk__in=set(rows.order_by().values_list("game", flat=True)))
        self.message_user(request, rebuild_games(games))


@admin.register(Rating)
class RatingAdmin(DerivedAdmin):
    heading = gettext_lazy("Everyone's rating now")
    list_display = fields = ("player", "game", "shown_rating", "in_division", "matches")
    list_select_related = ["player", "game"]
    ordering = ["game_id", "-rating"]

    @admin.display(description=gettext_lazy("Rating"), ordering="rating")
    def shown_rating(self, rating: Rating) -> str:
        return f"{shown(rating.rating)} ± {shown(rating.uncertainty)}"

    @admin.display(description=gettext_lazy("Division"), ordering="division")
    def in_division(self, rating: Rating) -> str:
        return rating.game.local_division_name(rating.division) or _("No division yet")


@admin.register(RatingSnapshot)
class SnapshotAdmin(DerivedAdmin):
    heading = gettext_lazy("Ratings before and after each match")
    list_display = fields = ("player", "game", "match_number", "played_at", "move", "in_division")
    list_select_related = ["player", "game"]
    ordering = ["-id"]
    sortable_by = []  # there are millions, and no index for any other order

    @admin.display(description=gettext_lazy("Match"))
    def match_number(self, snapshot: RatingSnapshot) -> str:
        """The match's page has the parts of the change."""
        page = Match(pk=snapshot.match_id).get_absolute_url()
        return format_html('<a href="{}">{}</a>', page, snapshot.match_id)

    @admin.display(description=gettext_lazy("Rating"))
    def move(self, snapshot: RatingSnapshot) -> str:
        return f"{shown(snapshot.rating_before)} → {shown(snapshot.rating_after)}"

    @admin.display(description=gettext_lazy("Division"))
    def in_division(self, snapshot: RatingSnapshot) -> str:
        return snapshot.game.local_division_name(snapshot.division_after) or _("No division yet")
