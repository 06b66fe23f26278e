"""Unpacking a stranger's file in a process of its own, with a cap on its memory and its time.

No check of a file foresees all that a library may do with it, and a thread cannot be stopped.
"""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

T = TypeVar("T")

MAX_MEMORY = 512 * 2**20
_PATIENCE = 6
"""On a busy machine, a second of work may take this many to pass."""


class LimitExceeded(Exception):
    """It would take more memory or time than it may have."""


class DamagedFile(Exception):
    """The work raised an error. A damaged file can raise nearly anything."""


def run_sandboxed(work: Callable[..., T], *arguments: object, seconds: int) -> T:
    """What `work` returns. Its module should be quick to import, and so use no Django."""
    answer: T = pickle.loads(_run_child(pickle.dumps((work, arguments)), seconds=seconds))
    if isinstance(answer, Exception):
        raise answer
    return answer


def _run_child(job: bytes, *, seconds: int) -> bytes:
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve({seconds})"],
            input=job,
            capture_output=True,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            timeout=seconds * _PATIENCE,
        )
    except subprocess.TimeoutExpired:
        raise LimitExceeded from None
    if done.returncode not in (0, 1):  # A cap ended it, or a library that ran out of memory.
        raise LimitExceeded
    if done.returncode:
        raise RuntimeError(done.stderr.decode(errors="replace"))
    return done.stdout


def serve(seconds: int) -> None:
    """All that the other process does."""
    if sys.platform != "linux":  # Only Linux keeps to a cap on memory.
        watch_memory()
    if sys.platform != "win32":
        import resource

        for kind, most in [(resource.RLIMIT_AS, MAX_MEMORY), (resource.RLIMIT_CPU, seconds)]:
            with suppress(ValueError):  # It has a lower one already, or macOS will not have it.
                resource.setrlimit(kind, (most, most))
    sys.stdout.buffer.write(_run_job(sys.stdin.buffer.read()))


def watch_memory() -> None:
    """End this process if it grows past its cap."""
    import psutil

    def watch() -> None:
        while psutil.Process().memory_info().rss <= MAX_MEMORY:
            time.sleep(0.02)
        os._exit(2)

    threading.Thread(target=watch, daemon=True).start()


def _run_job(job: bytes) -> bytes:
    work, arguments = pickle.loads(job)
    try:
        return pickle.dumps(work(*arguments))
    except (MemoryError, LimitExceeded):
        return pickle.dumps(LimitExceeded())
    except BaseException as error:  # A panic in a Rust library is no Exception.
        return pickle.dumps(DamagedFile(repr(error)[:200]))
