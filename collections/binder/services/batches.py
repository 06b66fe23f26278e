"""Mint batches of codes."""

from collections.abc import Sequence

from django.conf import settings
from django.db import connection, transaction

from binder.models.batches import Batch, Code
from binder.models.cards import Character
from binder.models.events import Event
from binder.models.log import Deed
from binder.models.welcome import WELCOME_EVENT_SLUG
from binder.services import log
from fmsf_site.core import codes
from fmsf_site.core.errors import invalid

SLIPS_TOPIC = "slips"
"""What the log's entries for downloaded codes are `about`."""

_ROWS_PER_INSERT = 300  # Three parameters each, and an old SQLite allows 999.


@transaction.atomic
def mint_batch(*, event: Event, characters: list[Character], count: int, uses: int = 1) -> Batch:
    _check_range("uses", uses)
    batch = Batch.objects.create(event=event, uses=uses)
    batch.characters.set(characters)
    mint_codes(batch=batch, count=count)
    return batch


@transaction.atomic
def mint_codes(*, batch: Batch, count: int) -> None:
    _check_range("codes", count)
    # A code that exists already is skipped, and replaced on the next pass.
    while missing := count - batch.codes.count():
        insert_codes(batch.pk, [(codes.new_code(), "") for _ in range(missing)])


def insert_codes(batch_id: int, rows: Sequence[tuple[str, str]]) -> int:
    """Insert (text, spelling) rows, skipping texts that exist. Return how many were new.

    `bulk_create` takes several times as long, and on SQLite nobody can redeem meanwhile.
    """
    inserted = 0
    with connection.cursor() as cursor:
        for start in range(0, len(rows), _ROWS_PER_INSERT):
            chunk = rows[start : start + _ROWS_PER_INSERT]
            cursor.execute(
                f"INSERT INTO {Code._meta.db_table} (batch_id, text, spelling) "
                f"VALUES {', '.join(['(%s, %s, %s)'] * len(chunk))} ON CONFLICT DO NOTHING",
                [value for row in chunk for value in (batch_id, *row)],
            )
            inserted += cursor.rowcount
    return inserted


def record_download(*, user_id: int, event: Event, what: str) -> None:
    """Log a download of codes. Any but the welcome code's ticks off printing on the checklist."""
    about = "" if event.slug == WELCOME_EVENT_SLUG else SLIPS_TOPIC
    log.record(user_id=user_id, kind=Deed.Kind.DOWNLOADED, what=what, about=about)


def _check_range(what: str, number: int) -> None:
    if not 1 <= number <= settings.FMSF_MAX_BATCH:
        raise invalid(f"The number of {what} has to be from 1 to {settings.FMSF_MAX_BATCH:,}.")
