"""Stores the trophies. Like a replay, it counts outside any transaction, so nobody waits."""

from collections.abc import Callable
from functools import partial

from django.db import transaction

from league.models import Pulse
from league.trophies.queries import counting
from ratings.models import Prizegiving, Trophy

COLUMNS = "player_id", "kind", "game_id", "place"


def award_trophies() -> None:
    """The worker's job. It counts only what is new, or has been marked as stale."""
    for event_id, pk in list(counting.tournaments_to_count().values_list("event", "pk")):
        award(partial(counting.count_tournament, pk), event_id, pk)
    for pk in list(counting.events_to_count().values_list("pk", flat=True)):
        award(partial(counting.count_event, pk), pk, None)


def award(
    count: Callable[[], counting.Count | None], event_id: int, tournament_id: int | None
) -> None:
    version = Pulse.read()
    if (counted := count()) is None:
        return
    places: dict[tuple[int, str, int | None], int | None] = {}
    for kind, players, game, place in counted.won:
        for player in players:  # after a merge one can be in two teams, and keeps the better place
            places.setdefault((player.pk, kind, game.pk if game else None), place)
    rows = [(*key, place) for key, place in places.items()]
    with transaction.atomic():
        # This takes the writers' lock. After a write in between, the next round counts again.
        if not Pulse.objects.filter(version=version).update(version=version):
            return
        prizegiving, _is_new = Prizegiving.objects.update_or_create(
            event_id=event_id,
            tournament_id=tournament_id,
            defaults={"at": counted.at, "stale": False},
        )
        if rows != list(prizegiving.trophies.values_list(*COLUMNS)):
            prizegiving.trophies.all().delete()
            Trophy.objects.bulk_create(
                Trophy(prizegiving=prizegiving, **dict(zip(COLUMNS, row, strict=True)))
                for row in rows
            )
            Pulse.lock_and_bump()
