"""Write a snapshot of the whole site to a file: a manifest, and then each table."""

from collections.abc import Generator
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from fmsf_site import __version__
from fmsf_site.backups import archive, schema, tables, values
from fmsf_site.backups.transactions import snapshot
from fmsf_site.core.errors import Refusal


def back_up(*, path: Path) -> None:
    with snapshot(), closing(_lines()) as lines:
        archive.write(path, lines)


def _lines() -> Generator[bytes, None, None]:
    if not (migrations := schema.applied_migrations()):
        raise Refusal("no-site", "There is nothing to back up: this database has no tables yet.")
    yield values.encode_line(
        {
            "made_at": timezone.now(),
            "version": __version__,
            "secret_key": settings.SECRET_KEY,
            "migrations": sorted(migrations),
        }
    )
    for _, model in sorted(schema.models_after(migrations).items()):
        yield from tables.dump(model)
