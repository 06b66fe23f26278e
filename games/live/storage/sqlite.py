"""Storing steps in SQLite, on a thread of their own.

Each statement takes the whole batch, since the thread has to win the GIL back after every one.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import orjson
from django.db import connection, transaction
from django.utils import timezone

from games.matches.services.endings import RESULT_FIELDS
from games.matches.services.fast_moves import Step


def _rows(*columns: str) -> str:
    """Return a query that reads its one parameter, a JSON list of lists, as a table."""
    cells = (f"json_extract(value, '$[{n}]') AS {name}" for n, name in enumerate(columns))
    return f"SELECT {', '.join(cells)} FROM json_each(%s)"


# The plus signs keep the planner to the primary key.
_UNCHANGED = f"""
SELECT json_group_array(match.id)
FROM ({_rows("id", "version", "due_at")}) AS was CROSS JOIN games_match AS match
WHERE match.id = was.id AND +match.version = was.version AND +match.due_at = was.due_at
    AND NOT EXISTS (SELECT 1 FROM games_heldmove WHERE match_id = match.id)
"""
_UPDATE = f"""
UPDATE games_match
SET version = step.version, seq = step.seq, turn_began_at = step.began_at,
    under_way = step.under_way, clocks = step.clocks, due_at = step.due_at
FROM ({_rows("id", "version", "seq", "began_at", "under_way", "clocks", "due_at")}) AS step
WHERE games_match.id = step.id
"""
_FINISH = f"""
UPDATE games_match
SET status = step.status, ended_at = step.ended_at, ending = step.ending,
    winners = step.winners, scores = step.scores
FROM ({_rows("id", *RESULT_FIELDS)}) AS step
WHERE games_match.id = step.id
"""
_INSERT = f"""
INSERT INTO games_move (throws, played_at, match_id, seq, record)
SELECT '[]', %s, * FROM ({_rows("match_id", "seq", "record")})
"""


class SqliteStorage:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="writer")

    async def append(self, steps: list[Step]) -> set[str]:
        """Store the steps whose matches are as they assumed, and return those matches' ids."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, _append, steps)

    async def close(self) -> None:
        await asyncio.get_running_loop().run_in_executor(self._thread, lambda: connection.close())


@transaction.atomic
def _append(steps: list[Step]) -> set[str]:
    with connection.cursor() as cursor:
        before = [step.before.match for step in steps]
        cursor.execute(_UNCHANGED, [_json([(m.id, m.version, _time(m.due_at)) for m in before])])
        unchanged = set(orjson.loads(cursor.fetchone()[0]))
        steps = [step for step in steps if step.before.match.id in unchanged]
        matches = [
            (m.id, m.version, m.seq, _time(m.turn_began_at), m.under_way, m.clocks, _time(m.due_at))
            for m in (step.after.match for step in steps)
        ]
        moves = [
            (step.before.match.id, seq, record)
            for step in steps
            for seq, record in enumerate(step.records, step.before.match.seq)
        ]
        cursor.execute(_UPDATE, [_json(matches)])
        cursor.execute(_INSERT, [_time(timezone.now()), _json(moves)])
        if results := [
            (m.id, m.status, _time(m.ended_at), m.ending, m.winners, m.scores)
            for step in steps
            if (m := step.after.match).ended_at
        ]:
            cursor.execute(_FINISH, [_json(results)])
    return unchanged


def _json(rows: object) -> str:
    return orjson.dumps(rows).decode()


def _time(moment: datetime | None) -> str | None:
    """Format a time as Django stores it in SQLite."""
    return str(moment.astimezone(UTC).replace(tzinfo=None)) if moment else None
