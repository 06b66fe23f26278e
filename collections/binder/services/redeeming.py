from datetime import datetime, timedelta
from http import HTTPStatus
from random import SystemRandom
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.formats import date_format

from binder import codes
from binder.base.guessing import Guesser, Guests
from binder.base.guests import is_guest, refuse_guest
from binder.base.refusals import Refusal
from binder.models import Batch, Code, Copy, Deed, Redemption, Wish
from binder.services import logbook
from binder.services.proofreading import codes_meant, read_code, unknown
from binder.services.proofreading import proofread as proofread


class Redeemed(NamedTuple):
    redemption: Redemption
    is_new: bool


class Attempt(NamedTuple):
    code: str
    outcome: Redeemed | Refusal


def redeem(
    *,
    user_id: int,
    typed: str,
    address: str = "",
    entered_at: datetime | None = None,
    offline_for: timedelta = timedelta(),
) -> Redeemed:
    """Put a code's cards in the user's binder. Asking again gives the same answer, and no more.

    A code has not run out for having had to wait. The site itself saw it `entered_at` an earlier
    time, or a phone says that it has been `offline_for` so long, which is believed only during
    the batch's grace period.
    """
    text = read_code(typed)
    code = Code.objects.select_related("batch__event").filter(text=text).first()
    _guesser(user_id, address).judge(right=code is not None)
    if code is None:
        raise unknown(typed)

    with transaction.atomic():
        if earlier := lock_and_find_earlier(code, user_id):
            return Redeemed(earlier, is_new=False)
        _check_usable(code, entered_at, offline_for)
        _keep_half_from_guests(code, user_id)
        redemption, cards = hand_over(code, user_id)
        logbook.record(user_id=user_id, kind=Deed.Kind.REDEEMED, what=f"{code} for {cards}")
    return Redeemed(redemption, is_new=True)


def redeem_all(
    *,
    user_id: int,
    pasted: str,
    address: str = "",
    entered_at: datetime | None = None,
    offline_for: timedelta = timedelta(),
) -> list[Attempt]:
    """Redeem each code in some text. One that is refused holds up no other."""

    def attempt(typed: str) -> Attempt:
        outcome: Redeemed | Refusal
        try:
            outcome = redeem(
                user_id=user_id,
                typed=typed,
                address=address,
                entered_at=entered_at,
                offline_for=offline_for,
            )
        except Refusal as refusal:
            outcome = refusal
        return Attempt(codes.tidied(typed), outcome)

    found = codes_meant(pasted, _guesser(user_id, address))
    # Slips go last, so that they cannot use up the guesses ahead of a right code.
    found.sort(key=lambda typed: bool(codes.typing_mistake(codes.normalise(typed))))
    return [attempt(typed) for typed in found]


def refusal_for(code: Code) -> Refusal | None:
    """What a fan who entered this code now would be told, unless it works."""
    try:
        _check_usable(code, None, timedelta())
    except Refusal as refusal:
        return refusal
    return None


def works_now(typed: str) -> bool:
    """This is no guess only as long as the answer is shown to nobody."""
    code = Code.objects.filter(text=codes.normalise(typed)).first()
    return code is not None and refusal_for(code) is None


def lock_and_find_earlier(code: Code, user_id: int) -> Redemption | None:
    _lock(code)
    mine = Redemption.objects.filter(user_id=user_id)
    earlier = mine.filter(code__batch=code.batch) if code.batch.is_live else mine.filter(code=code)
    return earlier.first()


def hand_over(code: Code, user_id: int) -> tuple[Redemption, str]:
    """Spend one use of a locked code. Also returns the names of the cards, for the log."""
    cards = list(code.batch.characters.all())
    if code.batch.pack_size:
        cards = SystemRandom().sample(cards, min(code.batch.pack_size, len(cards)))
    redemption = code.redemptions.create(user_id=user_id, redeemed_at=timezone.now())
    redemption.cards.add(*cards)
    Copy.objects.bulk_create(
        Copy(owner_id=user_id, character=card, redemption=redemption) for card in cards
    )
    Wish.objects.filter(user_id=user_id, character__in=cards).delete()
    return redemption, ", ".join(map(str, cards))


def _guesser(user_id: int, address: str) -> Guesser:
    if is_guest(user_id):
        return Guests("code", address=address)
    return Guesser("code", account=user_id, address=address)


def _keep_half_from_guests(code: Code, user_id: int) -> None:
    """A new guest costs one tap, so one person must not be able to use up a shared code so."""
    if code.batch.uses > 1 and 2 * code.redemptions.count() >= code.batch.uses:
        refuse_guest(user_id, "get one of the last cards from this code")


def _lock(code: Code) -> None:
    # SQLite ignores this, and has locked the whole database as the transaction began.
    if code.batch.is_live:
        Batch.objects.select_for_update(no_key=True).get(pk=code.batch_id)
    else:
        Code.objects.select_for_update(no_key=True).get(pk=code.pk)


def _check_usable(code: Code, entered_at: datetime | None, offline_for: timedelta) -> None:
    batch, now = code.batch, timezone.now()
    if batch.revoked or code.revoked:
        detail = "That code has been withdrawn. Ask at the booth for a new one."
        raise Refusal("revoked", detail, HTTPStatus.GONE)
    if batch.valid_from and batch.event.day_at(now) < batch.valid_from:
        raise Refusal("not-yet", f"That code works from {date_format(batch.valid_from)}. Keep it!")
    if batch.is_live and (code.opens_at is None or now < code.opens_at):
        raise Refusal("not-yet", "That does not work yet. Wait until it is announced.")

    end = code.runs_out_at()
    if end and end < now:
        waits, grace = (
            timedelta(seconds=settings.FMSF_CODE_WAITS),
            timedelta(hours=batch.grace_hours),
        )
        seen_in_time = entered_at and entered_at <= end and now - entered_at <= waits
        if not seen_in_time and now - end > min(offline_for, grace):
            raise Refusal("expired", _how_it_ran_out(code, end), HTTPStatus.GONE)

    if code.redemptions.count() >= batch.uses:
        who = "Somebody else has" if batch.uses == 1 else "Too many people have"
        raise Refusal("used", f"{who} already used that code.")


def _how_it_ran_out(code: Code, end: datetime) -> str:
    if end != code.closes_at:
        return (
            f"That code has run out. Its last day was {date_format(code.batch.event.day_at(end))}."
        )
    if code.batch.kind == Batch.Kind.WORD:
        return "That word has run out. It works only for a short time after it is announced."
    return "That code has run out. Scan the one that the booth is showing now."
