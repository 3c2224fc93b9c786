from collections.abc import Iterable, Sequence
from itertools import islice

from django.db import DEFAULT_DB_ALIAS, connections, models

ROWS_AT_ONCE = 5_000  # Django holds on to every row of one call, even from a generator
UPDATES_AT_ONCE = 500  # `bulk_update` compares each row of a statement with every other


def insert_rows(
    model: type[models.Model],
    columns: Sequence[str],
    rows: Iterable[Sequence[object]],
    alias: str = DEFAULT_DB_ALIAS,
) -> None:
    """Inserts values that are ready for the database, several times faster than `bulk_create`."""
    connection = connections[alias]
    quote = connection.ops.quote_name
    names, blanks = ", ".join(map(quote, columns)), ", ".join(["%s"] * len(columns))
    with connection.cursor() as cursor:
        statement = f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({blanks})"
        left = iter(rows)
        while some := list(islice(left, ROWS_AT_ONCE)):
            cursor.executemany(statement, some)  # type: ignore[arg-type]
