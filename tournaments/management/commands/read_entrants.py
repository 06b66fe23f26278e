import json
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from binder.base.refusals import Refusal
from games.management.jsonlines import read_file
from tournaments.entrant_lists import read_entrants


class Command(BaseCommand):
    help = "Print each entrant that importing a list would add. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="CSV, plain text or .xlsx; - for standard input")

    def handle(self, *, file: str, **options: Any) -> None:
        try:
            data = read_file(file, settings.FMSF_MAX_SHEET_BYTES + 1)
            entrants, skipped, warnings = read_entrants(data)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
        except Refusal as refusal:
            raise CommandError(refusal.detail) from refusal
        for note in (*warnings, *(f"Skipped row {row}: {cause}" for row, _, cause in skipped)):
            self.stderr.write(note)
        if not entrants:
            raise CommandError("That list has nobody to add.")
        for entrant in entrants:
            line = {"name": entrant.name, "email": entrant.email}
            self.stdout.write(json.dumps(line, separators=(",", ":")))
