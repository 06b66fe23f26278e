"""Whether each part of the site is well, and what to do if it is not, in the owner's words."""

import math
from collections.abc import Callable
from datetime import timedelta
from typing import Literal, NamedTuple

from django.conf import settings
from django.core.management.base import CommandError
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.http import HttpRequest
from django.template.defaultfilters import filesizeformat, pluralize
from django.utils import timezone
from django.utils.timesince import timesince

from fmsf_site.monitoring import heartbeats, mail, site_stats
from fmsf_site.server import startup

SILENT_SECONDS = 30
STALE_BACKUP_SECONDS = 36 * 60 * 60
LITTLE_ROOM_BYTES = 2**30

_RESTART = (
    "If the site has only just started, look again in a minute. "
    "Otherwise restart it, or just {} if that runs apart."
)


class Finding(NamedTuple):
    state: Literal["good", "note", "bad"]
    says: str
    advice: str = ""


def database() -> Finding:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        return Finding("bad", "It does not answer.", "Start it, or correct DATABASE_URL.")
    return Finding("good", f"{connection.display_name} answers.")


def redis() -> Finding:
    if not settings.FMSF_REDIS_URL:
        return Finding("good", "Not needed, while the site is one process.")
    try:
        startup.check_redis()
    except CommandError:
        advice = "Start it, or correct REDIS_URL. Nothing in it has to be kept."
        return Finding("bad", "It does not answer.", advice)
    return Finding("good", "It answers.")


def web() -> Finding:
    if count := site_stats.web_processes():
        return Finding("good", f"{count} {pluralize(count, 'is,are')} serving.")
    return Finding("bad", "None has reported in, so nobody's time runs out.", "Restart the site.")


def beat() -> Finding:
    if heartbeats.age("beat") < SILENT_SECONDS:
        return Finding("good", "It is handing out the timed jobs.")
    says = "It is silent, so tournaments will not start by themselves, and no backup is made."
    return Finding("bad", says, _RESTART.format("beat"))


def worker() -> Finding:
    if heartbeats.age("worker") < SILENT_SECONDS:
        return Finding("good", "It is doing its jobs.")
    if heartbeats.age("beat") >= SILENT_SECONDS:
        return Finding("note", "It has been given nothing to do.", "See to the timer first.")
    says = "It is silent, so tournaments do not move on, and no backup is made."
    return Finding("bad", says, _RESTART.format("the worker"))


def overdue() -> Finding:
    matches, tournaments = site_stats.overdue_matches(), site_stats.overdue_tournaments()
    if not matches and not tournaments:
        return Finding("good", "None is kept waiting.")
    return Finding(
        "bad",
        f"Kept waiting: {matches} match{pluralize(matches, 'es')} "
        f"and {tournaments} tournament{pluralize(tournaments)}.",
        "They go on by themselves once the timer and the worker run. "
        "If those are fine, look for errors in the worker's log.",
    )


def migrations() -> Finding:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        advice = "Restart the site, which brings them up to date."
        return Finding("bad", "They are older than this version of the site.", advice)
    return Finding("good", "They are up to date.")


def disk() -> Finding:
    free = site_stats.free_bytes()
    if free >= LITTLE_ROOM_BYTES:
        return Finding("good", f"{filesizeformat(free)} free.")
    advice = "Delete what you do not need, or get a larger disk. A full one can save nothing."
    return Finding("bad", f"Only {filesizeformat(free)} free.", advice)


def backup() -> Finding:
    if not settings.FMSF_BACKUPS_KEPT:
        advice = "Take your own, or set FMSF_BACKUPS_KEPT above 0."
        return Finding("note", "Automatic backups are turned off.", advice)
    age = site_stats.backup_age()
    if math.isinf(age):
        advice = "One is made each night. If a night has passed, look at the worker's log."
        return Finding("note", "None has been made yet.", advice)
    says = f"Made {timesince(timezone.now() - timedelta(seconds=age))} ago."
    if age < STALE_BACKUP_SECONDS:
        return Finding("good", says)
    advice = "Make one now, with “backup --nightly”. Then look for errors in the worker's log."
    return Finding("bad", says, advice)


def outgoing_mail() -> Finding:
    if not settings.FMSF_SENDS_MAIL:
        advice = "To offer reset links by mail as well, set FMSF_SMTP_URL."
        return Finding("note", "None is sent. A lost password takes a recovery code.", advice)
    if trouble := mail.last_trouble():
        advice = "Check FMSF_SMTP_URL and FMSF_MAIL_FROM, then send a test mail."
        return Finding("bad", f"The last mail was not sent. {trouble}", advice)
    return Finding("good", f"It is set up, and comes from {settings.DEFAULT_FROM_EMAIL}.")


def https(request: HttpRequest | None) -> Finding:
    site = settings.FMSF_PUBLIC_URL
    if not site.startswith("https:"):
        advice = (
            "That will do on a network that you trust. For the internet, put an HTTPS proxy "
            "in front, and give its address in FMSF_PUBLIC_URL."
        )
        return Finding("note", "Not in use, so passwords travel unencrypted.", advice)
    if request and "X-Forwarded-Proto" in request.headers and not request.is_secure():
        says = "The site does not trust its proxy, so it takes all visitors for one."
        return Finding("bad", says, "Add the proxy's address to FORWARDED_ALLOW_IPS.")
    return Finding("good", f"The site's address is {site}.")


class Part(NamedTuple):
    title: str
    examine: Callable[[], Finding]

    def finding(self) -> Finding:
        try:
            return self.examine()
        except site_stats.OUTAGES:
            advice = "See that the database and the data folder can be reached."
            return Finding("bad", "This cannot be checked just now.", advice)


def parts(request: HttpRequest | None = None) -> dict[str, Part]:
    """By the names that the `health` command takes. Causes come before what they would explain."""
    return {
        "database": Part("Database", database),
        "redis": Part("Redis", redis),
        "disk": Part("Disk space", disk),
        "migrations": Part("Database tables", migrations),
        "web": Part("Web processes", web),
        "beat": Part("Timer (beat)", beat),
        "worker": Part("Worker", worker),
        "overdue": Part("Matches and tournaments", overdue),
        "backup": Part("Last backup", backup),
        "mail": Part("Mail", outgoing_mail),
        "https": Part("HTTPS", lambda: https(request)),
    }
