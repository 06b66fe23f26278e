"""Storing steps in PostgreSQL: one prepared statement, sent from the event loop itself."""

import asyncio
from typing import Any

import orjson
import psycopg
from django.db import connection

from games.matches.services.endings import RESULT_FIELDS
from games.matches.services.fast_moves import Step

TIMEOUT_SECONDS = 10

# A match that somebody has locked is skipped, so that it holds up no other. Given a plain `=` for
# `due_at`, the planner would look matches up by that.
_APPEND = """
WITH free AS (
    SELECT step.*
    FROM jsonb_to_recordset(%s::jsonb) AS step (
        id varchar, version int, was_due_at timestamptz, first_seq int, records jsonb,
        seq int, turn_began_at timestamptz, under_way bool, clocks jsonb, due_at timestamptz,
        status varchar, ended_at timestamptz, ending varchar, winners jsonb, scores jsonb
    )
    JOIN games_match match ON match.id = step.id
    WHERE match.version = step.version - 1 AND match.due_at IS NOT DISTINCT FROM step.was_due_at
        AND NOT EXISTS (SELECT FROM games_heldmove WHERE match_id = step.id)
    FOR NO KEY UPDATE OF match SKIP LOCKED
), logged AS (
    INSERT INTO games_move (match_id, seq, record, throws, played_at)
    SELECT id, first_seq + number - 1, record, '[]', now()
    FROM free, jsonb_array_elements(records) WITH ORDINALITY AS entry (record, number)
)
UPDATE games_match match
SET version = free.version, seq = free.seq, turn_began_at = free.turn_began_at,
    under_way = free.under_way, clocks = free.clocks, due_at = free.due_at,
    status = coalesce(free.status, match.status), ended_at = free.ended_at,
    ending = coalesce(free.ending, ''), winners = coalesce(free.winners, match.winners),
    scores = coalesce(free.scores, match.scores)
FROM free WHERE match.id = free.id
RETURNING match.id
"""

# The plan is made once, perhaps while the tables are tiny, and has to stay good as they grow.
_BY_INDEX_ALWAYS = """
SET plan_cache_mode = force_generic_plan; SET jit = off;
SET enable_seqscan = off; SET enable_hashjoin = off; SET enable_mergejoin = off
"""


class PostgresStorage:
    def __init__(self) -> None:
        self._cursor: psycopg.AsyncCursor[Any] | None = None

    async def append(self, steps: list[Step]) -> set[str]:
        """Store the steps whose matches are as they assumed, and return those matches' ids."""
        rows = orjson.dumps([_row(step) for step in steps]).decode()
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                cursor = self._cursor = self._cursor or await _connect()
                await cursor.execute(_APPEND, [rows], prepare=True)
            return {match_id for (match_id,) in await cursor.fetchall()}
        except BaseException:
            await self.close()
            raise

    async def close(self) -> None:
        cursor, self._cursor = self._cursor, None
        if cursor:
            await cursor.connection.close()


async def _connect() -> psycopg.AsyncCursor[Any]:
    parameters = connection.get_connection_params()
    for django_only in ("context", "cursor_factory", "prepare_threshold"):
        parameters.pop(django_only, None)
    own = await psycopg.AsyncConnection.connect(**parameters, autocommit=True)
    return await own.execute(_BY_INDEX_ALWAYS)


def _row(step: Step) -> dict[str, object]:
    before, after = step.before.match, step.after.match
    row = {
        "id": after.id,
        "version": after.version,
        "was_due_at": before.due_at,
        "first_seq": before.seq,
        "records": step.records,
        "seq": after.seq,
        "turn_began_at": after.turn_began_at,
        "under_way": after.under_way,
        "clocks": after.clocks,
        "due_at": after.due_at,
    }
    if after.ended_at:
        row |= {name: getattr(after, name) for name in RESULT_FIELDS}
    return row
