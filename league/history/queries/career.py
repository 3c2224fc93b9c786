"""A player's way through a game, read from a bounded number of snapshots."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.db.models import F, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from league.history.queries.seasons import fresh_starts
from league.history.queries.tables import own_snapshots
from league.models import Game, Player, Season
from ratings.models import Rating, RatingSnapshot

CURVE_POINTS = 150  # about two pixels each on a phone
LATEST_POINTS = 50
DIVISION_CHANGES = 6
RECENT_MATCHES = 200  # how far back a game's page looks for changes of division


class Stop(NamedTuple):
    """One played match on a curve."""

    match_id: int
    number: int  # 1 for the player's first played match
    played_at: datetime
    event: str | None
    outcome: str
    rating_before: float
    rating_after: float
    uncertainty_before: float
    uncertainty_after: float
    division_before: int | None
    division_after: int | None


class FreshStart(NamedTuple):
    """What a season's start did to a player. Several with no match between them count as one."""

    season: Season  # the latest of them
    at: datetime
    number: int  # of their last match before it
    rating_before: float
    division_before: int | None
    rating_after: float
    uncertainty_after: float
    division_after: int | None


class Peak(NamedTuple):
    """A player's best rating. With no match, it is the one that they have now."""

    rating: float
    match_id: int | None = None
    played_at: datetime | None = None
    step: int | None = None
    played: int = 0  # matches by then


@dataclass(frozen=True)
class Curve:
    player: Player
    stops: list[Stop]
    sampled: bool
    fresh_starts: list[FreshStart]
    now: Rating | None
    peak: Peak | None


def sample_steps(steps: int) -> list[int]:
    """Evenly spread from the first to the last."""
    count = min(steps, CURVE_POINTS)
    return [1 + (steps - 1) * index // max(count - 1, 1) for index in range(count)]


def played_snapshots(player: Player, game: Game) -> QuerySet[RatingSnapshot]:
    """The latest first."""
    snapshots = RatingSnapshot.objects.filter(player=player, game=game)
    return snapshots.exclude(outcome="").order_by("-step")


def curve_of(player: Player, game: Game, latest_only: bool = False) -> Curve:
    rating = Rating.objects.filter(player=player, game=game).first()
    steps, starts = (rating.steps, fresh_starts_of(rating, game)) if rating else (0, {})
    snapshots = played_snapshots(player, game)
    peak = peak_of(rating) if rating and not game.hide_ratings else None
    sampled = steps > CURVE_POINTS and not latest_only
    if sampled:
        highest = [peak.step] if peak and peak.step else []
        snapshots = snapshots.filter(step__in=[*sample_steps(steps), *starts, *highest])
    rows = snapshots.annotate(
        number=F("wins") + F("draws") + F("losses"), event=F("match__event__name")
    ).values_list(*Stop._fields)
    stops = [Stop(*row) for row in (rows[:LATEST_POINTS] if latest_only else rows)][::-1]
    within = [start for start in starts.values() if stops and start.number >= stops[0].number]
    return Curve(player, stops, sampled, within, rating, peak)


def peak_of(rating: Rating) -> Peak | None:
    if rating.peak is None:
        return None
    own = RatingSnapshot.objects.filter(player=rating.player_id, game=rating.game_id)
    held = own.filter(Q(rating_after=rating.peak) | Q(rating_before=rating.peak))
    move = held.exclude(wins=0, draws=0, losses=0).order_by("step").first()
    if move is None:
        return Peak(rating.peak)
    went_in_with_it = bool(move.outcome) and move.rating_after != rating.peak
    played = move.wins + move.draws + move.losses - went_in_with_it
    return Peak(rating.peak, move.match_id, move.played_at, move.step, played)


def fresh_starts_of(rating: Rating, game: Game) -> dict[int, FreshStart]:
    """By the player's last step before each."""
    starts = fresh_starts(timezone.get_current_timezone())
    if not starts:
        return {}
    latest = own_snapshots(game).order_by("-played_at", "-step").values("step")
    columns = (Subquery(latest.filter(played_at__lt=at)[:1]) for at, _ in starts)
    steps = next(iter(Rating.objects.filter(pk=rating.pk).values_list(*columns)), ())
    seasons = {step: start for step, start in zip(steps, starts, strict=False) if step}
    own = RatingSnapshot.objects.filter(game=game, player=rating.player_id)
    moves = {move.step: move for move in own.filter(step__in=[*seasons, *(n + 1 for n in seasons)])}
    found = {}
    for step, (at, season) in seasons.items():
        after = rating.rating, rating.uncertainty, rating.division
        if then := moves.get(step + 1):
            after = then.rating_before, then.uncertainty_before, then.division_before
        if last := moves.get(step):  # a replay may have come between the queries
            number, before = last.wins + last.draws + last.losses, last.rating_after
            found[step] = FreshStart(season, at, number, before, last.division_after, *after)
    return found


def changed_division() -> Q:
    """Placed for the first time, promoted or relegated."""
    return Q(division_after__isnull=False) & ~Q(division_after=Coalesce("division_before", -1))


def division_changes_of(player: Player, game: Game) -> list[RatingSnapshot]:
    return list(played_snapshots(player, game).filter(changed_division())[:DIVISION_CHANGES])


def division_changes_in(game: Game) -> list[RatingSnapshot]:
    snapshots = RatingSnapshot.objects.filter(game=game).order_by("-position")
    latest = snapshots.values_list("position", flat=True).first() or 0
    recent = snapshots.filter(changed_division(), position__gt=latest - RECENT_MATCHES)
    return list(recent.exclude(outcome="").select_related("player")[:DIVISION_CHANGES])
