"""An outage fails every request and task alike, and their tracebacks would bury its cause."""

import logging

import redis
from django.core.exceptions import DisallowedHost

from fmsf_site.core.outages import storage_failure


class InOneLine(logging.Filter):
    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        if failure := storage_failure(error) or _redis_failure(error):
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


def _redis_failure(error: BaseException | None) -> BaseException | None:
    while error and not isinstance(error, redis.ConnectionError | redis.TimeoutError):
        error = error.__context__
    return error


def _first_line(text: str) -> str:
    return text.strip().partition("\n")[0]
