"""Any write that ratings depend on marks its game stale, and asks for a replay on commit."""

from collections.abc import Callable
from functools import cache
from typing import Any

from django.db import connection, transaction
from django.db.models import Min, Model, QuerySet
from django.db.models.signals import post_delete, post_save, pre_delete, pre_save
from django.dispatch import receiver

from league.models import Game, League, Match, Season, Seat, Side, StartingLevel
from league.models.matches import RATED
from league.models.rankings import Ranking, Verdict
from league.models.tracked import announce, rows_touched
from ratings.marks import mark_if_settings_changed, mark_stale
from ratings.replay import refresh_if_short


@cache
def refresher(game_id: int) -> Callable[[], None]:
    return lambda: refresh_if_short(game_id)


def refresh_on_commit(game_id: int) -> None:
    """Once for a transaction."""
    if not any(waiting is refresher(game_id) for _, waiting, *_ in connection.run_on_commit):
        transaction.on_commit(refresher(game_id))


def rebuild(game: Game) -> None:
    mark_if_settings_changed(game)
    mark_stale(game.pk)
    refresh_on_commit(game.pk)


def mark_from_first(matches: QuerySet[Match]) -> None:
    # The earliest time and the lowest id can come from different matches. The place that they
    # make together is never later than the first of the matches, which is all that matters.
    per_game = matches.filter(RATED).order_by().values_list("game")
    for game_id, time, match_id in per_game.annotate(Min("played_at"), Min("id")):
        mark_stale(game_id, (time, match_id))
        refresh_on_commit(game_id)


def row_saved(sender: type[Model], instance: Model, **_: Any) -> None:
    """Runs before the save too, so that a moved match also marks its old game and time."""
    if instance.pk is not None:
        announce(sender, [instance.pk])


for model in (Match, Side, Seat, StartingLevel, Ranking, Verdict, Game, Season, League):
    pre_save.connect(row_saved, model)
    post_save.connect(row_saved, model)


@receiver(pre_delete, sender=Ranking)
def ranking_deleted(instance: Ranking, origin: Any, **_: Any) -> None:
    """When it goes with its player. Rankings that are deleted themselves have been announced."""
    if getattr(origin, "model", None) is not Ranking:
        announce(Ranking, [instance.pk])


@receiver(rows_touched, sender=Match)
def matches_touched(rows: QuerySet[Match], **_: Any) -> None:
    mark_from_first(rows)


@receiver(rows_touched, sender=Side)
@receiver(rows_touched, sender=Seat)
def parts_touched(rows: QuerySet[Side | Seat], **_: Any) -> None:
    mark_from_first(Match.objects.filter(pk__in=rows.values("match")))


@receiver(rows_touched, sender=StartingLevel)
def levels_touched(rows: QuerySet[StartingLevel], **_: Any) -> None:
    for game_id in set(rows.values_list("game", flat=True)):
        # With no match to replay, the new revision still tells forecasts to load the new level.
        mark_stale(game_id, since=None)
        refresh_on_commit(game_id)
        players = rows.filter(game=game_id).values("player")
        mark_from_first(Match.objects.filter(game=game_id, seats__player__in=players))


@receiver(rows_touched, sender=Ranking)
@receiver(rows_touched, sender=Verdict)
def rankings_touched(rows: QuerySet[Ranking | Verdict], **_: Any) -> None:
    for game_id, time in rows.order_by().values_list("game").annotate(Min("given_at")):
        mark_stale(game_id, (time, 0))
        refresh_on_commit(game_id)


@receiver(rows_touched, sender=Game)
def games_touched(rows: QuerySet[Game], **_: Any) -> None:
    for game in rows:
        if mark_if_settings_changed(game):
            refresh_on_commit(game.pk)


@receiver(rows_touched, sender=Season)
@receiver(rows_touched, sender=League)
@receiver(post_delete, sender=Season)
@receiver(post_delete, sender=League)
def seasons_touched(**_: Any) -> None:
    """The league's time zone decides when a season starts."""
    games_touched(Game.objects.all())
