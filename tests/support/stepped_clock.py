"""`manage.py`, on a system clock that steps by the seconds written to the file `step`.

As with a real step, the monotonic clock goes on undisturbed.
"""

import sys
import time
from pathlib import Path
from threading import Thread

import time_machine


def follow(file, traveller):
    while True:
        time.sleep(0.05)
        if file.exists():
            traveller.shift(float(file.read_text()))
            file.unlink()


if __name__ == "__main__":
    traveller = time_machine.travel(time.time()).start()
    Thread(target=follow, args=(Path("step"), traveller), daemon=True).start()
    from fmsf_site.cli import manage

    manage(sys.argv)
