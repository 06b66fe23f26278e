"""Parse an untrusted file in a child process, with limits on its memory and time.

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
_TIMEOUT_FACTOR = 6
"""On a busy machine, a second of CPU time may take this many seconds on the clock."""


class LimitExceeded(Exception):
    """The job needs more memory or time than it is allowed."""


class DamagedFile(Exception):
    """The job raised an error. A damaged file can make a library raise nearly anything."""


def run_sandboxed(function: Callable[..., T], *arguments: object, seconds: int) -> T:
    """Call `function` in a child process that may use `seconds` of CPU, and return its result.

    Its module should be quick to import, and so should not use Django.
    """
    result: T = pickle.loads(_run_child(pickle.dumps((function, arguments)), seconds=seconds))
    if isinstance(result, Exception):
        raise result
    return result


def _run_child(job: bytes, *, seconds: int) -> bytes:
    try:
        child = subprocess.run(
            [sys.executable, "-P", "-c", f"from {__name__} import main; main({seconds})"],
            input=job,
            capture_output=True,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            timeout=seconds * _TIMEOUT_FACTOR,
        )
    except subprocess.TimeoutExpired:
        raise LimitExceeded from None
    if child.returncode not in (0, 1):  # Killed by a limit, or a library ran out of memory.
        raise LimitExceeded
    if child.returncode:
        raise RuntimeError(child.stderr.decode(errors="replace"))
    return child.stdout


def main(seconds: int) -> None:
    """Set the child's limits, then run the job from stdin and write its result to stdout."""
    if sys.platform != "linux":  # Only Linux enforces RLIMIT_AS.
        watch_memory()
    if sys.platform != "win32":
        import resource

        for kind, limit in [(resource.RLIMIT_AS, MAX_MEMORY), (resource.RLIMIT_CPU, seconds)]:
            with suppress(ValueError):  # The limit is lower already, or macOS refuses it.
                resource.setrlimit(kind, (limit, limit))
    sys.stdout.buffer.write(_run_job(sys.stdin.buffer.read()))


def watch_memory() -> None:
    """Start a thread that ends this process if it grows past MAX_MEMORY."""
    import psutil

    def watch() -> None:
        while psutil.Process().memory_info().rss <= MAX_MEMORY:
            time.sleep(0.02)
        os._exit(2)

    threading.Thread(target=watch, daemon=True).start()


def _run_job(job: bytes) -> bytes:
    function, arguments = pickle.loads(job)
    try:
        return pickle.dumps(function(*arguments))
    except (MemoryError, LimitExceeded):
        return pickle.dumps(LimitExceeded())
    except BaseException as error:  # A panic in a Rust library is not an Exception.
        return pickle.dumps(DamagedFile(repr(error)[:200]))
