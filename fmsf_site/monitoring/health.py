"""The checks behind the health page and the `health` command, with advice for the owner."""

import math
from collections.abc import Callable
from datetime import timedelta
from typing import Literal, NamedTuple

from django.conf import settings
from django.core.management.base import CommandError
from django.db import DatabaseError, connection
from django.http import HttpRequest
from django.template.defaultfilters import filesizeformat, pluralize
from django.utils import timezone
from django.utils.timesince import timesince

from fmsf_site.monitoring import mail, site_stats
from fmsf_site.server import startup

SILENT_SECONDS = 30
STALE_BACKUP_SECONDS = 36 * 60 * 60
LOW_DISK_BYTES = 2**30

_RESTART_ADVICE = (
    "If the site has only just started, look again in a minute. "
    "Otherwise restart it, or just {} if that runs apart."
)


class CheckResult(NamedTuple):
    state: Literal["good", "note", "bad"]
    summary: str
    advice: str = ""


def check_database() -> CheckResult:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        return CheckResult("bad", "It does not answer.", "Start it, or correct DATABASE_URL.")
    return CheckResult("good", f"{connection.display_name} answers.")


def check_redis() -> CheckResult:
    if not settings.FMSF_REDIS_URL:
        return CheckResult("good", "Not needed, while the site is one process.")
    try:
        startup.check_redis()
    except CommandError:
        advice = "Start it, or correct REDIS_URL. Nothing in it has to be kept."
        return CheckResult("bad", "It does not answer.", advice)
    return CheckResult("good", "It answers.")


def check_web() -> CheckResult:
    if count := site_stats.web_processes():
        return CheckResult("good", f"{count} {pluralize(count, 'is,are')} serving.")
    return CheckResult(
        "bad", "None has reported in, so nobody's time runs out.", "Restart the site."
    )


def check_beat() -> CheckResult:
    if site_stats.heartbeat_age("beat") < SILENT_SECONDS:
        return CheckResult("good", "It is handing out the timed jobs.")
    summary = "It is silent, so tournaments will not start by themselves, and no backup is made."
    return CheckResult("bad", summary, _RESTART_ADVICE.format("beat"))


def check_worker() -> CheckResult:
    if site_stats.heartbeat_age("worker") < SILENT_SECONDS:
        return CheckResult("good", "It is doing its jobs.")
    if site_stats.heartbeat_age("beat") >= SILENT_SECONDS:
        return CheckResult("note", "It has been given nothing to do.", "See to the timer first.")
    summary = "It is silent, so tournaments do not move on, and no backup is made."
    return CheckResult("bad", summary, _RESTART_ADVICE.format("the worker"))


def check_overdue() -> CheckResult:
    matches, tournaments = site_stats.overdue_matches(), site_stats.overdue_tournaments()
    if not matches and not tournaments:
        return CheckResult("good", "None is kept waiting.")
    return CheckResult(
        "bad",
        f"Kept waiting: {matches} match{pluralize(matches, 'es')} "
        f"and {tournaments} tournament{pluralize(tournaments)}.",
        "They go on by themselves once the timer and the worker run. "
        "If those are fine, look for errors in the worker's log.",
    )


def check_migrations() -> CheckResult:
    if startup.has_pending_migrations():
        advice = "Restart the site, which brings them up to date."
        return CheckResult("bad", "They are older than this version of the site.", advice)
    return CheckResult("good", "They are up to date.")


def check_disk() -> CheckResult:
    free = site_stats.free_bytes()
    if free >= LOW_DISK_BYTES:
        return CheckResult("good", f"{filesizeformat(free)} free.")
    advice = "Delete what you do not need, or get a larger disk. A full one can save nothing."
    return CheckResult("bad", f"Only {filesizeformat(free)} free.", advice)


def check_backup() -> CheckResult:
    if not settings.FMSF_BACKUPS_KEPT:
        advice = "Take your own, or set FMSF_BACKUPS_KEPT above 0."
        return CheckResult("note", "Automatic backups are turned off.", advice)
    age = site_stats.backup_age()
    if math.isinf(age):
        advice = "One is made each night. If a night has passed, look at the worker's log."
        return CheckResult("note", "None has been made yet.", advice)
    summary = f"Made {timesince(timezone.now() - timedelta(seconds=age))} ago."
    if age < STALE_BACKUP_SECONDS:
        return CheckResult("good", summary)
    advice = "Make one now, with “backup --nightly”. Then look for errors in the worker's log."
    return CheckResult("bad", summary, advice)


def check_mail() -> CheckResult:
    if not settings.FMSF_SENDS_MAIL:
        advice = "To offer reset links by mail as well, set FMSF_SMTP_URL."
        return CheckResult("note", "None is sent. A lost password takes a recovery code.", advice)
    if failure := mail.last_failure():
        advice = "Check FMSF_SMTP_URL and FMSF_MAIL_FROM, then send a test mail."
        return CheckResult("bad", f"The last mail was not sent. {failure}", advice)
    return CheckResult("good", f"It is set up, and comes from {settings.DEFAULT_FROM_EMAIL}.")


def check_https(request: HttpRequest | None) -> CheckResult:
    site = settings.FMSF_PUBLIC_URL
    if not site.startswith("https:"):
        advice = (
            "That will do on a network that you trust. For the internet, put an HTTPS proxy "
            "in front, and give its address in FMSF_PUBLIC_URL."
        )
        return CheckResult("note", "Not in use, so passwords travel unencrypted.", advice)
    if request and "X-Forwarded-Proto" in request.headers and not request.is_secure():
        summary = "The site does not trust its proxy, so it takes all visitors for one."
        return CheckResult("bad", summary, "Add the proxy's address to FORWARDED_ALLOW_IPS.")
    return CheckResult("good", f"The site's address is {site}.")


class HealthCheck(NamedTuple):
    title: str
    check: Callable[[], CheckResult]

    def run(self) -> CheckResult:
        try:
            return self.check()
        except site_stats.OUTAGE_ERRORS:
            advice = "See that the database and the data folder can be reached."
            return CheckResult("bad", "This cannot be checked just now.", advice)


def health_checks(request: HttpRequest | None = None) -> dict[str, HealthCheck]:
    """Return the checks by their names in the `health` command, causes before their effects."""
    return {
        "database": HealthCheck("Database", check_database),
        "redis": HealthCheck("Redis", check_redis),
        "disk": HealthCheck("Disk space", check_disk),
        "migrations": HealthCheck("Database tables", check_migrations),
        "web": HealthCheck("Web processes", check_web),
        "beat": HealthCheck("Timer (beat)", check_beat),
        "worker": HealthCheck("Worker", check_worker),
        "overdue": HealthCheck("Matches and tournaments", check_overdue),
        "backup": HealthCheck("Last backup", check_backup),
        "mail": HealthCheck("Mail", check_mail),
        "https": HealthCheck("HTTPS", lambda: check_https(request)),
    }
