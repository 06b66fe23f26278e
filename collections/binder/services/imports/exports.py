"""Write the troupe's cards and events in the form that the imports read."""

import io
import json
import zipfile
from collections.abc import Iterable, Sequence

from binder.models.pictures import Picture
from binder.services.imports import cards, events
from binder.services.imports.performer_names import join_names
from binder.services.imports.picture_names import export_name
from binder.services.imports.plans import Values
from fmsf_site.core.spreadsheets.named_columns import Heading
from fmsf_site.core.spreadsheets.sheets import write_csv


def blank_sheet(headings: Sequence[Heading], last: str) -> bytes:
    """Return a sheet to start from: the headings up to `last`, and no row to delete."""
    keys = [heading.key for heading in headings]
    return _sheet(headings[: keys.index(last) + 1], [])


def events_sheet() -> bytes:
    rows = map(events.event_values, events.stored_events())
    return _sheet(
        events.HEADINGS, (it | {"performers": join_names(it["performers"])} for it in rows)
    )


def cards_zip() -> bytes:
    """Return a ZIP of cards.csv and the pictures that it names."""
    stored = cards.stored_cards()
    rows, files = [], dict[str, list[str]]()
    for card in stored:
        row = cards.card_values(card) | {"picture": export_name(card)}
        row["ability"] = json.dumps(card.ability) if card.ability else ""
        if card.picture_id:
            files.setdefault(card.picture_id, []).append(row["picture"])
        elif not card.whole_card:
            row["whole_card"] = ""  # So that a picture which is added counts as the whole card.
        rows.append(row)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("cards.csv", _sheet(cards.HEADINGS, rows))
        pictures = Picture.objects.filter(digest__in=files).values_list("digest", "webp")
        for digest, webp in pictures.iterator(chunk_size=20):
            for name in files[digest]:
                archive.writestr(f"pictures/{name}", bytes(webp))
    return packed.getvalue()


def _sheet(headings: Sequence[Heading], rows: Iterable[Values]) -> bytes:
    def cell(value: object) -> object:
        return ("yes" if value else "no") if isinstance(value, bool) else value

    body = ([cell(row[heading.key]) for heading in headings] for row in rows)
    return write_csv([[heading.label for heading in headings], *body])
