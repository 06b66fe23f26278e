"""One table's rows, out of the database and into it, a few at a time."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from django.conf import settings
from django.db import DataError, IntegrityError, connection, transaction
from django.db.models import Model

from fmsf_site.backups import values
from fmsf_site.backups.archive import damaged
from fmsf_site.core.errors import Refusal

ROWS_AT_ONCE = 250
"""Few enough that a table of pictures fits in memory."""

Row = list[Any]


def dump(model: type[Model]) -> Iterator[bytes]:
    """A heading, and then a line for each row."""
    label, fields, rows = model._meta.label_lower, _fields(model), model._base_manager
    last_id = _last_id(model)
    yield values.encode_line(
        {"table": label, "columns": list(fields), "rows": rows.count(), "last_id": last_id}
    )
    selected = rows.order_by("pk").values_list(*map(values.select_expression, fields.values()))
    for row in selected.iterator(ROWS_AT_ONCE):
        line = values.encode_line(row)
        if len(line) > settings.FMSF_MAX_BACKUP_ROW_BYTES:
            raise Refusal("too-large", f"Row {row[0]!r} of {label} is too large for a backup.")
        yield line


def load(model: type[Model], heading: dict[str, Any], lines: Iterator[Any]) -> None:
    """Past the models, so that no signal, default or `auto_now` changes anything."""
    by_name = _fields(model)
    if sorted(heading["columns"]) != sorted(by_name):
        raise damaged(f"{model._meta.label_lower} has the wrong columns")
    fields = [by_name[name] for name in heading["columns"]]
    readers = [values.decoder_for(field) for field in fields]
    rows = (
        [None if value is None else read(value) for read, value in zip(readers, row, strict=True)]
        for row in _next_rows(lines, heading["rows"])
    )
    while some := list(islice(rows, ROWS_AT_ONCE)):
        if _insert(model, fields, some):
            _insert_singly(model, fields, some)
    _set_last_id(model, heading["last_id"])


def _next_rows(lines: Iterator[Any], count: int) -> Iterator[Row]:
    for _ in range(count):
        if (row := next(lines, None)) is None:
            raise damaged("it ends in the middle of a table")
        yield row


def _fields(model: type[Model]) -> dict[str, values.Field]:
    """The primary key comes first."""
    stored = [field for field in model._meta.local_concrete_fields if not field.generated]
    return {field.attname: field for field in sorted(stored, key=lambda f: not f.primary_key)}


def _insert(model: type[Model], fields: Sequence[values.Field], rows: list[Row]) -> str:
    """The database's objection, if it has one."""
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
                blanks = ", ".join(["%s"] * len(fields))
                cursor.executemany(f"INSERT INTO {target} VALUES ({blanks})", rows)
    except (DataError, IntegrityError) as error:
        return str(error).partition("\n")[0] or "it is refused"
    return ""


def _insert_singly(model: type[Model], fields: Sequence[values.Field], rows: list[Row]) -> None:
    """To name the row, such as one with a NUL or an overlong text, which only SQLite takes."""
    for row in rows:
        if objection := _insert(model, fields, [row]):
            raise Refusal(
                "does-not-fit",
                f"{connection.display_name} cannot hold row {row[0]!r} of "
                f"{model._meta.label_lower}: {objection}. "
                "Correct it on the old site, and back that up again.",
            )


def _last_id(model: type[Model]) -> int | None:
    if not model._meta.auto_field:
        return None
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))"
            cursor.execute(query, _column(model))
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
            cursor.execute(query, [*_column(model), last])
        else:
            table = model._meta.db_table
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])


def _column(model: type[Model]) -> list[str]:
    return [connection.ops.quote_name(model._meta.db_table), str(model._meta.pk.column)]
