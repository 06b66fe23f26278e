"""Insert many rows quickly, for a transaction that others are waiting on.

`bulk_create` spends most of its time converting values, and on SQLite sends only 999 at a time.
Here the converting is a step of its own, which can come before the transaction.
"""

from collections.abc import Mapping, Sequence
from itertools import chain
from operator import itemgetter

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Model

Row = Mapping[str, object]
"""Values as the database takes them, by column. A text or an integer needs no converting."""

PARAMETERS_PER_QUERY = 32_766
"""SQLite's limit."""


def to_row(instance: Model) -> dict[str, object]:
    """Convert an unsaved instance. An id that the database assigns is left out."""
    meta, database = instance._meta, connections[DEFAULT_DB_ALIAS]
    return {
        str(field.column): field.get_db_prep_save(field.pre_save(instance, True), database)
        for field in meta.concrete_fields
        if field is not meta.auto_field
    }


def insert_rows(model: type[Model], rows: Sequence[Row], *, replace_on: Sequence[str] = ()) -> None:
    """Insert rows that all have the same two or more columns.

    `replace_on` are the columns of a unique key: a row that has the key already is updated.
    """
    if not rows:
        return
    columns, quote = list(rows[0]), connection.ops.quote_name
    into = f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(map(quote, columns))})"
    upsert = ""
    if replace_on:
        others = (quote(column) for column in columns if column not in replace_on)
        updates = ", ".join(f"{column} = excluded.{column}" for column in others)
        upsert = f"ON CONFLICT ({', '.join(map(quote, replace_on))}) DO UPDATE SET {updates}"
    one_row, size = f"({', '.join(['%s'] * len(columns))})", PARAMETERS_PER_QUERY // len(columns)
    with connection.cursor() as cursor:
        for start in range(0, len(rows), size):
            batch = rows[start : start + size]
            values = list(chain.from_iterable(map(itemgetter(*columns), batch)))
            cursor.execute(f"{into} VALUES {', '.join([one_row] * len(batch))} {upsert}", values)
