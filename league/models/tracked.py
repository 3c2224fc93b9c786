"""Rows that ratings depend on announce every write, whichever way it is made.

Django sends no signal for `update()` or `bulk_create()`, and one per row for a cascading delete.
`rows_touched` covers all three, once per batch of rows and inside the write's own transaction.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

from django.db import models, transaction
from django.dispatch import Signal

# Sent with `rows`, a queryset, while those rows exist: before a change, and again after it.
rows_touched = Signal()

IDS_PER_QUERY = 5_000  # databases limit the parameters of one statement

M = TypeVar("M", bound=models.Model)
T = TypeVar("T")


def in_parts(values: Iterable[T]) -> Iterator[list[T]]:
    """As many at a time as one query takes."""
    left = iter(values)
    while part := list(islice(left, IDS_PER_QUERY)):
        yield part


def announce(model: type[models.Model], ids: Sequence[int]) -> None:
    for part in in_parts(ids):
        rows_touched.send(model, rows=model._base_manager.filter(pk__in=part))


class TrackedQuerySet(models.QuerySet[M]):
    def update(self, **values: Any) -> int:
        with transaction.atomic():
            ids = list(self.values_list("pk", flat=True))
            announce(self.model, ids)
            count = super().update(**values)
            announce(self.model, ids)
        return count

    def bulk_create(self, objs: Iterable[M], *args: Any, **options: Any) -> list[M]:
        with transaction.atomic():
            if options.get("update_conflicts"):  # may overwrite any row
                rows_touched.send(self.model, rows=self.model._base_manager.all())
            created = super().bulk_create(objs, *args, **options)
            ids = [row.pk for row in created]
            if None in ids:  # the database does not name the rows when conflicts are ignored
                rows_touched.send(self.model, rows=self.model._base_manager.all())
            else:
                announce(self.model, ids)
        return created

    def delete(self) -> tuple[int, dict[str, int]]:
        with transaction.atomic():
            announce(self.model, list(self.values_list("pk", flat=True)))
            return super().delete()

    delete.queryset_only = True  # type: ignore[attr-defined]


class Tracked(models.Model):
    objects = TrackedQuerySet.as_manager()

    class Meta:
        abstract = True

    def save(self, *args: Any, **options: Any) -> None:
        # Otherwise post_save runs after the commit, and a crash in between would lose its mark.
        with transaction.atomic():
            super().save(*args, **options)

    def delete(self, *args: Any, **options: Any) -> tuple[int, dict[str, int]]:
        with transaction.atomic():
            announce(type(self), [self.pk])
            return super().delete(*args, **options)
