"""The Celery application: `celery -A fmsf_site worker`, and likewise `beat`."""

import logging
import os
from typing import Any

from celery import Celery, signals

logger = logging.getLogger(__name__)

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fmsf_site.settings")

app = Celery("fmsf_site")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks(
    [
        "binder",
        "games",
        "tournaments",
        "fmsf_site.userdata",
        "fmsf_site.backups",
        "fmsf_site.monitoring",
    ]
)
# Celery's current application is kept for each thread, and requests run on many.
app.set_default()


@signals.setup_logging.connect
def keep_django_logging(**_: Any) -> None:
    """Stop Celery from configuring logging, which it does unless this signal has a receiver."""


@signals.worker_ready.connect
@signals.beat_init.connect
def log_startup(signal: Any, **_: Any) -> None:
    logger.info("%s is running.", "Beat" if signal is signals.beat_init else "A worker")
