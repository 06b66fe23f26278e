"""The owner's corrections to one code: give its cards, take them back, revoke or restore it."""

from django.db import transaction

from binder.models.batches import Code
from binder.models.log import Deed
from binder.services import log
from binder.services.redemptions import lock_and_find_redemption, redeem_unchecked
from binder.services.trades import lapse_offers_of
from fmsf_site.accounts.services.users import fan_named, lock_users
from fmsf_site.core.errors import Refusal, not_found


@transaction.atomic
def give_cards(*, user_id: int, code: Code, fan_name: str) -> None:
    """Redeem a code for a fan, even one that is used, withdrawn or has run out."""
    lock_users(fan_named(fan_name, even_suspended=True).pk)
    # Again, since the account may have been deleted before the lock.
    fan = fan_named(fan_name, even_suspended=True)
    if not fan.is_active:
        raise Refusal("suspended", f"{fan} is suspended. Lift that first, under Users.")
    if lock_and_find_redemption(code, fan.pk):
        raise Refusal("used", f"{fan} has already redeemed this code.")
    _, cards = redeem_unchecked(code, fan.pk)
    log.record(user_id=user_id, kind=Deed.Kind.CORRECTED, what=f"{code}: gave {cards} to {fan}")


@transaction.atomic
def take_back(*, user_id: int, code: Code, redemption_id: int) -> None:
    """Undo a redemption: remove its cards from the binder, and free its use of the code."""
    redemptions = code.redemptions.filter(pk=redemption_id)
    lock_users(*redemptions.values_list("user_id", flat=True))
    redemption = redemptions.first()
    if redemption is None:
        raise not_found("That has been taken back already.")
    if redemption.copies.exclude(owner=redemption.user).exists():
        raise Refusal(
            "traded",
            "A card from this code has been traded on, and its new owner keeps it. "
            "You can still give the code's cards to the right fan.",
        )
    cards = ", ".join(map(str, redemption.cards.all()))
    what = f"{code}: took {cards} back from {redemption.user or 'a deleted account'}"
    log.record(user_id=user_id, kind=Deed.Kind.CORRECTED, what=what)
    gone = list(redemption.copies.all())
    redemption.copies.all().delete()
    lapse_offers_of(gone)
    redemption.delete()


@transaction.atomic
def set_revoked(*, user_id: int, code: Code, revoked: bool) -> None:
    if Code.objects.filter(pk=code.pk).exclude(revoked=revoked).update(revoked=revoked):
        what = f"{code}: {'withdrew' if revoked else 'restored'} it"
        log.record(user_id=user_id, kind=Deed.Kind.CORRECTED, what=what)
