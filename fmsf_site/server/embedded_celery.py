"""A real Celery worker and beat, on threads of the server."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread
from typing import Any

from celery.beat import EmbeddedService

from fmsf_site.celery import app


@contextmanager
def embedded_celery() -> Iterator[None]:
    """Run both. Nothing waits for them at exit, since the sweeps take up what was cut short."""
    # Unlike `celery worker`, a WorkController leaves signals and logging to the server.
    celery: Any = app
    worker = celery.WorkController(
        pool_cls="solo", without_gossip=True, without_mingle=True, without_heartbeat=True
    )
    beat: Any = EmbeddedService(app, thread=True, scheduler_cls=app.conf.beat_scheduler)
    Thread(target=worker.start, name="Worker", daemon=True).start()
    beat.start()
    try:
        yield
    finally:
        beat.service.stop()
