"""The backup file: a header line with the format and a checksum, then gzipped JSON Lines."""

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

_MAGIC = b"fmsf-backup "
_HEADER = re.compile(_MAGIC + rb"(\d{1,9}) (.*)\n")
_GZIP_LEVEL = 1
"""This level compresses at most 230 to 1, so no real backup is taken for a decompression bomb."""


def damaged(why: str) -> Refusal:
    return Refusal("damaged", f"This backup is damaged: {why}.")


def too_new() -> Refusal:
    return Refusal("too-new", "This backup was made by a newer version. Upgrade this site first.")


def write(path: Path, lines: Iterable[bytes]) -> None:
    """Write a backup that appears whole or not at all, and that only its owner can read."""
    try:
        _check_replaceable(path)
        with _atomic_write(Path(os.path.realpath(path))) as file:
            start = file.write(_header("0" * 64))
            with gzip.GzipFile("", "wb", _GZIP_LEVEL, file, mtime=0) as compressed:
                compressed.writelines(lines)
            file.seek(start)
            checksum = _checksum(file)
            file.seek(0)
            file.write(_header(checksum))
    except OSError as error:
        raise Refusal("unwritable", f"Cannot write {path}: {error.strerror}.") from error


@contextmanager
def read_lines(path: Path) -> Iterator[Iterator[Any]]:
    """Verify the whole file, then yield an iterator over its parsed lines."""
    try:
        if path.exists() and not path.is_file():
            raise Refusal("not-a-backup", f"{path} is not a file.")
        with path.open("rb") as file:
            start = _verify_header(file, path)
            for _ in _lines(file, start):
                pass
            yield map(_parse, _lines(file, start))
    except OSError as error:
        raise Refusal("unreadable", f"Cannot read {path}: {error.strerror}.") from error


def _header(checksum: str) -> bytes:
    return _MAGIC + f"{FORMAT} {checksum}\n".encode()


def _checksum(file: Any) -> str:
    return hashlib.file_digest(file, "sha256").hexdigest()


def _check_replaceable(path: Path) -> None:
    """Refuse to overwrite anything but a backup, so that a typo cannot destroy the database."""
    if path.is_file():
        with path.open("rb") as file:
            if _MAGIC.startswith(file.read(len(_MAGIC))):
                return
    if path.exists():
        raise Refusal("in-the-way", f"{path} exists, and is not a backup. Name another file.")


@contextmanager
def _atomic_write(path: Path) -> Iterator[BinaryIO]:
    """Yield a temporary file, which replaces `path` once it is safely on disk."""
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
    # Sync the folder too, or a power cut could undo the rename. Not every system can.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _verify_header(file: BinaryIO, path: Path) -> int:
    """Check the format and the checksum, and return the offset of the compressed data."""
    header = _HEADER.fullmatch(file.readline(200))
    if not header:
        raise Refusal("not-a-backup", f"{path} is not a backup, or its start is damaged.")
    if int(header[1]) > FORMAT:
        raise too_new()
    if header[0] != _header(_checksum(file)):
        raise damaged("it was cut short or changed after it was made")
    return header.end()


def _lines(file: BinaryIO, start: int) -> Iterator[bytes]:
    bytes_left = file.seek(0, os.SEEK_END) * settings.FMSF_MAX_BACKUP_COMPRESSION
    line_limit = settings.FMSF_MAX_BACKUP_ROW_BYTES
    file.seek(start)
    try:
        with gzip.GzipFile(fileobj=file, mode="rb") as compressed:
            while line := compressed.readline(min(bytes_left, line_limit) + 1):
                bytes_left -= len(line)
                if bytes_left < 0 or len(line) > line_limit:
                    raise damaged("it unpacks to more than any backup of its size")
                yield line
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise damaged("it cannot be unpacked") from error


def _parse(line: bytes) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError) as error:
        raise damaged("one of its lines is not JSON") from error
