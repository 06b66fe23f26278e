"""A base for commands that give one answer for each record of a JSON Lines file."""

import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from fmsf_site.core.json_depth import TOO_DEEP, is_too_deep
from games.rules.protocol import Json, Malformed


class JsonLinesCommand(BaseCommand):
    """Prints an answer for each record, even a bad one, so that the output stays line for line."""

    requires_system_checks = []

    def answer(self, record: object) -> Json:
        raise NotImplementedError

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="one record on each line; - for standard input")

    def handle(self, *, file: str, **options: Any) -> None:
        problems = []
        for number, line in _records_in(_read(file)):
            try:
                answer = self.answer(_parse(line))
            except Malformed as problem:
                answer = {"ok": False, "error": str(problem)}
                problems.append(f"Line {number}: {problem}")
            self.stdout.write(json.dumps(answer, separators=(",", ":")))
        if problems:
            raise CommandError("\n".join(problems))


def read_file(file: str, size: int) -> bytes:
    """Read up to `size` bytes of a file, or of standard input for `-`."""
    if file == "-":
        return sys.stdin.buffer.read(size)
    with Path(file).open("rb") as opened:
        return opened.read(size)


def _read(file: str) -> str:
    limit = settings.FMSF_MAX_RECORDS_BYTES
    try:
        data = read_file(file, limit + 1)
        if len(data) > limit:
            raise CommandError(f"{file} is larger than {limit // 2**20} MB. Split it.")
        # Windows adds a byte-order mark, and PowerShell's > writes UTF-16.
        return data.decode(json.detect_encoding(data))
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
    except UnicodeError as error:
        raise CommandError(f"{file} is not text in UTF-8 or UTF-16.") from error


def _records_in(text: str) -> list[tuple[int, str]]:
    # Not splitlines(), which also splits at characters that JSON strings may hold.
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    if lines[0].strip() == "{":  # One record, spread out by a browser or an editor.
        return [(1, text)]
    return [(number, line) for number, line in enumerate(lines, start=1) if line.strip()]


def _parse(line: str) -> object:
    if len(line) > settings.FMSF_MAX_RECORD_BYTES:
        raise Malformed(f"This record is larger than {settings.FMSF_MAX_RECORD_BYTES // 2**20} MB.")
    try:
        record = json.loads(line)
    except json.JSONDecodeError as error:
        raise Malformed(f"This is not JSON: {error.msg} (column {error.colno}).") from error
    except ValueError as error:
        raise Malformed("This JSON holds a huge number.") from error
    except RecursionError as error:
        raise Malformed(TOO_DEEP) from error
    if is_too_deep(record):
        raise Malformed(TOO_DEEP)
    return record
