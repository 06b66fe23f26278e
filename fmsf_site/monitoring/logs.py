"""Log formatters, a filter for outages, and error mail. Django loads this before its apps."""

import json
import logging
import re
import time
from contextlib import suppress
from contextvars import ContextVar
from copy import copy
from datetime import UTC, datetime
from threading import Thread

import redis
from django.apps import apps
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.core.mail import EmailMessage
from django.db import connections
from django.http import HttpRequest

from fmsf_site.core.errors import Refusal
from fmsf_site.core.outages import find_storage_failure

MAIL_INTERVAL_SECONDS = 10 * 60
"""The least time between error mails. An outage logs the same error many times a second."""

request_id: ContextVar[str] = ContextVar("request_id", default="")

# The site's own messages hold no secrets, but an exception may quote anything.
_SECRETS = re.compile(
    r"""
      /(?:[rR]|setup|booth|accounts/move|accounts/password/reset/key)/ [^\s'"]+  # A secret link
    | \b [A-Z][0-9A-Z]{3} (?:-?[0-9A-Z]{4}){2,3} \b  # A minted code, or a recovery code
    | (?<=://) [^\s/@]* : [^\s/]+ (?=@)  # The password in a service's address
    | (?<=DETAIL:\ \ ) .*  # PostgreSQL quotes the row that it has refused
    """,
    re.VERBOSE,
)


def route_name(request: HttpRequest) -> str:
    """Return a name for the route, to log in place of the path, which may hold a code."""
    if match := request.resolver_match:
        return match.view_name if match.url_name else match.route
    return "unknown"


class PlainFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("{asctime} {levelname} {name}: {message}", style="{")

    def format(self, record: logging.LogRecord) -> str:
        return _without_secrets(super().format(_without_path(record)))


class JsonFormatter(logging.Formatter):
    """Write one JSON object a line. `extra={"fields": {...}}` adds keys to it."""

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": _without_secrets(_without_path(record).getMessage()),
            **getattr(record, "fields", {}),
        }
        if request_id.get():
            line["request_id"] = request_id.get()
        if record.exc_info:
            line["exception"] = _without_secrets(self.formatException(record.exc_info))
        return json.dumps(line)


def _without_path(record: logging.LogRecord) -> logging.LogRecord:
    """Replace the path that Django logs for a failed request with the route's name."""
    request = getattr(record, "request", None)
    if isinstance(request, HttpRequest) and isinstance(record.args, tuple):
        path = request.path.encode("unicode_escape").decode()
        arguments = tuple(route_name(request) if given == path else given for given in record.args)
        record = copy(record)
        record.args = arguments
    return record


def _without_secrets(text: str) -> str:
    return _SECRETS.sub("[hidden]", text)


class OutageFilter(logging.Filter):
    """Log one line for a database, disk or Redis outage, in place of each traceback.

    An outage fails every request and task alike, and their tracebacks would bury its cause.
    """

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        if failure := find_storage_failure(error) or _find_redis_failure(error):
            cause = _first_line(str(failure))
            if hasattr(record, "request"):  # The formatter has yet to take its path out of `args`.
                record.msg = f"{record.msg} ({cause.replace('%', '%%')})"
            else:
                record.msg, record.args = "%s (%s)", (_first_line(record.getMessage()), cause)
            record.exc_info = record.exc_text = None
        elif isinstance(error, DisallowedHost):  # Django's advice names a setting that we derive.
            record.msg, record.args = "%s", (str(error).partition(" You may need")[0],)
            record.exc_info = record.exc_text = None
        return True


def _find_redis_failure(error: BaseException | None) -> BaseException | None:
    while error and not isinstance(error, redis.ConnectionError | redis.TimeoutError):
        error = error.__context__
    return error


def _first_line(text: str) -> str:
    return text.strip().partition("\n")[0]


class ErrorMailHandler(logging.Handler):
    """Mail errors to FMSF_ERRORS_TO. Django's handler would include paths, cookies and forms."""

    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self._quiet_until = 0.0

    def emit(self, record: logging.LogRecord) -> None:
        is_suspicious_request = record.name.startswith("django.security")
        if is_suspicious_request or time.monotonic() < self._quiet_until:
            return
        self._quiet_until = time.monotonic() + MAIL_INTERVAL_SECONDS
        # The caller may be the event loop, which must not wait for a mail server.
        Thread(target=_send_error_mail, args=[self.format(record)], name="Alert").start()


def _send_error_mail(text: str) -> None:
    mail = EmailMessage("an error", text, to=settings.FMSF_ERRORS_TO)
    if apps.ready:
        from fmsf_site.mail import in_sites_name

        mail = in_sites_name(mail)
        connections.close_all()  # This thread's, if it had to read the name.
    with suppress(Refusal):  # The backend has logged why.
        mail.send()
