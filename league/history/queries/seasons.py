"""A season's tables: worked out from the ratings while it runs, and as stored once it is final."""

from collections.abc import Iterable
from copy import copy
from datetime import datetime, timedelta, tzinfo
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Prefetch, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from league.charts import Marker
from league.history.queries.tables import GameStanding, Standings, lines_within, standing_order
from league.models import Game, Match, Season
from league.models.matches import PLAYED, RATED, UNCONFIRMED
from league.models.seasons import TITLES, FinalLine, FinalTable

# How long a final table waits for the season's results, so that a forgotten one holds up no title.
LONGEST_WAIT = timedelta(days=3)
FRESH_STARTS = 100  # the latest that a chart names
# What a final table keeps of each line, and of the game.
LINE_FIELDS = (
    *("rank", "division", "rating", "uncertainty", "change"),
    *("wins", "draws", "losses", "qualifying_matches"),
)
GAME_FIELDS = "rating_system", "division_names", "placement_matches"


class Finish(NamedTuple):
    season: Season
    line: GameStanding


def latest_season(zone: tzinfo) -> Season | None:
    """The one under way, or else the last that there was."""
    return Season.objects.filter(first_day__lte=timezone.localdate(timezone=zone)).first()


def fresh_starts(zone: tzinfo) -> list[tuple[datetime, Season]]:
    """The seasons so far whose start moved ratings or took divisions away, the oldest first."""
    begun = Season.objects.filter(first_day__lte=timezone.localdate(timezone=zone))
    afresh = begun.exclude(pull=0, qualify_again=False)[:FRESH_STARTS]
    return [(season.span(zone)[0], season) for season in afresh][::-1]


def fresh_start_marker(x: float, season: Season) -> Marker:
    return Marker(x, _("Fresh start: %(season)s") % {"season": season}, major=True)


def matches_in(season: Season, zone: tzinfo) -> QuerySet[Match]:
    start, end = season.span(zone)
    return Match.objects.filter(played_at__gte=start, played_at__lt=end)


def games_in(season: Season, zone: tzinfo) -> QuerySet[Game]:
    played = matches_in(season, zone).filter(RATED, PLAYED, game=OuterRef("pk"))
    return Game.objects.filter(Exists(played))


def unsettled_in(season: Season, zone: tzinfo) -> QuerySet[Match]:
    """Those that may yet count: running, waiting to be confirmed, or disputed."""
    statuses = Match.Status.PLAYING, *UNCONFIRMED
    return matches_in(season, zone).filter(rated=True, status__in=statuses)


def fixed_by(season: Season, zone: tzinfo) -> datetime:
    return season.span(zone)[1] + LONGEST_WAIT


def season_table(game: Game, season: Season, zone: tzinfo) -> Standings:
    return final_table(game, season) if season.fixed_at else live_table(game, season, zone)


def live_table(game: Game, season: Season, zone: tzinfo) -> Standings:
    lines = lines_within(game, *season.span(zone))
    placed = [line for line in lines if line.division is not None]
    ranked = sorted((line for line in placed if line.matches >= season.least_matches), key=merit)
    ranks: dict[object, int] = {}  # equals share one
    for place, line in enumerate(ranked, 1):
        line.rank = ranks.setdefault(merit(line), place)
    return grouped(lines)


def merit(line: GameStanding) -> tuple[int, ...]:
    """Titles need ranks also where ratings are hidden. Those go by what everyone can see."""
    if line.rating is None:
        return -(line.division or 0), -line.wins, line.losses
    return (-line.rating,)


def grouped(lines: list[GameStanding]) -> Standings:
    lines = sorted(lines, key=standing_order)
    return Standings(
        ranked=[line for line in lines if line.rank],
        provisional=[line for line in lines if line.division is None],
        too_few=[line for line in lines if not line.rank and line.division is not None],
    )


def final_table(game: Game, season: Season) -> Standings:
    stored = final_lines().filter(table__season=season, table__game=game)
    return grouped([finish.line for finish in finishes(stored)])


def has_drifted(game: Game, season: Season, zone: tzinfo) -> bool:
    """Whether fixing the table anew would change it."""

    def figures(table: Standings) -> dict[int, list[int | None]]:
        return {
            line.player.pk: [getattr(line, name) for name in LINE_FIELDS] for line in table.lines
        }

    return figures(final_table(game, season)) != figures(live_table(game, season, zone))


def final_lines() -> QuerySet[FinalLine]:
    """The newest season first, and each table in its order."""
    stored = FinalLine.objects.select_related("player")
    ordered = stored.order_by("-table__season__first_day", "table__game__key", "id")
    return ordered.prefetch_related(
        Prefetch("table", FinalTable.objects.select_related("season", "game"))
    )


def finishes(stored: Iterable[FinalLine]) -> list[Finish]:
    """Each line's `game` has the divisions of its time. What the game hides today is hidden."""
    found, games = [], dict[int, Game]()
    for row in stored:
        if row.table_id not in games:
            games[row.table_id] = game_as_it_was(row.table)
        figures = {name: getattr(row, name) for name in LINE_FIELDS}
        if not row.table.game.shows_rating(row.division):
            figures |= dict.fromkeys(["rating", "uncertainty", "change"])
        line = GameStanding(games[row.table_id], row.player, **figures)
        line.title = TITLES.get(row.rank or 0)
        found.append(Finish(row.table.season, line))
    return found


def game_as_it_was(table: FinalTable) -> Game:
    game = copy(table.game)
    for name in GAME_FIELDS:
        setattr(game, name, getattr(table, name))
    return game
