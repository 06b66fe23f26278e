"""`python -m bench.live KIND` puts one load on one server, to profile it."""

import argparse
import shlex
import subprocess

from bench.live.load import KINDS, run, steady
from bench.live.servers import prepare, site_server


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.live", description=__doc__)
    parser.add_argument("kind", choices=KINDS)
    parser.add_argument("--matches", type=int, default=750, help="how many play at once")
    parser.add_argument("--pace", type=float, default=1.5, help="seconds a move; 0 for flat out")
    parser.add_argument("--seconds", type=float, default=10)
    parser.add_argument("--processes", type=int, choices=(1, 2), default=1)
    parser.add_argument("--sqlite", action="store_true")
    parser.add_argument("--profiler", help="a command to run during play; {pid} is the server's")
    options = parser.parse_args()

    prepare()
    load = steady(options.kind, at_once=options.matches, pace=options.pace, seconds=options.seconds)
    with site_server(on_postgres=not options.sqlite, processes=options.processes) as server:

        def profile() -> None:
            if options.profiler:
                command = options.profiler.replace("{pid}", str(server.applications[0].pid))
                subprocess.run(shlex.split(command), check=True)

        one = run(server, load, profile)
    for name, value in (one._asdict() | {"cpu_ms_per_move": one.cpu_ms_per_move}).items():
        if name != "absences":
            print(f"{name:<16}{value:>10.3f}")


if __name__ == "__main__":
    main()
