"""Styles, scripts and art, served from memory, so that there is no collectstatic step to forget.

Their addresses start with a digest of them all, the edition: /static/EDITION/js/dom.js. A module's
imports are relative, so they stay within its edition. A browser can therefore keep every file for
good, and still never runs an old script beside a new one.
"""

import gzip
import hashlib
import mimetypes
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.core.exceptions import SuspiciousFileOperation

# Python asks the machine for types, and Windows may answer that a script is plain text.
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


@dataclass
class StaticFile:
    name: str
    content: bytes

    @property
    def content_type(self) -> str:
        known = _TYPES.get(Path(self.name).suffix) or mimetypes.guess_type(self.name)[0]
        return known or "application/octet-stream"

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.content).hexdigest()[:16]

    @cached_property
    def gzipped(self) -> bytes:
        return gzip.compress(self.content, mtime=0)


@dataclass
class Edition:
    """Every file as it was at one moment. A pull under a running server changes none of them."""

    files: dict[str, StaticFile]

    @classmethod
    def read(cls) -> "Edition":
        files: dict[str, StaticFile] = {}
        for finder in finders.get_finders():
            for path, storage in finder.list([".*"]):
                name = Path(path).as_posix()
                files.setdefault(name, StaticFile(name, Path(storage.path(path)).read_bytes()))
        return cls(files)

    @cached_property
    def name(self) -> str:
        listing = sorted((name, file.digest) for name, file in self.files.items())
        return hashlib.sha256(repr(listing).encode()).hexdigest()[:12]


@cache
def current_edition() -> Edition:
    return Edition.read()


def find(name: str) -> StaticFile | None:
    """From the current edition, or for a developer as it now is on the disk."""
    if not settings.DEBUG:
        return current_edition().files.get(name)
    with suppress(SuspiciousFileOperation, OSError, ValueError):
        if path := finders.find(name):
            return StaticFile(name, Path(path).read_bytes())
    return None


class EditionStorage(StaticFilesStorage):
    """Puts the edition into `{% static %}`, and into the folder that `collectstatic` fills."""

    def __init__(self, **options: Any) -> None:
        folder = "" if settings.DEBUG else f"{current_edition().name}/"
        super().__init__(
            Path(settings.STATIC_ROOT, folder), f"{settings.STATIC_URL}{folder}", **options
        )
        self._urls: dict[str | None, str] = {}

    def url(self, name: str | None) -> str:
        """Every page asks for the same dozen, and Django takes each apart anew."""
        if name not in self._urls:
            self._urls[name] = super().url(name)
        return self._urls[name]
