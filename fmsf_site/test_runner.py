"""Makes `manage.py test` run the suite, which is written for pytest."""

import subprocess
import sys
from collections.abc import Sequence
from typing import Any

from django.core.management.base import CommandError

from fmsf_site import CHECKOUT


class PytestRunner:
    def __init__(self, *, failfast: bool = False, **options: Any) -> None:
        self.flags = ["--exitfirst"] if failfast else []

    def run_tests(self, test_labels: Sequence[str], **options: Any) -> int:
        if CHECKOUT is None:
            raise CommandError("The tests are not installed. Run them from a clone of the project.")
        run_py = str(CHECKOUT / "run.py")
        return subprocess.call([sys.executable, run_py, "test", *self.flags, *test_labels])
