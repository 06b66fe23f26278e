"""Offer, accept, decline and withdraw trades."""

from collections import Counter
from collections.abc import Sequence
from datetime import timedelta
from http import HTTPStatus

from django.conf import settings
from django.db import transaction
from django.db.models import Case, Count, Q, When
from django.utils import timezone

from binder.models.blocks import Block, blocked_either_way
from binder.models.cards import Character, cards_named
from binder.models.collections import Copy, Wish
from binder.models.log import Deed
from binder.models.trades import Trade, TradeCard
from binder.services import log
from binder.services.finished_sets import finish_sets
from fmsf_site.accounts.models import User
from fmsf_site.accounts.services.guests import is_guest, refuse_guest
from fmsf_site.accounts.services.users import fan_named, lock_users
from fmsf_site.core.errors import Refusal, invalid, not_found


def partner_named(*, user_id: int, name: str) -> User:
    refuse_guest(user_id, "trade")
    partner = fan_named(name)
    if partner.pk == user_id:
        raise invalid("That is your own name. Choose another fan.")
    _check_reachable(user_id, partner)
    return partner


@transaction.atomic
def offer(*, user_id: int, to: str, give: Sequence[str], take: Sequence[str]) -> Trade:
    """Offer cards by slug, for other cards or as a gift. A repeat returns the open offer.

    Whether the other fan owns the cards asked for is not checked, since their binder is private.
    """
    recipient = partner_named(user_id=user_id, name=to)
    if not give:
        raise invalid("Choose at least one card to give.")
    if max(len(give), len(take)) > settings.FMSF_CARDS_PER_SIDE:
        raise invalid(f"A trade has at most {settings.FMSF_CARDS_PER_SIDE} cards on each side.")
    offered, asked = cards_named(sorted(give)), cards_named(sorted(take))
    if both := set(offered) & set(asked):
        raise invalid(f"{both.pop()} is on both sides of the trade.")

    lock_users(user_id, recipient.pk)
    partner_named(user_id=user_id, name=to)  # Again: a block or deletion may have come first.
    to_them = Trade.objects.filter(proposer_id=user_id, recipient_id=recipient.pk)
    for earlier in to_them.open().with_cards():
        if (earlier.offered, earlier.asked) == (offered, asked):
            return earlier
    _copies_to_give(user_id, offered, "You do")
    _throttle_offers(user_id, recipient.pk)
    trade = Trade.objects.create(proposer_id=user_id, recipient_id=recipient.pk)
    TradeCard.objects.bulk_create(
        TradeCard(trade=trade, character=card, is_asked=card in asked) for card in offered + asked
    )
    return trade


@transaction.atomic
def accept(*, user_id: int, trade_id: int) -> None:
    """Move all of a trade's cards, or none."""
    trade = _lock_open_trade(trade_id, Trade.Outcome.ACCEPTED, recipient_id=user_id)
    if trade is None:
        return
    assert trade.proposer
    offered = _copies_to_give(trade.proposer.pk, trade.offered, f"{trade.proposer} does")
    asked = _copies_to_give(user_id, trade.asked, "You do")
    _move_copies(offered, trade, to=user_id)
    _move_copies(asked, trade, to=trade.proposer.pk)
    _close(trade, Trade.Outcome.ACCEPTED)
    for fan_id, cards in [(user_id, trade.offered), (trade.proposer.pk, trade.asked)]:
        finish_sets(user_id=fan_id, card_ids=[card.pk for card in cards])
    lapse_offers_of(offered + asked)
    gave, got = (", ".join(map(str, cards)) or "nothing" for cards in (trade.asked, trade.offered))
    what = f"{gave} to {trade.proposer} for {got}"
    log.record(user_id=user_id, kind=Deed.Kind.TRADED, what=what)


@transaction.atomic
def decline(*, user_id: int, trade_id: int) -> None:
    if trade := _lock_open_trade(trade_id, Trade.Outcome.DECLINED, recipient_id=user_id):
        _close(trade, Trade.Outcome.DECLINED)


@transaction.atomic
def withdraw(*, user_id: int, trade_id: int) -> None:
    if trade := _lock_open_trade(trade_id, Trade.Outcome.WITHDRAWN, proposer_id=user_id):
        _close(trade, Trade.Outcome.WITHDRAWN)


