"""One writer for the process. The changes that arrive during a commit all go into the next."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor

from django.db import DEFAULT_DB_ALIAS, connection, connections

from fmsf_site.core.outages import find_storage_failure
from games.live.batches import Batcher
from games.live.threads import threaded
from games.matches.decisions.change import Change
from games.matches.storage.commit import commit

logger = logging.getLogger(__name__)

BATCH_SIZE = 1_000
PAUSE_SECONDS = 0.01
"""Between commits on a busy site. A commit costs more CPU than the rest of a move."""
SLOW_BATCH_SIZE = 25
"""Each of these takes queries of its own, and on SQLite every move waits for them."""

# A statement is planned once, perhaps while the tables are tiny, and has to stay good as they grow.
_BY_INDEX_ALWAYS = """
    SELECT set_config('plan_cache_mode', 'force_generic_plan', false),
        set_config(name, 'off', false)
    FROM unnest(ARRAY['jit', 'enable_seqscan', 'enable_hashjoin', 'enable_mergejoin']) AS name
"""
_POSTGRES_OPTIONS = {
    "pool": None,
    "server_side_binding": True,
    "prepare_threshold": 0,
    # Give up on a database that has vanished within about ten seconds, since every table waits.
    "tcp_user_timeout": 10_000,
    "keepalives_idle": 4,
    "keepalives_interval": 2,
    "keepalives_count": 3,
}


class Writer:
    """Calls `commit` for all the rooms.

    Changes to seats, and endings that others are told of, each have a queue of their own. They may
    wait for another row's lock, or send a task, and no other table's move should wait for that.
    """

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "writer", initializer=_use_own_connection)
        self._moves = Batcher(self._commit_on_own_thread, max_size=BATCH_SIZE, pause=PAUSE_SECONDS)
        self._seats = Batcher(threaded(_commit_each_that_can), max_size=SLOW_BATCH_SIZE)
        self._endings = Batcher(threaded(_commit_each_that_can), max_size=SLOW_BATCH_SIZE)

    async def commit(self, change: Change) -> bool:
        """Return whether the change was stored, or raise the error that prevented it."""
        queue = self._seats if change.changes_seats else self._moves
        if change.is_ending and (change.ends_contest or change.starts_sudden_death):
            queue = self._endings
        if isinstance(outcome := await queue.submit(change), Exception):
            raise outcome
        return outcome

    async def close(self) -> None:
        for queue in (self._moves, self._seats, self._endings):
            await queue.finish()
        await asyncio.wrap_future(self._thread.submit(lambda: connection.close()))

    def _commit_on_own_thread(
        self, changes: list[Change]
    ) -> asyncio.Future[list[bool | Exception]]:
        loop = asyncio.get_running_loop()
        return loop.run_in_executor(self._thread, _commit_on_lasting_connection, changes)


def _use_own_connection() -> None:
    """Give this thread a PostgreSQL connection outside the pool, which prepares its statements."""
    if connection.vendor == "postgresql":
        own = connections[DEFAULT_DB_ALIAS] = connection.copy()
        own.settings_dict["OPTIONS"] |= _POSTGRES_OPTIONS
        own.settings_dict |= {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": False}


def _commit_on_lasting_connection(changes: list[Change]) -> list[bool | Exception]:
    if connection.connection is None and connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(_BY_INDEX_ALWAYS)
    return _commit_each_that_can(changes)


def _commit_each_that_can(changes: list[Change]) -> list[bool | Exception]:
    """Commit changes together, or if that fails one by one, so that a bad one fails alone."""
    try:
        return list(commit(changes, wait=False))
    except Exception as error:
        logger.warning("Cannot store %d changes together: %r", len(changes), error)
    outcomes: list[bool | Exception] = []
    connection.close()  # It may be the connection that has failed.
    try:
        for change in changes:
            try:
                outcomes += commit([change], wait=False)
            except Exception as error:
                if find_storage_failure(error):
                    raise
                outcomes.append(error)
    except Exception as outage:  # The rest would each wait for the same failure.
        outcomes += [outage] * (len(changes) - len(outcomes))
    finally:
        connection.close()  # The next batch sets up a new one.
    return outcomes


writer = Writer()
