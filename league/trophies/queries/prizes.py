"""The stored trophies and the titles of final tables, as one kind of thing."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from league.models import Game, Player, Season
from league.models.seasons import TITLES, FinalLine
from ratings.models import Prizegiving, Trophy

SEASON = "season"  # a kind beside those of `Trophy`
SHELF = 3
MOST_DECORATED = 10


class Occasion(NamedTuple):
    kind: str  # "event", "tournament" or "season"
    pk: int
    name: str
    at: datetime


@dataclass(frozen=True)
class Prize:
    player: Player
    kind: str
    place: int | None  # None for an award
    game: Game | None
    occasion: Occasion
    url: str


class Haul(NamedTuple):
    """In the order that ranks them."""

    firsts: int
    seconds: int
    thirds: int
    awards: int


class Cabinet(NamedTuple):
    latest_win: Prize | None
    shelf: list[Prize]  # the best of the rest
    total: int

    @property
    def has_more(self) -> bool:
        return self.total > len(self.shelf) + bool(self.latest_win)


def trophies(player: Player | None = None) -> QuerySet[Trophy]:
    """Where a game has hidden its ratings since, who gained the most is hidden at once."""
    shown = Trophy.objects.exclude(kind=Trophy.Kind.IMPROVED, game__hide_ratings=True)
    shown = shown.select_related("player", "game", "prizegiving__event", "prizegiving__tournament")
    return shown.filter(player=player) if player else shown


def titles(player: Player | None = None) -> QuerySet[FinalLine]:
    """Of two lines that a merge has left a player in one table, the better one."""
    better = FinalLine.objects.filter(
        table=OuterRef("table"), player=OuterRef("player"), pk__lt=OuterRef("pk")
    )
    lines = FinalLine.objects.filter(~Exists(better), rank__in=list(TITLES))
    lines = lines.select_related("player", "table__season", "table__game")
    return lines.filter(player=player) if player else lines


def any_prizes() -> bool:
    return Trophy.objects.exists() or titles().exists()


def occasion_of(source: Prizegiving | Season) -> Occasion:
    if isinstance(source, Season):
        end = source.span(timezone.get_current_timezone())[1]
        return Occasion(SEASON, source.pk, source.name, end - timedelta(seconds=1))
    kind = "tournament" if source.tournament_id else "event"
    return Occasion(kind, source.pk, str(source), source.at)


def prizes_from(won: Iterable[Trophy], lines: Iterable[FinalLine]) -> list[Prize]:
    prizes = []
    for trophy in won:
        occasion, url = occasion_of(trophy.prizegiving), trophy.prizegiving.get_absolute_url()
        prizes.append(Prize(trophy.player, trophy.kind, trophy.place, trophy.game, occasion, url))
    for line in lines:
        season, game = line.table.season, line.table.game
        url = f"{game.get_absolute_url()}?season={season.pk}"
        prizes.append(Prize(line.player, SEASON, line.rank, game, occasion_of(season), url))
    return prizes


def cabinet_of(player: Player) -> Cabinet:
    """Places come before awards, and among equals the latest."""
    won, lines, last = trophies(player), titles(player), len(TITLES) + 1
    merit = F("place").asc(nulls_last=True)
    best = prizes_from(
        won.order_by(merit, "-prizegiving__at", "id")[: SHELF + 1],
        lines.order_by("rank", "-table__season__first_day", "id")[: SHELF + 1],
    )
    best.sort(key=lambda prize: (prize.place or last, -prize.occasion.at.timestamp()))
    latest_win = best.pop(0) if best and best[0].place == 1 else None
    return Cabinet(latest_win, best[:SHELF], won.count() + lines.count())


def most_decorated(only: Player | None = None) -> list[tuple[Player, Haul]]:
    """In the order of a medal table."""
    counts: dict[int, Counter[int | None]] = defaultdict(Counter)
    for rows, column in ((trophies(only), "place"), (titles(only), "rank")):
        for pk, place, count in rows.order_by().values_list("player", column).annotate(Count("pk")):
            counts[pk][place] += count
    hauls = {pk: Haul(*(own[place] for place in (*TITLES, None))) for pk, own in counts.items()}
    best = sorted(hauls, key=lambda pk: (hauls[pk], -pk), reverse=True)[:MOST_DECORATED]
    players = Player.objects.in_bulk(best)
    return [(players[pk], hauls[pk]) for pk in best if pk in players]


def latest_occasions(player: Player | None, most: int) -> list[Occasion]:
    """Those at which something was won."""
    given = Prizegiving.objects.filter(Exists(trophies(player).filter(prizegiving=OuterRef("pk"))))
    seasons = Season.objects.filter(Exists(titles(player).filter(table__season=OuterRef("pk"))))
    latest = given.select_related("event", "tournament").order_by("-at", "-id")
    found = [*map(occasion_of, latest[:most]), *map(occasion_of, seasons[:most])]
    return sorted(found, key=lambda occasion: occasion.at, reverse=True)[:most]


def prizes_at(occasions: list[Occasion], player: Player | None) -> dict[Occasion, list[Prize]]:
    seasons = [each.pk for each in occasions if each.kind == SEASON]
    given = Q(prizegiving__in=[each.pk for each in occasions if each.kind != SEASON])
    lines = titles(player).filter(table__season__in=seasons).order_by("table__game__key", "id")
    found: dict[Occasion, list[Prize]] = {}
    for prize in prizes_from(trophies(player).filter(given), lines):
        found.setdefault(prize.occasion, []).append(prize)
    return {each: found[each] for each in occasions if each in found}