def lapse_offers_of(gone: Sequence[Copy]) -> None:
    """Close the offers that needed these copies.

    Call it with the former owners locked, after the copies have left their binders.
    """
    lost = {(copy.owner_id, copy.character_id) for copy in gone}
    fans = {fan for fan, _ in lost}
    # Not `open()`: a suspended fan's offer must not reopen later without its card.
    unanswered = Trade.objects.unanswered().filter(Q(proposer__in=fans) | Q(recipient__in=fans))
    cards = TradeCard.objects.filter(trade__in=unanswered)
    giver = Case(When(is_asked=True, then="trade__recipient"), default="trade__proposer")
    needs = cards.order_by().values_list("trade", giver, "character").annotate(count=Count("*"))
    broken = [
        trade_id
        for trade_id, fan, card, count in needs
        if (fan, card) in lost
        and Copy.objects.won().filter(owner=fan, character=card).count() < count
    ]
    # Lock in id order to avoid a deadlock: another trade may be closing the same offers.
    for trade in unanswered.filter(pk__in=broken).order_by("pk").select_for_update(no_key=True):
        _close(trade, Trade.Outcome.CARD_GONE)


def _check_reachable(user_id: int, partner: User) -> None:
    if Block.objects.filter(blocker_id=user_id, blocked_id=partner.pk).exists():
        raise Refusal("blocked", f"You have blocked {partner}. Unblock them to trade.")
    if is_guest(partner.pk) or partner.pk in blocked_either_way(user_id):
        # One wording for both, since nobody is told that they are blocked.
        raise Refusal("unavailable", f"{partner} is not taking offers.")


def _lock_open_trade(trade_id: int, outcome: Trade.Outcome, **party: int) -> Trade | None:
    """Lock both fans and return the open trade, or None if it already has this outcome."""
    trades = Trade.objects.filter(pk=trade_id, **party)
    parties = trades.values_list("proposer_id", "recipient_id").first()
    if parties is None:
        raise not_found("You have no such offer to answer.")
    lock_users(*parties)
    trade = trades.with_cards().get()
    if trade.outcome == outcome:
        return None
    if trade.has_lost_a_card:
        raise Refusal("missing", "That offer has lapsed, because one of its cards has gone.")
    if trade.status != "open":
        raise Refusal("closed", f"That offer is no longer open: it is {trade.status}.")
    return trade


def _close(trade: Trade, outcome: Trade.Outcome) -> None:
    trade.outcome = outcome
    trade.save(update_fields=["outcome"])


def _copies_to_give(owner_id: int, cards: list[Character], subject: str) -> list[Copy]:
    """Pick the newest copies, so that a fan keeps their first one."""
    copies = []
    for card, count in Counter(cards).items():
        owned = Copy.objects.won().filter(owner_id=owner_id, character=card)
        found = list(owned.order_by("-gained_at", "-pk")[:count])
        if len(found) < count:
            amount = "a copy" if count == 1 else f"{count} copies"
            detail = f"{subject} not have {amount} of {card} that can be traded."
            raise Refusal("missing", detail)
        copies += found
    return copies


def _move_copies(copies: list[Copy], trade: Trade, *, to: int) -> None:
    Copy.objects.filter(pk__in=[copy.pk for copy in copies]).update(
        owner_id=to, trade=trade, gained_at=timezone.now()
    )
    Wish.objects.filter(user_id=to, character__in=[copy.character_id for copy in copies]).delete()


def _throttle_offers(user_id: int, recipient_id: int) -> None:
    """Limit offers a day. They are the only way to reach a fan, so could be used to pester."""
    today = Trade.objects.filter(
        proposer_id=user_id, offered_at__gt=timezone.now() - timedelta(days=1)
    ).exclude(outcome=Trade.Outcome.ACCEPTED)
    if today.filter(recipient_id=recipient_id).count() >= settings.FMSF_OFFERS_A_DAY_TO_ONE_FAN:
        detail = "You have sent this fan a lot of offers today. Try again tomorrow."
    elif today.count() >= settings.FMSF_OFFERS_A_DAY:
        detail = "You have sent a lot of offers today. Try again tomorrow."
    else:
        return
    raise Refusal("throttled", detail, HTTPStatus.TOO_MANY_REQUESTS)
