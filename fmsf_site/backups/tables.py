"""Dump and load one table: its rows, in batches, and its id sequence."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from django.conf import settings
from django.db import DataError, IntegrityError, connection, transaction
from django.db.models import Model

from fmsf_site.backups import values
from fmsf_site.backups.archive import damaged
from fmsf_site.core.errors import Refusal

BATCH_SIZE = 250
"""Small enough that a batch of pictures fits in memory."""

Row = list[Any]


def dump(model: type[Model]) -> Iterator[bytes]:
    """Yield a header line, and then a line for each row."""
    label, fields, rows = model._meta.label_lower, _fields(model), model._base_manager
    last_id = _last_id(model)
    yield values.encode_line(
        {"table": label, "columns": list(fields), "rows": rows.count(), "last_id": last_id}
    )
    selected = rows.order_by("pk").values_list(*map(values.select_expression, fields.values()))
    for row in selected.iterator(BATCH_SIZE):
        line = values.encode_line(row)
        if len(line) > settings.FMSF_MAX_BACKUP_ROW_BYTES:
            raise Refusal("too-large", f"Row {row[0]!r} of {label} is too large for a backup.")
        yield line


def load(model: type[Model], header: dict[str, Any], lines: Iterator[Any]) -> None:
    """Insert the rows with plain SQL, so that no signal, default or `auto_now` changes them."""
    by_name = _fields(model)
    if sorted(header["columns"]) != sorted(by_name):
        raise damaged(f"{model._meta.label_lower} has the wrong columns")
    fields = [by_name[name] for name in header["columns"]]
    decoders = [values.decoder_for(field) for field in fields]
    rows = (
        [None if cell is None else decode(cell) for decode, cell in zip(decoders, row, strict=True)]
        for row in _next_rows(lines, header["rows"])
    )
    while batch := list(islice(rows, BATCH_SIZE)):
        if _insert(model, fields, batch):
            _insert_singly(model, fields, batch)
    _set_last_id(model, header["last_id"])


def _next_rows(lines: Iterator[Any], count: int) -> Iterator[Row]:
    for _ in range(count):
        if (row := next(lines, None)) is None:
            raise damaged("it ends in the middle of a table")
        yield row


def _fields(model: type[Model]) -> dict[str, values.Field]:
    """Return the stored fields by name, the primary key first."""
    stored = [field for field in model._meta.local_concrete_fields if not field.generated]
    return {field.attname: field for field in sorted(stored, key=lambda f: not f.primary_key)}


def _insert(model: type[Model], fields: Sequence[values.Field], rows: list[Row]) -> str:
    """Insert the rows, and return the database's error message, or "" if it took them."""
    quote = connection.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    target = f"{quote(model._meta.db_table)} ({columns})"
    try:
        with transaction.atomic(), connection.cursor() as cursor, connection.wrap_database_errors:
            if connection.vendor == "postgresql":
                with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                    for row in rows:
                        copy.write_row(row)
            else:
                placeholders = ", ".join(["%s"] * len(fields))
                cursor.executemany(f"INSERT INTO {target} VALUES ({placeholders})", rows)
    except (DataError, IntegrityError) as error:
        return str(error).partition("\n")[0] or "it is refused"
    return ""


def _insert_singly(model: type[Model], fields: Sequence[values.Field], rows: list[Row]) -> None:
    """Find and report the bad row. Only SQLite takes a NUL or an overlong text, for example."""
    for row in rows:
        if problem := _insert(model, fields, [row]):
            raise Refusal(
                "does-not-fit",
                f"{connection.display_name} cannot hold row {row[0]!r} of "
                f"{model._meta.label_lower}: {problem}. "
                "Correct it on the old site, and back that up again.",
            )


def _last_id(model: type[Model]) -> int | None:
    """Return the last id given out. Logs and links name deleted rows, so no id may be reused."""
    if not model._meta.auto_field:
        return None
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))"
            cursor.execute(query, _table_and_pk(model))
        else:
            query = "SELECT max(seq) FROM sqlite_sequence WHERE name = %s"
            cursor.execute(query, [model._meta.db_table])
        return cursor.fetchone()[0] or None


def _set_last_id(model: type[Model], last: int | None) -> None:
    if not model._meta.auto_field:
        return
    highest = model._base_manager.order_by("-pk").values_list("pk", flat=True).first()
    if not (last := max(last or 0, highest or 0)):
        return
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            query = "SELECT setval(pg_get_serial_sequence(%s, %s), %s)"
            cursor.execute(query, [*_table_and_pk(model), last])
        else:
            table = model._meta.db_table
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])


def _table_and_pk(model: type[Model]) -> list[str]:
    return [connection.ops.quote_name(model._meta.db_table), str(model._meta.pk.column)]
