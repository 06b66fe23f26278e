"""Prometheus metrics. A request costs two counts, and the rest is read only when asked for."""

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

_requests = Counter("fmsf_requests", "Requests answered.", ["route", "status"], registry=registry)
_durations = Histogram(
    "fmsf_request_seconds",
    "Time taken to work out an answer.",
    ["route"],
    buckets=[0.005, 0.025, 0.1, 0.25, 1, 5],
    registry=registry,
)

_OF_THE_SITE: dict[str, tuple[str, Callable[[], float]]] = {
    "web_processes": ("Web processes that are serving.", site_stats.web_processes),
    "overdue_matches": ("Matches whose deadline was missed.", site_stats.overdue_matches),
    "overdue_tournaments": ("Tournaments that are held up.", site_stats.overdue_tournaments),
    "beat_age_seconds": ("Since beat was heard.", lambda: site_stats.heartbeat_age("beat")),
    "worker_age_seconds": ("Since a worker was heard.", lambda: site_stats.heartbeat_age("worker")),
    "backup_age_seconds": ("Since the last automatic backup.", site_stats.backup_age),
    "disk_free_bytes": ("Room for the data folder and the backups.", site_stats.free_bytes),
}


def count_request(*, route: str, status: int, seconds: float) -> None:
    _requests.labels(route, status).inc()
    _durations.labels(route).observe(seconds)


class LivePlayCollector(Collector):
    def collect(self) -> Iterator[Metric]:
        load = hub.load()
        yield GaugeMetricFamily("fmsf_rooms", "Matches with a socket here.", load.rooms)
        yield GaugeMetricFamily("fmsf_sockets", "Open sockets.", load.sockets)
        yield CounterMetricFamily("fmsf_moves", "Moves played over sockets.", load.moves)


class SiteCollector(Collector):
    """An outage makes its readings NaN and spares the rest, which are most wanted just then."""

    def collect(self) -> Iterator[Metric]:
        for name, (meaning, read) in _OF_THE_SITE.items():
            try:
                value = read()
            except site_stats.OUTAGE_ERRORS:
                value = math.nan
            yield GaugeMetricFamily(f"fmsf_{name}", meaning, value)


registry.register(LivePlayCollector())
registry.register(SiteCollector())
ProcessCollector(registry=registry)
