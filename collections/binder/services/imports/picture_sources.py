"""The pictures that come with a sheet of cards: files at hand, or an earlier upload."""

from collections import Counter
from collections.abc import Collection, Iterator
from datetime import timedelta
from itertools import islice
from typing import Protocol

from django.conf import settings
from django.utils import timezone

from binder.models.pending_pictures import PendingPicture
from binder.models.pictures import Picture
from binder.services import pictures
from binder.services.imports.picture_names import superseded
from binder.services.imports.sheet_import import is_sheet
from fmsf_site.core.errors import Refusal, invalid
from fmsf_site.core.file_bundles import MAX_ENTRIES, NamedFile

MAX_PENDING_AGE = timedelta(hours=3)

_ROWS_AT_ONCE = 20
"""Pictures are written a few at a time, since on SQLite every live move waits for a write."""


class PictureSource(Protocol):
    names: list[str]

    def digests(self, names: Collection[str]) -> dict[str, str | Refusal]:
        """Return the key that each file has as a `Picture`, or why it is none."""

    def store(self, digests: Collection[str]) -> None:
        """Save these as `Picture` rows."""


class PictureFiles:
    """Files that are re-encoded when first asked for."""

    def __init__(self, files: list[NamedFile]) -> None:
        self._files = {file.name: file for file in files if not is_sheet(file)}
        self.names = list(self._files)
        self._prepared: dict[str, Picture | Refusal] = {
            name: invalid("Two files have this name.")
            for name, count in Counter(file.name for file in files).items()
            if count > 1
        }

    def prepare(self, names: Collection[str]) -> dict[str, Picture | Refusal]:
        new = [name for name in dict.fromkeys(names) if name not in self._prepared]
        for name, result in zip(new, pictures.prepare(map(self._read, new)), strict=True):
            self._prepared.setdefault(name, result)
        return {name: self._prepared[name] for name in names}

    def digests(self, names: Collection[str]) -> dict[str, str | Refusal]:
        prepared = self.prepare(names).items()
        return {name: it if isinstance(it, Refusal) else it.digest for name, it in prepared}

    def store(self, digests: Collection[str]) -> None:
        prepared = self._prepared.values()
        _save(it for it in prepared if isinstance(it, Picture) and it.digest in digests)

    def _read(self, name: str) -> bytes:
        try:
            return self._files[name].read(settings.FMSF_MAX_PICTURE_BYTES + 1)
        except Refusal as refusal:
            self._prepared[name] = refusal
            return b""


class PendingPictures:
    """The pictures of one import in the admin, kept so that none is uploaded twice."""

    def __init__(self, upload: str) -> None:
        self._upload = upload
        self._rows = PendingPicture.objects.filter(upload=upload)
        self._load()

    def add(self, files: list[NamedFile]) -> None:
        """Re-encode and keep these files. Each replaces the earlier ones that are named like it."""
        source = PictureFiles(files)
        replaced = superseded(self.names, source.names)
        if len(self.names) - len(replaced) + len(source.names) > MAX_ENTRIES:
            raise invalid(f"That makes more than {MAX_ENTRIES:,} files. Import them in parts.")
        prepared = source.prepare(source.names)
        # One that is stored already has to outlast this upload.
        _save(it for it in prepared.values() if isinstance(it, Picture) and not it._state.adding)
        self._rows.filter(name__in=replaced).delete()
        rows = (self._row(name, result) for name, result in prepared.items())
        while batch := list(islice(rows, _ROWS_AT_ONCE)):
            PendingPicture.objects.bulk_create(batch)
        self._load()

    def digests(self, names: Collection[str]) -> dict[str, str | Refusal]:
        return {name: self._digests[name] for name in names}

    def store(self, digests: Collection[str]) -> None:
        waiting = self._rows.filter(digest__in=digests).exclude(webp=b"")
        ids = iter(list(waiting.values_list("pk", flat=True)))
        while batch := list(islice(ids, _ROWS_AT_ONCE)):
            rows = waiting.filter(pk__in=batch)
            fields = rows.values("digest", "source_digest", "webp", "small_webp")
            pictures.save_all(Picture(**values) for values in fields)
            rows.update(webp=b"", small_webp=b"")  # The rows stay, for a second tap.

    def _load(self) -> None:
        rows = self._rows.order_by("pk").values_list("name", "digest", "refusal")
        self._digests = {name: digest or invalid(refusal) for name, digest, refusal in rows}
        self.names = list(self._digests)

    def _row(self, name: str, result: Picture | Refusal) -> PendingPicture:
        row = PendingPicture(upload=self._upload, name=name, webp=b"", small_webp=b"")
        if isinstance(result, Refusal):
            row.refusal = result.detail
            return row
        row.digest = result.digest
        if result._state.adding:
            row.webp, row.small_webp = result.webp, result.small_webp
            row.source_digest = result.source_digest
        return row


def thumbnail(digest: str) -> bytes | None:
    """Return the small WebP of a picture that is pending or stored."""
    for rows in (PendingPicture.objects.exclude(webp=b""), Picture.objects.all()):
        if found := rows.filter(digest=digest).values_list("small_webp", "webp").first():
            return bytes(found[0] or found[1])
    return None


def delete_lapsed() -> None:
    PendingPicture.objects.filter(uploaded_at__lt=timezone.now() - MAX_PENDING_AGE).delete()


def _save(prepared: Iterator[Picture]) -> None:
    while batch := list(islice(prepared, _ROWS_AT_ONCE)):
        pictures.save_all(batch)
