from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand
from django.utils import timezone

from fmsf_site.backups.restore import restore
from fmsf_site.core.commands import refusals_as_errors


class Command(BaseCommand):
    help = "Put a backup into an empty site, on either database. The site may be running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *, file: Path, **options: Any) -> None:
        with refusals_as_errors("{} Nothing was changed."):
            made_at = timezone.localtime(restore(path=file))
        self.stdout.write(f"Restored the site as it was on {made_at:%Y-%m-%d at %H:%M %Z}.")
