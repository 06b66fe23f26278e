"""How a log's lines look, and what is kept out of them. Django loads this before its apps."""

import json
import logging
import re
from contextvars import ContextVar
from copy import copy
from datetime import UTC, datetime

from django.http import HttpRequest

request_id: ContextVar[str] = ContextVar("request_id", default="")

# The site's own messages hold no secrets, but an exception may quote anything.
_SECRETS = re.compile(
    r"""
      /(?:[rR]|setup|booth|accounts/password/reset/key)/ [^\s'"]+  # A secret link
    | \b [A-Z][0-9A-Z]{3} (?:-?[0-9A-Z]{4}){2,3} \b  # A minted code, or a recovery code
    | (?<=://) [^\s/@]* : [^\s/]+ (?=@)  # The password in a service's address
    | (?<=DETAIL:\ \ ) .*  # PostgreSQL quotes the row that it has refused
    """,
    re.VERBOSE,
)


def route_of(request: HttpRequest) -> str:
    """Names a page without its path, which may hold a code."""
    if match := request.resolver_match:
        return match.view_name if match.url_name else match.route
    return "unknown"


class Plain(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("{asctime} {levelname} {name}: {message}", style="{")

    def format(self, record: logging.LogRecord) -> str:
        return _without_secrets(super().format(_without_path(record)))


class JsonLines(logging.Formatter):
    """One object to a line. `extra={"fields": {...}}` adds to it."""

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
    """Django names the path of a request that fails."""
    request = getattr(record, "request", None)
    if isinstance(request, HttpRequest) and isinstance(record.args, tuple):
        path = request.path.encode("unicode_escape").decode()
        arguments = tuple(route_of(request) if given == path else given for given in record.args)
        record = copy(record)
        record.args = arguments
    return record


def _without_secrets(text: str) -> str:
    return _SECRETS.sub("[hidden]", text)
