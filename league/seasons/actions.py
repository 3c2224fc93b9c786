from datetime import tzinfo

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from league.core import policy
from league.core.actions import action
from league.core.names import clean_name, name_key
from league.core.refusal import Refusal
from league.core.vanished import check_still_stored
from league.history.queries.seasons import GAME_FIELDS, LINE_FIELDS, games_in, live_table
from league.models import Game, League, Season
from league.models.seasons import FinalLine
from league.seasons.queries import can_follow, corrected_tables, is_rated, seasons_to_fix

# A final table stands for these, so it is withdrawn when one of them changes.
TERMS = "first_day", "last_day", "least_matches"


@action()
def save_season(season: Season) -> None:
    """A day belongs to one season at most."""
    season.name = clean_name(season.name)
    if season.last_day and season.last_day < season.first_day:
        raise Refusal(_("A season cannot end before it starts."), "last_day")
    others = Season.objects.exclude(pk=season.pk)
    if name_key(season.name) in map(name_key, others.values_list("name", flat=True)):
        raise Refusal(
            _("There is already a season called %(season)s.") % {"season": season}, "name"
        )
    overlapping = others.filter(Q(last_day=None) | Q(last_day__gte=season.first_day))
    if season.last_day:
        overlapping = overlapping.filter(first_day__lte=season.last_day)
    if other := overlapping.first():
        raise Refusal(
            _("This overlaps %(season)s, which began on %(day)s. Change the dates of one of them.")
            % {"season": other, "day": other.first_day}
        )
    alike = Season.objects.filter(pk=season.pk, **{name: getattr(season, name) for name in TERMS})
    season.fixed_at = alike.values_list("fixed_at", flat=True).first()
    season.save()
    if season.fixed_at is None:
        season.tables.all().delete()


@action()
def fix_season(season: Season) -> None:
    """Stores its tables as they are now, in place of any earlier ones."""
    check_still_stored(season)
    season.refresh_from_db()
    zone = League.load().zone
    if not season.has_ended(zone):
        message = _("%(season)s has not ended. Its tables can be fixed after its last day.")
        raise Refusal(message % {"season": season})
    if not is_rated(season, zone):
        raise Refusal(_("The ratings are being updated. Try again in a moment."))
    season.tables.all().delete()
    for game in games_in(season, zone):
        store_table(season, game, zone)
    season.fixed_at = timezone.now()
    season.save()


def store_table(season: Season, game: Game, zone: tzinfo) -> None:
    table = season.tables.create(game=game, **{name: getattr(game, name) for name in GAME_FIELDS})
    FinalLine.objects.bulk_create(
        FinalLine(
            table=table, player=line.player, **{name: getattr(line, name) for name in LINE_FIELDS}
        )
        for line in live_table(game, season, zone).lines
    )


@policy.acting_as(None)
def fix_ended_seasons() -> None:
    if seasons_to_fix():
        with action():
            for season in seasons_to_fix():  # again, now that nobody else can write
                fix_season(season)


@policy.acting_as(None)
def follow_corrections() -> None:
    """The season's other games keep their tables."""
    if corrected_tables().exists():
        with action():
            zone = League.load().zone
            for table in corrected_tables():
                if not can_follow(table, zone):
                    table.corrected = False
                    table.save()
                    continue
                table.delete()
                if games_in(table.season, zone).contains(table.game):
                    store_table(table.season, table.game, zone)
