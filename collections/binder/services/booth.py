"""Live codes for a crowd: the rotating QR code, and the stage word."""

from datetime import UTC, datetime, timedelta
from http import HTTPStatus

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.formats import date_format

from binder.models.batches import Batch, Code
from binder.models.log import Deed
from binder.models.performers import new_booth_key
from binder.services import log
from binder.services.code_import import import_codes
from fmsf_site.core import codes
from fmsf_site.core.errors import Refusal, not_found

CODES_AHEAD = 60
"""How many rotating codes the booth's phone prefetches, to keep going without a signal."""

ROTATING_USES = 500
"""How many fans can redeem each rotating code, unless the owner sets another number."""


@transaction.atomic
def set_up(*, batch: Batch, word: str = "") -> None:
    """Give a new live batch its booth link, and its stage word if it has one."""
    if word:
        import_codes(batch=batch, spellings=[word])
    replace_link(batch=batch)


@transaction.atomic
def replace_link(*, batch: Batch, key: str = "") -> None:
    """Give the performer's page a new link, and retire the codes that the old one gave out.

    A fan whose entry the site has already seen still gets the cards on signing up. A phone's claim
    to have had a code earlier no longer counts, since the link's holder could claim the same.
    """
    batch.booth_key = key or new_booth_key()
    batch.save(update_fields=["booth_key"])
    now = timezone.now()
    given_out = batch.codes.filter(opens_at__isnull=False, retired_at=None)
    given_out.filter(opens_at__gt=now).update(revoked=True)  # Prefetched, and never shown.
    given_out.filter(closes_at__gt=now).update(closes_at=now)
    given_out.update(retired_at=now)


def check_open(batch: Batch) -> None:
    """Raise a Refusal if the batch is revoked, or today is outside its dates."""
    today = batch.event.day_at(timezone.now())
    if batch.revoked:
        raise Refusal("revoked", "The site's owner has withdrawn this batch.", HTTPStatus.GONE)
    if batch.valid_from and today < batch.valid_from:
        raise Refusal("not-yet", f"This batch works from {date_format(batch.valid_from)}.")
    if batch.valid_through and batch.has_run_out():
        detail = f"The last day of this batch was {date_format(batch.valid_through)}."
        raise Refusal("expired", detail, HTTPStatus.GONE)


def upcoming_codes(*, batch: Batch) -> list[Code]:
    """Return the current rotating code and the next ones, creating any that are missing.

    Every phone at the booth gets the same codes, which end with the batch's last day. There are
    none if the link has been replaced since `batch` was loaded.
    """
    check_open(batch)
    step = settings.FMSF_ROTATION_SECONDS
    lasts = timedelta(seconds=settings.FMSF_ROTATING_CODE_SECONDS)
    first = int(timezone.now().timestamp()) // step
    starts = [datetime.fromtimestamp((first + n) * step, UTC) for n in range(CODES_AHEAD)]
    if batch.valid_through:
        starts = [start for start in starts if batch.event.day_at(start) <= batch.valid_through]
    coming = batch.codes.filter(
        opens_at__in=starts, retired_at=None, batch__booth_key=batch.booth_key
    ).order_by("opens_at")
    while missing := set(starts) - set(coming.values_list("opens_at", flat=True)):
        fresh = [
            Code(batch=batch, text=codes.new_code(), opens_at=start, closes_at=start + lasts)
            for start in sorted(missing)
        ]
        with transaction.atomic():
            if not _lock_link(batch):
                return []
            Code.objects.bulk_create(fresh, ignore_conflicts=True)
    return list(coming)


@transaction.atomic
def announce(*, batch: Batch, user_id: int | None = None) -> None:
    """Start or restart the minutes in which a stage word works."""
    check_open(batch)
    if not _lock_link(batch):
        raise link_replaced()
    word, now = batch.codes.get(), timezone.now()
    word.opens_at = word.opens_at or now
    word.closes_at = now + timedelta(minutes=batch.word_minutes)
    word.retired_at = None
    word.save(update_fields=["opens_at", "closes_at", "retired_at"])
    what = f"{word}, for {batch.word_minutes} minutes"
    log.record(user_id=user_id, who="the booth", kind=Deed.Kind.ANNOUNCED, what=what)


def link_replaced() -> Refusal:
    return not_found("This link has been replaced. Ask the site's owner for the new one.")


def _lock_link(batch: Batch) -> bool:
    """Block `replace_link` until the transaction ends. Return False if it has already run."""
    same_link = Batch.objects.filter(pk=batch.pk, booth_key=batch.booth_key)
    return same_link.select_for_update(no_key=True).exists()
