from datetime import tzinfo

from django.db.models import Q, QuerySet
from django.utils import timezone

from league.history.queries.seasons import fixed_by, games_in, matches_in, unsettled_in
from league.models import League, Season
from league.models.matches import PLAYED, RATED
from league.models.seasons import FinalTable


def is_rated(season: Season, zone: tzinfo) -> bool:
    """Whether the ratings have taken in every change to the games that were played in it."""
    return not games_in(season, zone).exclude(progress__stale=False).exists()


def seasons_to_fix() -> list[Season]:
    """Also one that was fixed empty, once its matches have been imported."""
    zone = League.load().zone
    ended = Season.objects.filter(last_day__lt=timezone.localdate(timezone=zone))
    return [
        season
        for season in ended.filter(Q(fixed_at=None) | Q(tables=None)).distinct()
        if not season.fixed_at or games_in(season, zone).exists()
        if timezone.now() >= fixed_by(season, zone) or not unsettled_in(season, zone).exists()
        if is_rated(season, zone)
    ]


def corrected_tables() -> QuerySet[FinalTable]:
    """Once the ratings have taken the correction in."""
    due = FinalTable.objects.filter(corrected=True, game__progress__stale=False)
    return due.select_related("season", "game")


def can_follow(table: FinalTable, zone: tzinfo) -> bool:
    """Not where more than the correction would come in. An organiser then decides."""
    game, season = table.game, table.season
    same_terms = all(
        getattr(table, name) == getattr(game, name)
        for name in ("rating_system", "placement_matches")
    )
    counted = matches_in(season, zone).filter(RATED, PLAYED, game=game)
    return same_terms and not counted.filter(reported_at__gt=season.fixed_at).exists()
