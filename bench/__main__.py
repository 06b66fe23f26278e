"""`python -m bench` measures everything, and `python -m bench NAME…` only those modules."""

import os
import platform
import sys
from importlib import import_module

MODULES = [
    "engine",
    "characters",
    "fencing",
    "bots",
    "imports",
    "codes",
    "season",
    "first_card",
    "crowd",
    "scan",
    "neighbours",
    "ratings",
    "server",
    "weight",
    "tournaments",
    "big_event",
    "backups",
    "growth",
    "sockets",
    "tables",
    "peer",
    "latency",
    "capacity",
    "restarts",
]
"""Each has `measure() -> Iterable[Figure]`."""
PATHS = {name: f"live.{name}" for name in ("tables", "peer", "latency", "capacity")}


def main(names: list[str]) -> None:
    if not set(names) <= set(MODULES):
        sys.exit(f"Name any of these, or none for all: {', '.join(MODULES)}.")
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    for name in names or MODULES:
        for figure in import_module(f"bench.{PATHS.get(name, name)}").measure():
            print(figure, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
