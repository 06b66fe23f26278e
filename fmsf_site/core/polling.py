"""Tell polling pages when to ask again, so that a crowd sends no more polls than a few would."""

import time
from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from threading import Lock
from typing import Any

from django.http import HttpRequest, HttpResponse

POLLS_A_SECOND = 45
LONGEST_INTERVAL = 30
"""In seconds. It bounds what clients that ignore their turns can do to the others."""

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

    def backlog(self, now: float) -> float:
        return max(self._last_turn - now, 0)


_timetable = Timetable(POLLS_A_SECOND)


def backlog() -> float:
    """Return the seconds between a page's polls while the site is crowded, and otherwise 0."""
    seconds = _timetable.backlog(time.monotonic())
    return seconds if seconds > 1 else 0


def paced(view: View) -> View:
    """Give a view's answers to polls `X-Poll-Interval`, the seconds for which poll.js then waits.

    A poll is a request that says what it is `showing`.
    """

    @wraps(view)
    def respond(request: HttpRequest, **arguments: Any) -> HttpResponse:
        response = view(request, **arguments)
        return _with_turn(response) if "showing" in request.GET else response

    return respond


def no_news(*, longest_wait: float) -> HttpResponse:
    """Answer a poll that was not served in its turn. Its page stays as it is, and asks again."""
    response = HttpResponse(status=HTTPStatus.NO_CONTENT, headers={"Cache-Control": "no-store"})
    return _with_turn(response, longest_wait)


def _with_turn(response: HttpResponse, longest_wait: float = LONGEST_INTERVAL) -> HttpResponse:
    response["X-Poll-Interval"] = f"{min(_timetable.book(time.monotonic()), longest_wait):.1f}"
    return response
