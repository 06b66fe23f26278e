"""List the files in a folder, a ZIP or an upload, to be read one at a time.

Nothing is unpacked to disk, so a path in a ZIP is only ever a label.
"""

import os
import re
import unicodedata
import zipfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any

from fmsf_site.core.errors import invalid

MAX_ENTRIES = 2500
MAX_UNPACKED_BYTES = 1024 * 2**20
MAX_COMPRESSION = 50

_SMALL_BYTES = 16 * 2**20
"""A ZIP that unpacks to less may be packed as tightly as it likes."""
_DIRECTORY_BYTES = MAX_ENTRIES * 1024
_NAME_LENGTH = 255
_ENCRYPTED, _UTF_8_NAME = 0x1, 0x800
_WORKBOOK_PARTS = {"[Content_Types].xml", "mimetype"}
_CLUTTER = re.compile(r"(?:^|/)(?:__macosx/|\.[^./]|~\$|thumbs\.db$|desktop\.ini$)", re.IGNORECASE)


@dataclass(eq=False)
class NamedFile:
    name: str
    """With its folders, separated by slashes."""
    read: Callable[[int], bytes]
    """Returns up to so many bytes from the start, or raises Refusal."""
    is_packed: bool = False
    """Whether it came in a ZIP."""

    @property
    def path(self) -> PurePosixPath:
        return PurePosixPath(self.name)


def files_under(path: Path) -> list[NamedFile]:
    """Return the files in a folder and its sub-folders."""
    files, count = [], 0
    for folder, folders, names in os.walk(path):
        folders[:] = sorted(name for name in folders if not _CLUTTER.search(f"{name}/"))
        if (count := count + len(folders) + len(names)) > MAX_ENTRIES:
            raise invalid(f"{path} holds more than {MAX_ENTRIES:,} files and folders.")
        for file in (Path(folder, name) for name in sorted(names)):
            if file.is_file() and not _CLUTTER.search(file.name):
                name = _label(file.relative_to(path).as_posix())
                files.append(NamedFile(name, partial(_read_path, file)))
    return files


def files_in(name: str, file: IO[bytes]) -> list[NamedFile]:
    """Return the files in a ZIP, or else the one file. It has to stay open while they are read."""
    whole = NamedFile(_label(name), partial(_read_open, file))
    if not whole.read(4).startswith((b"PK\3\4", b"PK\5\6")):
        return [whole]
    if whole.path.suffix.lower() in (".xlsx", ".xlsm", ".ods"):
        return [whole]
    archive = _open_zip(whole.name, file)
    if _WORKBOOK_PARTS.intersection(archive.namelist()):
        return [whole]
    labels = {entry: _entry_label(entry) for entry in archive.infolist()}
    wanted = [
        it for it, label in labels.items() if label[-1:] != "/" and not _CLUTTER.search(label)
    ]
    _check_entries(whole.name, wanted, packed=file.seek(0, os.SEEK_END))
    return [
        NamedFile(labels[entry], partial(_read_entry, archive, entry), is_packed=True)
        for entry in wanted
    ]


def _open_zip(name: str, file: IO[bytes]) -> zipfile.ZipFile:
    guarded: Any = _DirectoryGuard(file)
    try:
        archive = zipfile.ZipFile(guarded)
        if len(archive.infolist()) > MAX_ENTRIES:
            raise _TooManyEntries
    except _TooManyEntries:
        raise invalid(f"{name} holds more than {MAX_ENTRIES:,} files and folders.") from None
    except Exception:  # A damaged file can make zipfile raise nearly anything.
        raise invalid(f"{name} is damaged, or did not arrive whole. Make it again.") from None
    archive.fp = file
    return archive


class _TooManyEntries(Exception):
    pass


class _DirectoryGuard:
    """A file that refuses one long read. zipfile loads a directory of any length in one."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self.seek, self.tell = file, file.seek, file.tell

    def read(self, size: int = -1) -> bytes:
        if size > _DIRECTORY_BYTES:
            raise _TooManyEntries
        return self._file.read(size)


def _check_entries(name: str, entries: list[zipfile.ZipInfo], *, packed: int) -> None:
    """Check the declared sizes, past which zipfile unpacks nothing."""
    if any(entry.flag_bits & _ENCRYPTED for entry in entries):
        raise invalid(f"{name} is locked with a password. Make it again without one.")
    # zipfile unpacks the other methods with no bound on memory.
    if {entry.compress_type for entry in entries} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
        raise invalid(f"{name} is packed in an unusual way. Make it again as an ordinary ZIP.")
    unpacked = sum(entry.file_size for entry in entries)
    if unpacked > MAX_UNPACKED_BYTES:
        raise invalid(f"{name} unpacks to more than {MAX_UNPACKED_BYTES // 2**20:,} MB.")
    if unpacked > max(_SMALL_BYTES, packed * MAX_COMPRESSION):
        raise invalid(f"{name} unpacks to more than {MAX_COMPRESSION} times its size.")


def _entry_label(entry: zipfile.ZipInfo) -> str:
    name = entry.filename
    if not entry.flag_bits & _UTF_8_NAME:  # A Mac writes UTF-8 and does not say so.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return _label(name)


def _label(name: str) -> str:
    printable = "".join(it if it.isprintable() else " " for it in name[-_NAME_LENGTH:])
    return unicodedata.normalize("NFC", printable.replace("\\", "/"))[-_NAME_LENGTH:]


def _read_open(file: IO[bytes], size: int) -> bytes:
    file.seek(0)
    return file.read(size)


def _read_path(path: Path, size: int) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(size)
    except OSError as error:
        raise invalid(f"Cannot read {path}: {error.strerror}.") from error


def _read_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, size: int) -> bytes:
    try:
        with archive.open(entry) as file:
            return file.read(size)
    except Exception as error:
        raise invalid(f"The ZIP is damaged at {_entry_label(entry)}. Make it again.") from error
