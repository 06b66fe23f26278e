"""Codes for a crowd: a QR code that keeps changing, and a word from the stage."""

import secrets
from datetime import UTC, datetime, timedelta
from http import HTTPStatus

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.formats import date_format

from binder import codes
from binder.base.refusals import Refusal
from binder.models import Batch, Code, Deed
from binder.services import logbook
from binder.services.adopting import import_codes

CODES_AHEAD = 60
"""The booth's phone holds this many, so that it goes on without a signal."""


@transaction.atomic
def set_up(*, batch: Batch, word: str = "") -> None:
    """Make a new rotating or word batch ready to be shown."""
    if word:
        import_codes(batch=batch, spellings=[word])
    replace_link(batch=batch)


def replace_link(*, batch: Batch) -> None:
    batch.booth_key = secrets.token_urlsafe(16)
    batch.save(update_fields=["booth_key"])


def check_open(batch: Batch) -> None:
    today = batch.event.day_at(timezone.now())
    if batch.revoked:
        raise Refusal("revoked", "The site's owner has withdrawn this batch.", HTTPStatus.GONE)
    if batch.valid_from and today < batch.valid_from:
        raise Refusal("not-yet", f"This batch works from {date_format(batch.valid_from)}.")
    if batch.valid_through and batch.has_run_out():
        detail = f"The last day of this batch was {date_format(batch.valid_through)}."
        raise Refusal("expired", detail, HTTPStatus.GONE)


def coming_codes(*, batch: Batch) -> list[Code]:
    """The code to show now, and those after it. Every phone at the booth gets the same ones."""
    check_open(batch)
    step, lasts = settings.FMSF_ROTATION, timedelta(seconds=settings.FMSF_ROTATING_CODE_LASTS)
    first = int(timezone.now().timestamp()) // step
    starts = [datetime.fromtimestamp((first + n) * step, UTC) for n in range(CODES_AHEAD)]
    coming = batch.codes.filter(opens_at__in=starts).order_by("opens_at")
    while missing := set(starts) - set(coming.values_list("opens_at", flat=True)):
        Code.objects.bulk_create(
            [
                Code(batch=batch, text=codes.new_code(), opens_at=start, closes_at=start + lasts)
                for start in sorted(missing)
            ],
            ignore_conflicts=True,
        )
    return list(coming)


@transaction.atomic
def announce(*, batch: Batch, user_id: int | None = None) -> None:
    """Start the word's time, or start it afresh."""
    check_open(batch)
    word, now = batch.codes.get(), timezone.now()
    word.opens_at = word.opens_at or now
    word.closes_at = now + timedelta(minutes=batch.word_minutes)
    word.save(update_fields=["opens_at", "closes_at"])
    what = f"{word}, for {batch.word_minutes} minutes"
    logbook.record(user_id=user_id, who="the booth", kind=Deed.Kind.ANNOUNCED, what=what)
