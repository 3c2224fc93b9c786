from datetime import UTC, datetime
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django_filters import rest_framework as filters

from league.core import limits
from league.core.api.lookups import season_named
from league.core.refusal import check_at_most
from league.models import League
from league.models.players import players_named


def check_year(moment: datetime) -> None:
    try:
        moment.astimezone(UTC)
    except OverflowError:
        raise ValidationError(_("In UTC, this time is not within the years 1 to 9999.")) from None


class IdsFilter(filters.BaseInFilter, filters.NumberFilter):
    field_class = forms.IntegerField

    def filter(self, rows: QuerySet[Any], ids: list[int] | None) -> QuerySet[Any]:
        message = _("Ask for at most %(limit)s ids at once.")
        check_at_most(len(ids or ()), limits.PAGE_SIZE, message, self.field_name)
        return super().filter(rows, ids)


class NameFilter(filters.FilterSet):
    """For filters with `method="by_name"`, which take a player's name or alias."""

    def by_name(self, rows: QuerySet[Any], field: str, name: str) -> QuerySet[Any]:
        return rows.filter(**{field: players_named([name], "player")[0]})


class HistoryFilter(NameFilter):
    """For anything with a `game` and a `played_at`."""

    game = filters.CharFilter("game__slug", help_text="Its slug.")
    since = filters.IsoDateTimeFilter("played_at", "gte", validators=[check_year])
    until = filters.IsoDateTimeFilter("played_at", "lt", validators=[check_year])
    season = filters.CharFilter(method="in_season", help_text="Its name.")

    def in_season(self, rows: QuerySet[Any], _: str, name: str) -> QuerySet[Any]:
        start, end = season_named(name).span(League.load().zone)
        return rows.filter(played_at__gte=start, played_at__lt=end)
