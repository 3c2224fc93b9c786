"""A view loads its objects before an action takes the write lock. They can go in between."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ObjectDoesNotExist
from django.db import DatabaseError
from django.db.models import Model
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from league.core.refusal import Refusal

FOREIGN_KEY_VIOLATION = "23503"  # in PostgreSQL


@contextmanager
def refusing_vanished() -> Iterator[None]:
    """The database notices by itself, so an action that succeeds pays nothing for this."""
    try:
        yield
    except (ObjectDoesNotExist, DatabaseError) as error:
        if not is_missing_row(error):
            raise
        raise Refusal(
            _("Something here has just been merged or deleted, so nothing was saved.")
        ) from None


def is_missing_row(error: Exception) -> bool:
    cause = error.__cause__
    return (
        isinstance(error, ObjectDoesNotExist)
        or (type(error) is DatabaseError and cause is None)  # `save(update_fields=…)` found none
        or getattr(cause, "sqlite_errorcode", None) == sqlite3.SQLITE_CONSTRAINT_FOREIGNKEY
        or getattr(cause, "sqlstate", None) == FOREIGN_KEY_VIOLATION
    )


def check_still_stored(*rows: Model) -> None:
    """For ids that no foreign key holds. It asks once for each model."""
    by_model: dict[type[Model], dict[int, Model]] = defaultdict(dict)
    for each in rows:
        by_model[each._meta.model][each.pk] = each
    for model, given in by_model.items():
        stored = model._base_manager.filter(pk__in=given).values_list("pk", flat=True)
        if gone := given.keys() - set(stored):
            name = getattr(given[min(gone)], "name", "") or capfirst(model._meta.verbose_name)
            message = _("“%(name)s” has just been merged or deleted, so nothing was saved.")
            raise Refusal(message % {"name": name})
