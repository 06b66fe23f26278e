"""`manage.py`, on a system clock that steps by the seconds written to the file `step`.

It starts ahead by the seconds in FMSF_TEST_CLOCK_OFFSET, if that is set.
As with a real step, the monotonic clock goes on undisturbed.
"""

import os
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
    offset = float(os.environ.get("FMSF_TEST_CLOCK_OFFSET", 0))
    traveller = time_machine.travel(time.time() + offset).start()
    Thread(target=follow, args=(Path("step"), traveller), daemon=True).start()
    from fmsf_site.cli import manage

    manage(sys.argv)
