"""The long form: `python -m tests.drill`."""

import argparse
import shutil
import signal
import sys
import tempfile
import time
from pathlib import Path

from tests.drill.audit import audit
from tests.drill.runner import run_drill

parser = argparse.ArgumentParser(prog="python -m tests.drill", description="Run the fault drill.")
parser.add_argument(
    "--rounds", type=int, choices=range(1, 11), default=4, metavar="1..10", help="(default: 4)"
)
rounds = parser.parse_args().rounds
signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the services are ended too.

folder, began = Path(tempfile.mkdtemp(prefix="fmsf-drill-")), time.monotonic()


def say(text):
    print(f"{time.monotonic() - began:4.0f} s  {text}", flush=True)


say(f"Logs are in {folder}, and are kept if the drill fails.")
with run_drill(folder, rounds=rounds, say=say) as (client_log, database):
    findings = list(audit(client_log, database))
say(
    f"Audited {sum(map(len, client_log.views.values()))} views of {len(client_log.sent)} matches, "
    f"{len(client_log.redemptions)} tries of codes, {len(client_log.trades)} trades "
    f"and {len(client_log.champions)} tournaments."
)
if findings:
    sys.exit("\n".join(findings))
say("Nothing was lost or doubled, and everything finished.")
shutil.rmtree(folder)
