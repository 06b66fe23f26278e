"""Prometheus metrics. Each request updates two, and the rest are read when they are scraped."""

import math
from collections.abc import Callable, Iterator

from prometheus_client import CollectorRegistry, Counter, Histogram, Metric, ProcessCollector
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.metrics import disable_created_metrics
from prometheus_client.registry import Collector

from fmsf_site.monitoring import site_stats
from games.live.hub import hub

disable_created_metrics()
registry = CollectorRegistry()

requests = Counter("fmsf_requests", "Requests answered.", ["route", "status"], registry=registry)
durations = Histogram(
    "fmsf_request_seconds",
    "Time taken to work out an answer.",
    ["route"],
    buckets=[0.005, 0.025, 0.1, 0.25, 1, 5],
    registry=registry,
)

_SITE_GAUGES: dict[str, tuple[str, Callable[[], float]]] = {
    "web_processes": ("Web processes that are serving.", site_stats.web_processes),
    "overdue_matches": ("Matches whose deadline was missed.", site_stats.overdue_matches),
    "overdue_tournaments": ("Tournaments that are held up.", site_stats.overdue_tournaments),
    "beat_age_seconds": ("Since beat was heard.", lambda: site_stats.heartbeat_age("beat")),
    "worker_age_seconds": ("Since a worker was heard.", lambda: site_stats.heartbeat_age("worker")),
    "backup_age_seconds": ("Since the last automatic backup.", site_stats.backup_age),
    "disk_free_bytes": ("Room for the data folder and the backups.", site_stats.free_bytes),
}


class SiteCollector(Collector):
    """Reports NaN for a gauge that an outage keeps it from reading, so the others still show."""

    def collect(self) -> Iterator[Metric]:
        load = hub.load()
        yield GaugeMetricFamily("fmsf_rooms", "Matches with a socket here.", load.rooms)
        yield GaugeMetricFamily("fmsf_sockets", "Open sockets.", load.sockets)
        yield CounterMetricFamily("fmsf_moves", "Moves played over sockets.", load.moves)
        for name, (help_text, read) in _SITE_GAUGES.items():
            try:
                value = read()
            except site_stats.OUTAGE_ERRORS:
                value = math.nan
            yield GaugeMetricFamily(f"fmsf_{name}", help_text, value)


registry.register(SiteCollector())
ProcessCollector(registry=registry)
