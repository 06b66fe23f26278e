import os
import platform

from bench import engine, server


def main() -> None:
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    for figure in [*engine.measure(), *server.measure()]:
        print(figure)


if __name__ == "__main__":
    main()
