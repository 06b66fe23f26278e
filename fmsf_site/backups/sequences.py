"""The last id that a table gave out. Logs and links name deleted rows, so none is given twice."""

from django.db import connection
from django.db.models import Model


def last_id(model: type[Model]) -> int | None:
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


def go_on_from(model: type[Model], last: int | None) -> None:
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
