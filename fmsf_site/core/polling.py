"""Tell polling pages when to ask again, so that a crowd sends no more polls than a few would."""

import time
from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from itertools import cycle
from threading import Lock
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse

POLLS_A_SECOND = 45
LONGEST_INTERVAL = 30
"""In seconds. It bounds what clients that ignore their turns can do to the others."""
LONG_QUEUE_SECONDS = 0.15
JAM_SECONDS = 0.5
"""A wait this long fills the timetable. Polls that time out in a queue book no turn, so a jammed
site would otherwise look quiet, and go back to rendering every revision."""

View = Callable[..., HttpResponse]


class Timetable:
    """Hands out turns at a fixed rate. With N pages open, each waits for N / rate seconds."""

    def __init__(self, rate: float) -> None:
        self._gap = 1 / rate
        self._last_turn = 0.0
        self._lock = Lock()

    def book(self, now: float) -> float:
        """Take the next free turn, and return the seconds until it comes."""
        with self._lock:
            self._last_turn = min(max(self._last_turn, now) + self._gap, now + LONGEST_INTERVAL)
            return self._last_turn - now

    def fill(self, now: float) -> None:
        with self._lock:
            self._last_turn = now + LONGEST_INTERVAL

    def backlog(self, now: float) -> float:
        return max(self._last_turn - now, 0)


_timetable = Timetable(POLLS_A_SECOND)
_visitors_give_way = cycle([True, True, True, False])


def backlog() -> float:
    """Return the seconds between a page's polls while the site is crowded, and otherwise 0."""
    seconds = _timetable.backlog(time.monotonic())
    return seconds if seconds > 1 else 0


def paced(view: View) -> View:
    """Give a view's answers to polls `X-Poll-Interval`, the seconds for which poll.js then waits.

    A poll is a request that says what it is `showing`. One that gives way is told of no news.
    """

    @wraps(view)
    def respond(request: HttpRequest, **arguments: Any) -> HttpResponse:
        now = time.monotonic()
        waited = now - getattr(request, "scope", {}).get("queued_at", now)
        if waited > JAM_SECONDS and backlog():
            _timetable.fill(now)
        if "showing" not in request.GET:
            return view(request, **arguments)
        no_news = HttpResponse(status=HTTPStatus.NO_CONTENT)
        response = no_news if _gives_way(request, waited) else view(request, **arguments)
        response["X-Poll-Interval"] = f"{_timetable.book(time.monotonic()):.1f}"
        return response

    return respond


def _gives_way(request: HttpRequest, waited: float) -> bool:
    """Whether an onlooker's poll has had to queue in a crowd, and is to leave its news until later.

    Somebody is waiting for each whole page in that queue. A poll with a session never gives way,
    since its news may be a table that will not wait for long.
    """
    is_busy = waited > LONG_QUEUE_SECONDS and backlog() > 0
    is_visitor = settings.SESSION_COOKIE_NAME not in request.COOKIES
    return is_busy and is_visitor and next(_visitors_give_way)
