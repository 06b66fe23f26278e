from typing import Any

from celery import shared_task
from celery.signals import after_task_publish

from fmsf_site.monitoring import site_stats


@shared_task
def heartbeat() -> None:
    site_stats.record_heartbeat("worker")


@after_task_publish.connect(sender=f"{__name__}.heartbeat")
def on_heartbeat_sent(**_: Any) -> None:
    site_stats.record_heartbeat("beat")
