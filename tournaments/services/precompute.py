"""Take a service's slow computations out of its transaction.

On SQLite every move on the site waits for the write lock, so nothing slow may run under it. When a
service reaches a `precompute`, its transaction is rolled back, the computation runs with no lock
held, and the service runs again. It gets the answer only if it then has the same inputs, so the
change is still checked and stored in one transaction.
"""

from collections.abc import Callable
from contextvars import ContextVar
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from django.db import connection

from fmsf_site.core.errors import Refusal
from games.rules.protocol import Malformed

ROLLBACKS = 8
"""After so many, a service whose inputs keep changing computes under the lock, and so finishes."""

_P = ParamSpec("_P")
_T = TypeVar("_T")

_answers: ContextVar[list[tuple[object, Any]] | None] = ContextVar("answers", default=None)


class _NotComputed(Exception):
    def __init__(self, inputs: object, compute: Callable[[], object]) -> None:
        self.inputs, self.compute = inputs, compute


def allows_precompute(service: Callable[_P, _T]) -> Callable[_P, _T]:
    """Let a service be run again. It must be one transaction, with no effect until that commits.

    Within a caller's transaction it runs once, since the lock would stay held.
    """

    @wraps(service)
    def run(*args: _P.args, **kwargs: _P.kwargs) -> _T:
        answers: list[tuple[object, Any]] = []
        for _ in range(0 if connection.in_atomic_block else ROLLBACKS):
            token = _answers.set(answers)
            try:
                return service(*args, **kwargs)
            except _NotComputed as missing:
                inputs, compute = missing.inputs, missing.compute
            finally:
                _answers.reset(token)
            try:
                answers.append((inputs, compute()))
            except (Malformed, Refusal):
                break  # The service has to meet this itself, to answer in its own way.
        return service(*args, **kwargs)

    return run


def precompute(inputs: object, compute: Callable[[], _T]) -> _T:
    """Return `compute()`, run outside the transaction if the service allows it.

    `inputs` has to name the computation, and hold all that it needs from the transaction: it cannot
    read what that has written. An answer may be given again, so it must not be changed.
    """
    if (answers := _answers.get()) is None:
        return compute()
    for known, answer in answers:
        if known == inputs:
            found: _T = answer
            return found
    raise _NotComputed(inputs, compute)
