"""A season's slips as files: a PDF for each event, and a ZIP of them all."""

import io
import zipfile
from collections import defaultdict
from collections.abc import Sequence

from django.utils.text import slugify

from binder.models.batches import Batch
from binder.presenters import slips
from binder.presenters.print_links import PrintLinks
from binder.presenters.seasons import EventSlips, unused_codes_by_batch
from fmsf_site.core.slugs import unused_slug


def event_pdf(entry: EventSlips, paper: str, links: PrintLinks) -> bytes:
    """Return one event's slips, in a pile for each performer."""
    codes = unused_codes_by_batch(entry.batches)
    by_performer: dict[str, list[Batch]] = defaultdict(list)
    for batch in entry.batches:
        by_performer[performer_of(batch)].append(batch)
    piles = [
        slips.Pile(
            f"{name or 'Other cards'} · {entry.event}",
            [(batch, codes[batch.pk]) for batch in by_performer[name]],
        )
        for name in sorted(by_performer, key=lambda name: (not name, name.casefold()))
    ]
    return slips.as_pdf(entry.event.name, piles, paper, links)


def season_zip(entries: Sequence[EventSlips], paper: str, links: PrintLinks) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for entry, name in zip(entries, pdf_names(entries), strict=True):
            archive.writestr(name, event_pdf(entry, paper, links))
    return file.getvalue()


def pdf_names(entries: Sequence[EventSlips]) -> list[str]:
    """Return distinct names in plain ASCII, which sort by date."""
    stems: dict[str, None] = {}
    for entry in entries:
        name = f"{entry.event.first_day} {slugify(entry.event.name)}"
        stems[unused_slug(name, stems, fallback="event")] = None
    return [f"{stem}.pdf" for stem in stems]


def performer_of(batch: Batch) -> str:
    return next((card.performer for card in batch.characters.all()), "")
