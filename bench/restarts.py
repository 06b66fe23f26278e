"""How long matches wait when their process stops, and another takes their sockets."""

import signal
import time
from collections.abc import Iterator
from dataclasses import replace
from statistics import median

from bench.figures import Figure
from bench.live.load import Load, Run, run
from bench.live.servers import prepare, site_server

SIZES = (500, 2_500, 5_000)
SIGNALS = {"stopped": signal.SIGTERM, "killed": signal.SIGKILL}
PLAY_BEFORE, PLAY_AFTER = 10, 25
"""Seconds."""


def measure() -> Iterator[Figure]:
    prepare()
    for matches in SIZES:
        for way, number in SIGNALS.items():
            one, name = interrupted(matches, number), f"{matches:,} matches, {way}"
            yield Figure(f"{name}: median absence", "s", [median(one.absences) / 1000])
            yield Figure(f"{name}: longest absence", "s", [one.absences[-1] / 1000])
            yield Figure(f"{name}: slowest move", "s", [one.longest / 1000])


def interrupted(matches: int, by: signal.Signals) -> Run:
    """Begin every match on one process, signal it, and go on playing on the other."""
    with site_server(on_postgres=True, processes=2) as both:
        (leaving, staying), (port, spare) = both.applications, both.ports

        def stop() -> None:
            time.sleep(PLAY_BEFORE)
            leaving.send_signal(by)

        server = replace(both, ports=[port, port], spare=spare, applications=[staying])
        one = run(server, Load(matches, matches, pace=2, seconds=PLAY_BEFORE + PLAY_AFTER), stop)
    assert len(one.absences) == 2 * matches, "Not every socket moved to the other process."
    return one
