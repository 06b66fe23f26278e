from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from fmsf_site.backups import automatic
from fmsf_site.backups.create import back_up
from fmsf_site.core.commands import refusals_as_errors


class Command(BaseCommand):
    help = "Write the whole site to one file. The site may be running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        where = parser.add_mutually_exclusive_group(required=True)
        where.add_argument("file", nargs="?", type=Path, metavar="FILE")
        where.add_argument(
            "--nightly", action="store_true", help="into the backup folder, pruning the oldest"
        )

    def handle(self, *, file: Path | None, **options: Any) -> None:
        with refusals_as_errors():
            if file:
                back_up(path=file)
            else:
                file = automatic.back_up_nightly()
        if file:
            self.stdout.write(f"Backed up to {file}")
        else:
            self.stderr.write("The site is empty, so no backup was taken.")
