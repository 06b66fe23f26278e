"""The SQL of `commit` for PostgreSQL. One statement stores the moves of a whole batch."""

from collections.abc import Sequence
from functools import cache

import orjson
from django.db import connection

from games.matches.storage.columns import EVERY_MOVE
from games.models import Match

IS_ONE_STATEMENT = True


def append(rows: Sequence[Sequence[object]], *, wait: bool) -> set[str]:
    """Store the `usual_row`s whose matches have not changed, and return those matches' ids."""
    with connection.cursor() as cursor:
        cursor.execute(_append_sql(wait), [orjson.dumps(rows).decode()])
        return set(orjson.loads(cursor.fetchone()[0] or "[]"))


def update(columns: tuple[str, ...], rows: Sequence[Sequence[object]]) -> None:
    """Set these columns. Each row begins with its match's id."""
    with connection.cursor() as cursor:
        cursor.execute(
            f"UPDATE games_match match SET {_assignments(columns)} "
            "FROM jsonb_array_elements(%s::jsonb) AS new (cells) WHERE match.id = cells ->> 0",
            [orjson.dumps(rows).decode()],
        )


@cache
def _append_sql(wait: bool) -> str:
    return f"""
        WITH unchanged AS (
            SELECT match.id, cells
            FROM jsonb_array_elements(%s::jsonb) AS new (cells)
            JOIN games_match match ON match.id = cells ->> 0
            WHERE match.revision = (cells ->> 1)::int - 1
            FOR NO KEY UPDATE OF match {"" if wait else "SKIP LOCKED"}
        ), logged AS (
            INSERT INTO games_move (match_id, seq, record, throws, played_at)
            SELECT id, (move ->> 0)::int, move -> 1, move -> 2, statement_timestamp()
            FROM unchanged, jsonb_array_elements(cells -> -1) AS moves (move)
        ), updated AS (
            UPDATE games_match match SET {_assignments(EVERY_MOVE)}
            FROM unchanged WHERE match.id = unchanged.id
        )
        SELECT json_agg(id)::text FROM unchanged
    """


@cache
def _assignments(columns: tuple[str, ...]) -> str:
    types = {field.attname: field.db_type(connection) for field in Match._meta.concrete_fields}
    return ", ".join(
        f"{name} = cells -> {n}"
        if types[name] == "jsonb"
        else f"{name} = (cells ->> {n})::{types[name]}"
        for n, name in enumerate(columns, start=1)
    )
