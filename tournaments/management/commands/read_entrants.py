import json
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from fmsf_site.core.errors import Refusal
from fmsf_site.core.spreadsheets.import_choices import AmbiguousList, Decision, Reading
from fmsf_site.core.spreadsheets.statuses import STATUS_KEY_PREFIX, status_key
from games.management.jsonlines import read_file
from tournaments.roster.entrant_import.reader import read_entrants

_FLAGS = {
    "name": (
        "HEADING",
        'the column of names, or several joined by +; "column C" names one by place',
    ),
    "email": ("HEADING", "the column of e-mail addresses, or none"),
    "status": ("HEADING", "the column of statuses or replies, several joined by +, or none"),
    "fallback": ("HEADING", "the column to use in rows that have no name, or none"),
    "sheet": ("NAME", "a workbook's sheet"),
    "encoding": ("E", "a text file's encoding, such as cp1252 or mac-roman"),
    "headings": ("ROW", "the number of the row that has the headings, or none"),
}


class Command(BaseCommand):
    help = "Print each entrant that importing a list would add. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="CSV, plain text or a workbook; - for standard input")
        for flag, (value, text) in _FLAGS.items():
            parser.add_argument(f"--{flag}", metavar=value, help=text)
        for action in ("add", "skip"):
            text = f"{action} the rows with this status; may be repeated"
            parser.add_argument(f"--{action}", metavar="STATUS", action="append", help=text)

    def handle(self, *, file: str, **options: Any) -> None:
        choices = {flag: options[flag] for flag in _FLAGS if options[flag] is not None}
        choices |= {
            status_key(it): action for action in ("add", "skip") for it in options[action] or []
        }
        reading = Reading(choices)
        try:
            data = read_file(file, settings.FMSF_MAX_SHEET_BYTES + 1)
            entrants, skipped, warnings = read_entrants(data, reading)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
        except AmbiguousList as unclear:
            raise CommandError("\n".join(map(_question_text, unclear.questions))) from unclear
        except Refusal as refusal:
            raise CommandError(refusal.detail) from refusal
        for key in choices.keys() - reading.decisions.keys():
            if key.startswith(STATUS_KEY_PREFIX):
                warnings.append(
                    f'No row turns on the status "{key.removeprefix(STATUS_KEY_PREFIX)}".'
                )
        for note in (*warnings, *(f"Skipped row {row}: {cause}" for row, _, cause in skipped)):
            self.stderr.write(note)
        if not entrants:
            raise CommandError("That list has nobody to add.")
        for entrant in entrants:
            line = {"name": entrant.name, "email": entrant.email}
            self.stdout.write(json.dumps(line, separators=(",", ":")))


def _question_text(decision: Decision) -> str:
    if (status := decision.key.removeprefix(STATUS_KEY_PREFIX)) != decision.key:
        return f'{decision.question} Say so with --add "{status}" or --skip "{status}".'
    return f"{decision.question} Say so with --{decision.key}: {decision.listed()}."
