"""For work that must take as many queries for many things as for a few."""

from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext


def names(size):
    return [f"P{number}" for number in range(size)]


def counted(work, *arguments, **options):
    with CaptureQueriesContext(connection) as queries:
        reply = work(*arguments, **options)
    assert getattr(reply, "status_code", 200) < 400
    return len(queries)


def assert_same_count(count_at):
    counts = []
    for size in (2, 2, 8):  # the first fills Django's caches
        with transaction.atomic():
            counts.append(count_at(size))
            transaction.set_rollback(True)
    assert counts[1] == counts[2], counts
