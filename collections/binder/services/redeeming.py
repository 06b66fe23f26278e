from datetime import datetime, timedelta
from http import HTTPStatus
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.formats import date_format

from binder import codes
from binder.base.guessing import Guesser
from binder.base.refusals import Refusal
from binder.models import Code, Copy, Redemption


class Redeemed(NamedTuple):
    redemption: Redemption
    is_new: bool


def redeem(
    *, user_id: int, typed: str, address: str = "", entered_at: datetime | None = None
) -> Redeemed:
    """Put a code's cards in the user's binder. Asking again gives the same answer, and no more.

    A code that was `entered_at` an earlier time, and has had to wait, has not run out for that.
    """
    text = read_code(typed)
    code = Code.objects.select_related("batch__event").filter(text=text).first()
    Guesser("code", account=user_id, address=address).judge(right=code is not None)
    if code is None:
        raise _unknown(codes.typing_mistake(text) or "No card has that code on this site.")

    with transaction.atomic():
        _lock(code)
        if earlier := code.redemptions.filter(user_id=user_id).first():
            return Redeemed(earlier, is_new=False)
        _check_usable(code, entered_at)
        redemption = code.redemptions.create(user_id=user_id)
        Copy.objects.bulk_create(
            Copy(owner_id=user_id, character=character, redemption=redemption)
            for character in code.batch.characters.all()
        )
    return Redeemed(redemption, is_new=True)


def proofread(typed: str) -> str:
    """Catch a visitor's slip before they sign up, without telling which codes exist."""
    text = read_code(typed)
    if mistake := codes.typing_mistake(text):
        raise _unknown(mistake)
    return text


def read_code(typed: str) -> str:
    if text := codes.normalise(typed):
        return text
    raise Refusal("blank", "Type the code that you were given.", HTTPStatus.BAD_REQUEST)


def _unknown(detail: str) -> Refusal:
    return Refusal("unknown", detail, HTTPStatus.NOT_FOUND)


def _lock(code: Code) -> None:
    # SQLite ignores this, and has locked the whole database as the transaction began.
    Code.objects.select_for_update().get(pk=code.pk)


def _check_usable(code: Code, entered_at: datetime | None) -> None:
    batch, now = code.batch, timezone.now()
    if entered_at is None or now - entered_at > timedelta(seconds=settings.FMSF_CODE_WAITS):
        entered_at = now
    if batch.revoked:
        detail = "That code has been withdrawn. Ask at the booth for a new one."
        raise Refusal("revoked", detail, HTTPStatus.GONE)
    if batch.valid_from and batch.event.day_at(now) < batch.valid_from:
        raise Refusal("not-yet", f"That code works from {date_format(batch.valid_from)}. Keep it!")
    if batch.valid_through and batch.event.day_at(entered_at) > batch.valid_through:
        detail = f"That code has run out. Its last day was {date_format(batch.valid_through)}."
        raise Refusal("expired", detail, HTTPStatus.GONE)
    if code.redemptions.count() >= batch.uses:
        who = "Somebody else has" if batch.uses == 1 else "Too many people have"
        raise Refusal("used", f"{who} already used that code.")
