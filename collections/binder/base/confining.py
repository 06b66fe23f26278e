"""Unpacking a stranger's file in a process of its own, with a cap on its memory and its time.

No check of a file foresees all that a library may do with it, and a thread cannot be stopped.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

T = TypeVar("T")

MOST_MEMORY = 512 * 2**20
_PATIENCE = 6
"""On a busy machine, a second of work may take this many to pass."""


class TooMuch(Exception):
    """It would take more memory or time than it may have."""


class Damaged(Exception):
    """The work raised an error. A damaged file can raise nearly anything."""


def confined(work: Callable[..., T], *arguments: object, seconds: int) -> T:
    """What `work` returns. Its module should be quick to import, and so use no Django."""
    answer: T = pickle.loads(_elsewhere(pickle.dumps((work, arguments)), seconds=seconds))
    if isinstance(answer, Exception):
        raise answer
    return answer


def _elsewhere(job: bytes, *, seconds: int) -> bytes:
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve({seconds})"],
            input=job,
            capture_output=True,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            timeout=seconds * _PATIENCE,
        )
    except subprocess.TimeoutExpired:
        raise TooMuch from None
    if done.returncode < 0:  # A signal ended it.
        raise TooMuch
    if done.returncode:
        raise RuntimeError(done.stderr.decode(errors="replace"))
    return done.stdout


def serve(seconds: int) -> None:
    """All that the other process does."""
    sys.modules["numpy"] = None  # type: ignore[assignment]  # openpyxl would load it for nothing.
    if sys.platform != "win32":
        import resource

        for kind, most in [(resource.RLIMIT_AS, MOST_MEMORY), (resource.RLIMIT_CPU, seconds)]:
            with suppress(ValueError):  # It has a lower one already, or macOS will not have it.
                resource.setrlimit(kind, (most, most))
    sys.stdout.buffer.write(_answer(sys.stdin.buffer.read()))


def _answer(job: bytes) -> bytes:
    work, arguments = pickle.loads(job)
    try:
        return pickle.dumps(work(*arguments))
    except (MemoryError, TooMuch):
        return pickle.dumps(TooMuch())
    except Exception as error:
        return pickle.dumps(Damaged(repr(error)[:200]))
