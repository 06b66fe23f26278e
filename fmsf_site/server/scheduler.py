"""Celery beat's scheduler, made to carry on when the system clock steps back."""

from typing import Any

from celery.beat import Scheduler


class SteadyScheduler(Scheduler):
    """Resets last runs that lie in the future, or beat would wait for the clock to catch up."""

    max_interval = 2

    def tick(self, *args: Any, **kwargs: Any) -> float:
        now = self.app.now()
        entries = self.schedule.values()
        if ahead := [entry for entry in entries if entry.last_run_at and entry.last_run_at > now]:
            for entry in ahead:
                entry.last_run_at = now
            self.populate_heap()
        pause: float = super().tick(*args, **kwargs)
        return pause
