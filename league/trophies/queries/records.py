"""A player's best in one game, over all their matches."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, F, Max

from league.dashboard.queries.highlights import SHORTEST_STREAK
from league.dashboard.queries.tally import UPSET_BELOW
from league.history.queries.career import played_snapshots
from league.models import Game, Player, Seat
from ratings.engine.state import WIN


class Best(NamedTuple):
    figure: float
    match_id: int
    played_at: datetime


def longest_run(player: Player, game: Game) -> Best | None:
    """With the match that ended it. Within a run, the count of draws and losses stands still."""
    wins = played_snapshots(player, game).filter(outcome=WIN)
    runs = wins.values(setbacks=F("draws") + F("losses")).annotate(
        length=Count("pk"), last=Max("step")
    )
    longest = runs.order_by("-length", "last").values_list("length", "last")[:1]
    for length, step in longest:
        last = wins.filter(step=step).values_list("match", "played_at").first()
        if last and length >= SHORTEST_STREAK:
            return Best(length, *last)
    return None


def biggest_upset(player: Player, game: Game) -> Best | None:
    """Chosen as an event's is. The figure is the chance to win."""
    upsets = played_snapshots(player, game).filter(outcome=WIN, expected__lt=UPSET_BELOW)
    best = upsets.order_by("expected", "step").values_list("win_chance", "match", "played_at")
    return next(map(Best._make, best[:1]), None)


def best_score(player: Player, game: Game) -> Best | None:
    """Friendlies count, as in the other tables of scores."""
    seats = Seat.objects.filter(
        player=player, match__game=game, match__status="finished", match__assumed=False
    )
    order = "-score" if game.high_score_wins else "score"
    best = seats.exclude(score=None).order_by(order, "match__played_at", "match_id")
    return next(map(Best._make, best.values_list("score", "match", "match__played_at")[:1]), None)
