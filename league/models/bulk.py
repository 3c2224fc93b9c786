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
    table = f"{quote(model._meta.db_table)} ({', '.join(map(quote, columns))})"
    statement = f"INSERT INTO {table} VALUES ({', '.join(['%s'] * len(columns))})"
    left = iter(rows)
    with connection.cursor() as cursor, connection.wrap_database_errors:
        while some := list(islice(left, ROWS_AT_ONCE)):
            if connection.vendor == "postgresql":  # there, each INSERT is planned anew
                with cursor.copy(f"COPY {table} FROM STDIN") as copy:
                    for row in some:
                        copy.write_row(row)
            else:
                cursor.executemany(statement, some)  # type: ignore[arg-type]
