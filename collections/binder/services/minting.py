from http import HTTPStatus

from django.conf import settings
from django.db import transaction

from binder import codes
from binder.base.refusals import Refusal
from binder.models import Batch, Character, Code, Event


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
    # A code that exists already is skipped, and made up for on the next pass.
    while missing := count - batch.codes.count():
        fresh = [Code(batch=batch, text=codes.new_code()) for _ in range(missing)]
        Code.objects.bulk_create(fresh, batch_size=5000, ignore_conflicts=True)


def _check_range(what: str, number: int) -> None:
    if not 1 <= number <= settings.FMSF_MAX_BATCH:
        detail = f"The number of {what} has to be from 1 to {settings.FMSF_MAX_BATCH:,}."
        raise Refusal("invalid", detail, HTTPStatus.BAD_REQUEST)
