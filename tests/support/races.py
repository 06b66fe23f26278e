import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier, Event

from django.db import connection, connections, transaction


def at_once(*calls):
    """Run each call on a thread and a connection of its own. An exception is returned."""
    gate = Barrier(len(calls))

    def run(call):
        gate.wait()
        try:
            return call()
        except Exception as error:
            return error
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))


def until_somebody_waits_for_a_lock():
    """One that this thread's transaction holds, on PostgreSQL."""
    ask = "SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))"
    give_up_at = time.monotonic() + 60
    with connection.cursor() as cursor:
        while not cursor.execute(ask).fetchone():
            assert time.monotonic() < give_up_at
            time.sleep(0.02)


def while_held(hold, then):
    """`then` begins while the transaction of `hold`, a generator that yields once, is open."""
    is_holding = Event()

    @transaction.atomic
    def first():
        for _ in hold():
            is_holding.set()
            if connection.vendor == "postgresql":  # SQLite cannot say who waits for its one lock.
                until_somebody_waits_for_a_lock()

    return at_once(first, lambda: is_holding.wait(60) and then())
