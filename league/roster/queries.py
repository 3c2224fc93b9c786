"""Player ids that are stored in JSON lists, where no foreign key notices a merge or a deletion."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

from django.db.models import Model
from django.utils.translation import gettext as _

from league.core.refusal import Refusal
from league.models import Player
from league.models.picking import BenchRound
from league.models.players import FormerSlug
from league.models.rankings import Ranking, Verdict

# Not the change log, which shows a deleted player as such.
ID_LISTS: tuple[tuple[type[Model], str], ...] = (
    (BenchRound, "playing"),
    (BenchRound, "benched"),
    (Ranking, "order"),
    (Ranking, "unknown"),
    (Verdict, "judges"),
    (Verdict, "better_than"),
    (Verdict, "as_good_as"),
)


class StaleList(NamedTuple):
    model: type[Model]
    field: str
    row_id: int
    ids: list[Any]
    dead_ids: set[int]


def stale_lists() -> Iterator[StaleList]:
    for model, field in ID_LISTS:
        rows = list(model._default_manager.values_list("pk", field))
        living = set(Player.objects.values_list("pk", flat=True))  # last, as one may just be added
        for row_id, ids in rows:
            if dead_ids := set(chain(*groups_of(field, ids))) - living:
                yield StaleList(model, field, row_id, ids, dead_ids)


def heirs_by_id() -> dict[int | None, int]:
    """Whom each merged record's id now stands for."""
    return dict(FormerSlug.objects.values_list("former_id", "player"))


def groups_of(field: str, ids: Any) -> Sequence[Sequence[int]]:
    """Only a ranking's order has more than one."""
    return ids if field == "order" else [ids]


def mend_ids(
    field: str, ids: Any, dead_ids: Iterable[int], heirs: Mapping[int | None, int]
) -> list[Any]:
    groups = groups_of(field, ids)
    for dead in sorted(dead_ids):
        groups = swap_ranked(groups, dead, heirs.get(dead))
    return list(groups if field == "order" else chain(*groups))


def swap_ranked(groups: Sequence[Sequence[int]], old: int, new: int | None) -> list[list[int]]:
    """Groups that had both keep the place of the new one. With none, the old one just goes."""
    heir = None if new in set(chain(*groups)) else new
    swapped = ([heir if each == old else each for each in group] for group in groups)
    return [left for group in swapped if (left := list(filter(None, group)))]


def retired_among(players: Iterable[Player]) -> list[Player]:
    """As stored now, which the objects may not show."""
    return list(Player.objects.filter(pk__in=[player.pk for player in players], retired=True))


def check_not_retired(players: Iterable[Player], field: str = "") -> None:
    if retired := retired_among(players):
        message = _("%(player)s has retired. An organiser can bring them back.")
        raise Refusal(message % {"player": retired[0]}, field)
