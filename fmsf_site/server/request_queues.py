"""Which pool and queue a request waits in, and which requests count as one."""

import hashlib
from typing import IO, Any, NamedTuple
from urllib.parse import unquote

from django.conf import settings
from django.db import connection

from fmsf_site.core import polling
from fmsf_site.core.http import client_network, session_key_in
from fmsf_site.server.thread_pools import FairThreadPool, Lane

ACCOUNT_PATHS = ("/accounts/", "/api/v1/account/")
"""A POST to these may hash a password or send a mail, and nobody's card should wait for that."""

DOWNLOADS = (".pdf", ".csv", ".txt", ".zip")

CROWD_FORMS = ("/accounts/signup/", "/accounts/login/")
"""The forms that a whole audience sends at once."""

CROWD_SECTIONS = ("/accounts/", "/tournaments/")
"""The pages that a whole audience opens at once."""


class PollTerms(NamedTuple):
    """For how many seconds a crowd's poll waits for a thread, and then at most to ask again."""

    patience: float
    longest_wait: float


PLAYERS_POLL = PollTerms(0.5, 5)
"""Its news may be a table that will not wait for long."""
ONLOOKERS_POLL = PollTerms(0.15, polling.LONGEST_INTERVAL)


class RequestQueues:
    def __init__(self) -> None:
        def quick(name: str, threads: int) -> FairThreadPool:
            length, wait = settings.FMSF_QUEUE_LENGTH, settings.FMSF_QUEUE_WAIT
            # A second thread works while the first waits for PostgreSQL. SQLite is seldom waited
            # for, and handing over at every query costs an eighth of a page's CPU time.
            at_a_time = 1 if connection.vendor == "sqlite" else 2
            return FairThreadPool(
                name, threads=threads, max_queue=length, max_wait=wait, at_a_time=at_a_time
            )

        def slow(name: str, threads: int) -> FairThreadPool:
            length, wait = settings.FMSF_SLOW_QUEUE_LENGTH, settings.FMSF_SLOW_QUEUE_WAIT
            return FairThreadPool(name, threads=threads, max_queue=length, max_wait=wait)

        # Each thread may hold one of the 20 PostgreSQL connections, which matches need too.
        self._pages, self._health = quick("page", 6), quick("health", 1)
        self._accounts, self._imports = slow("account", 3), slow("import", 1)
        self._slow_pages = slow("slow-page", 3)

    def queue_for(self, scope: Any) -> tuple[FairThreadPool, Lane]:
        address, _ = scope.get("client") or ("", 0)
        return self._pool_for(scope), Lane(client_network(address), _kind_of(scope))

    def _pool_for(self, scope: Any) -> FairThreadPool:
        path, is_post = scope["path"], scope["method"] == "POST"
        if path == "/healthz":
            return self._health
        if path.endswith("/import/"):  # Any fan can send a list that is slow to read.
            return self._imports
        if is_post and path.startswith(ACCOUNT_PATHS):
            return self._accounts
        if path.endswith(DOWNLOADS) or (is_post and path.startswith("/admin/")):
            return self._slow_pages
        return self._pages


def _kind_of(scope: Any) -> str:
    """Sort an address's requests. A lane gives only a turn, so nothing here needs a login."""
    path = scope["path"]
    if path.startswith(("/admin/", "/metrics")) or "next=/admin/" in unquote(scope["query_string"]):
        return "staff"
    if scope["method"] in ("GET", "HEAD"):
        return next((section for section in CROWD_SECTIONS if path.startswith(section)), "read")
    return path if path in CROWD_FORMS else "write"


def poll_terms(scope: Any) -> PollTerms | None:
    """Return the terms on which a crowd's poll gives way, or None for any other request.

    It shares a lane with whole pages, so a queue that outlasts its patience serves only those.
    """
    path, is_poll = scope["path"], scope["method"] == "GET" and b"showing=" in scope["query_string"]
    if not (is_poll and polling.backlog()) or path.startswith("/admin/") or "/screen/" in path:
        return None
    return PLAYERS_POLL if session_key_in(scope) else ONLOOKERS_POLL


def second_tap_key(scope: Any, body: IO[bytes]) -> bytes:
    """Return a key that is the same when one browser sends a sign-up or sign-in again.

    Both taps get one answer, with its login. The key covers the password and the browser's
    cookies, its CSRF secret among them, so nobody else can ask for that answer.
    """
    if scope["method"] != "POST" or scope["path"] not in CROWD_FORMS:
        return b""
    form = body.read(settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1)  # A longer one is refused.
    body.seek(0)
    sender = [each for each in scope["headers"] if each[0] in (b"cookie", b"host", b"origin")]
    head = repr((scope["path"], scope["query_string"], sender)).encode()
    return hashlib.sha256(head + form).digest()
