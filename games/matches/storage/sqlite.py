"""The SQL of `commit` for SQLite.

Each statement takes the whole batch, since the thread has to win the GIL back after every one.
"""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cache
from typing import Any

import orjson
from django.db import connection
from django.utils import timezone

from games.matches.storage.columns import EVERY_MOVE

IS_ONE_STATEMENT = False

_UNCHANGED = """
    SELECT json_group_array(match.id)
    FROM json_each(%s) AS new CROSS JOIN games_match AS match
    WHERE match.id = new.key AND match.revision = new.value - 1
"""
_INSERT = """
    INSERT INTO games_move (played_at, match_id, seq, record, throws)
    SELECT %s, json_extract(value, '$[0]'), json_extract(value, '$[1]'),
        json_extract(value, '$[2]'), json_extract(value, '$[3]')
    FROM json_each(%s)
"""


def append(rows: Sequence[Sequence[Any]], *, wait: bool) -> set[str]:
    """Store the `usual_row`s whose matches have not changed, and return those matches' ids.

    The transaction has the whole database to itself, so there is nothing to `wait` for.
    """
    with connection.cursor() as cursor:
        cursor.execute(_UNCHANGED, [_json({row[0]: row[1] for row in rows})])
        unchanged = set(orjson.loads(cursor.fetchone()[0]))
        rows = [row for row in rows if row[0] in unchanged]
        cursor.execute(_update_sql(EVERY_MOVE), [_json([row[:-1] for row in rows])])
        if moves := [(row[0], *move) for row in rows for move in row[-1]]:
            cursor.execute(_INSERT, [_time(timezone.now()), _json(moves)])
    return unchanged


def update(columns: tuple[str, ...], rows: Sequence[Sequence[object]]) -> None:
    """Set these columns. Each row begins with its match's id."""
    with connection.cursor() as cursor:
        cursor.execute(_update_sql(columns), [_json(rows)])


@cache
def _update_sql(columns: tuple[str, ...]) -> str:
    cells = (f"{name} = json_extract(value, '$[{n}]')" for n, name in enumerate(columns, start=1))
    return (
        f"UPDATE games_match SET {', '.join(cells)} "
        "FROM json_each(%s) WHERE games_match.id = json_extract(value, '$[0]')"
    )


def _json(rows: object) -> str:
    return orjson.dumps(rows, default=_time, option=orjson.OPT_PASSTHROUGH_DATETIME).decode()


def _time(moment: datetime) -> str:
    """Format a time as Django stores it in SQLite."""
    return str(moment.astimezone(UTC))[:-6]
