"""A base for the commands that import a sheet of cards or of events."""

import json
from argparse import ArgumentParser
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from binder.services.imports.matching import CHANGE, NEW, SAME_NAME_KEY
from binder.services.imports.sheet_import import FaultyRows, SheetImport, read_sheet_file
from fmsf_site.core.errors import Refusal
from fmsf_site.core.file_bundles import NamedFile, files_in
from fmsf_site.core.spreadsheets.dates import DAY_FIRST, MONTH_FIRST, ORDER_KEY
from fmsf_site.core.spreadsheets.import_choices import AmbiguousList, Decision, Reading
from fmsf_site.core.spreadsheets.named_columns import Heading


class SheetCommand(BaseCommand):
    """Prints how many rows were added and changed. Notes go to standard error."""

    noun: str
    headings: Sequence[Heading]

    def start(
        self, data: bytes, reading: Reading, beside: list[NamedFile], options: dict[str, Any]
    ) -> SheetImport[Any]:
        """Read the sheet. `beside` holds the files of the ZIP that it came in, if it did."""
        raise NotImplementedError

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="CSV, a workbook, or a ZIP with one in it")
        parser.add_argument("--sheet", metavar="NAME", help="a workbook's sheet")
        parser.add_argument("--encoding", metavar="E", help="such as cp1252 or mac-roman")
        parser.add_argument("--headings", metavar="ROW", help="the row of headings, or none")
        parser.add_argument(
            "--column",
            metavar="COLUMN=HEADING",
            action="append",
            default=[],
            help='where a column is, such as Name=Title or Name="column B"; may be repeated',
        )
        parser.add_argument(
            f"--{SAME_NAME_KEY}",
            dest=SAME_NAME_KEY,
            choices=[NEW, CHANGE],
            help=f"whether a known name in another set, or on other days, is a new {self.noun}",
        )

    def handle(self, *, file: str, **options: Any) -> None:
        reading = Reading(self._choices(options))
        with ExitStack() as self._open_files:
            try:
                files = self.open(Path(file))
                beside = [it for it in files if it.is_packed]
                data = read_sheet_file(files, self.noun)
                sheet_import = self.start(data, reading, beside, options)
                plan = sheet_import.save(user_id=None, who=f"import_{self.noun}s")
            except OSError as error:
                raise CommandError(f"Cannot read {error.filename}: {error.strerror}.") from error
            except (FaultyRows, AmbiguousList) as refusal:
                rows = [refusal.detail] if isinstance(refusal, FaultyRows) else []
                questions = map(self._question, reading.questions)
                raise CommandError("\n".join(["Nothing was saved.", *rows, *questions])) from None
            except Refusal as refusal:
                raise CommandError(refusal.detail) from refusal
        for label, names in [("performers", plan.new_performers), ("sets", plan.new_sets)]:
            plan.notes += [f"New {label}: {'; '.join(names)}."] if names else []
        for note in plan.notes:
            self.stderr.write(note, style_func=str)
        counts = {"added": len(plan.added), "changed": len(plan.changed)}
        self.stdout.write(json.dumps(counts, separators=(",", ":")))

    def open(self, path: Path) -> list[NamedFile]:
        """Return the files in a ZIP, or else the one file."""
        return files_in(path.name, self._open_files.enter_context(path.open("rb")))

    def _choices(self, options: dict[str, Any]) -> dict[str, str]:
        flags = ("sheet", "encoding", "headings", SAME_NAME_KEY, ORDER_KEY)
        choices = {flag: options[flag] for flag in flags if options.get(flag) is not None}
        keys = {heading.label.lower(): heading.key for heading in self.headings}
        for choice in options["column"]:
            label, _, column = choice.partition("=")
            if label.lower() not in keys or not column:
                labels = ", ".join(heading.label for heading in self.headings)
                raise CommandError(f"--column takes COLUMN=HEADING, for one of {labels}.")
            choices[keys[label.lower()]] = column
        return choices

    def _question(self, decision: Decision) -> str:
        if decision.key == ORDER_KEY:
            flags = (f"--{it} ({decision.options[it]})" for it in (DAY_FIRST, MONTH_FIRST))
            return f"{decision.question} Say so with {' or '.join(flags)}."
        is_column = any(heading.key == decision.key for heading in self.headings)
        flag = f'--column "{decision.label}=HEADING"' if is_column else f"--{decision.key}"
        return f"{decision.question} Say so with {flag}: {decision.listed()}."
