"""The file: a line with its format and checksum, then JSON Lines in gzip."""

import gzip
import hashlib
import json
import os
import re
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from django.conf import settings

from fmsf_site.core.errors import Refusal

FORMAT = 1
TEMP_FILE_GLOB = ".fmsf-*.part"

_MARK = b"fmsf-backup "
_FIRST_LINE = re.compile(_MARK + rb"(\d{1,9}) (.*)\n")
_PACKING = 1
"""This level packs nothing tighter than 230 to 1, so no true backup passes for a bomb."""


def damaged(why: str) -> Refusal:
    return Refusal("damaged", f"This backup is damaged: {why}.")


def too_new() -> Refusal:
    return Refusal("too-new", "This backup was made by a newer version. Upgrade this site first.")


def write(path: Path, lines: Iterable[bytes]) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    try:
        _check_replaceable(path)
        with _draft_of(Path(os.path.realpath(path))) as file:
            start = file.write(_first_line("0" * 64))
            with gzip.GzipFile("", "wb", _PACKING, file, mtime=0) as packed:
                packed.writelines(lines)
            file.seek(start)
            checksum = _checksum(file)
            file.seek(0)
            file.write(_first_line(checksum))
    except OSError as error:
        raise Refusal("unwritable", f"Cannot write {path}: {error.strerror}.") from error


@contextmanager
def read_lines(path: Path) -> Iterator[Iterator[Any]]:
    """The value on each line. The whole file is checked before the first is given."""
    with _open(path) as file:
        start = _check_sum(file, path)
        for _ in _lines(file, start):
            pass
        yield map(_parse, _lines(file, start))


def _first_line(checksum: str) -> bytes:
    return _MARK + f"{FORMAT} {checksum}\n".encode()


def _checksum(file: Any) -> str:
    return hashlib.file_digest(file, "sha256").hexdigest()


def _check_replaceable(path: Path) -> None:
    """A slip of the hand must not cost the database, or any other file."""
    if path.is_file():
        with path.open("rb") as file:
            if _MARK.startswith(file.read(len(_MARK))):
                return
    if path.exists():
        raise Refusal("in-the-way", f"{path} exists, and is not a backup. Name another file.")


@contextmanager
def _draft_of(path: Path) -> Iterator[BinaryIO]:
    prefix, suffix = TEMP_FILE_GLOB.split("*")
    handle, name = tempfile.mkstemp(suffix, prefix, path.parent)
    try:
        with os.fdopen(handle, "w+b") as file:
            yield file
            file.flush()
            os.fsync(handle)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)
    # Or a power cut could take back the name. Not every system can do this for a folder.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


@contextmanager
def _open(path: Path) -> Iterator[BinaryIO]:
    try:
        if path.exists() and not path.is_file():
            raise Refusal("not-a-backup", f"{path} is not a file.")
        with path.open("rb") as file:
            yield file
    except OSError as error:
        raise Refusal("unreadable", f"Cannot read {path}: {error.strerror}.") from error


def _check_sum(file: BinaryIO, path: Path) -> int:
    """Where the packed part starts."""
    first = _FIRST_LINE.fullmatch(file.readline(200))
    if not first:
        raise Refusal("not-a-backup", f"{path} is not a backup, or its start is damaged.")
    if int(first[1]) > FORMAT:
        raise too_new()
    if first[0] != _first_line(_checksum(file)):
        raise damaged("it was cut short or changed after it was made")
    return first.end()


def _lines(file: BinaryIO, start: int) -> Iterator[bytes]:
    left = file.seek(0, os.SEEK_END) * settings.FMSF_MAX_BACKUP_COMPRESSION
    longest = settings.FMSF_MAX_BACKUP_ROW_BYTES
    file.seek(start)
    try:
        with gzip.GzipFile(fileobj=file, mode="rb") as packed:
            while line := packed.readline(min(left, longest) + 1):
                left -= len(line)
                if left < 0 or len(line) > longest:
                    raise damaged("it unpacks to more than any backup of its size")
                yield line
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise damaged("it cannot be unpacked") from error


def _parse(line: bytes) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError) as error:
        raise damaged("one of its lines is not JSON") from error
