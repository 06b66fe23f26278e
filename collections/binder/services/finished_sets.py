"""Record that a fan has finished a set, and give its reward.

A fan finishes a set by holding a won copy of each of its cards at once. The date and the reward
are then theirs for good, whatever happens to the cards or the set.

The copies that earn a reward are marked, and a fan earns it only if at least half of their cards
are unmarked. Passing one set from account to account therefore earns nothing, while a fan who
trades for a few of a finisher's cards never notices the rule.
"""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.db.models import Count, F, QuerySet
from django.utils import timezone

from binder.models.cards import Character
from binder.models.collections import Copy, Wish
from binder.models.redemptions import Redemption
from binder.models.sets import CardSet, FinishedSet
from binder.presenters.collections import provenance
from binder.presenters.pockets import listed_for
from fmsf_site.accounts.services.users import lock_users

EDITING_TIME = timedelta(hours=1)
"""A set whose cards changed this recently may be half entered, so the sweep leaves it alone."""


def finish_sets(
    *, user_id: int, card_ids: Collection[int], redemption: Redemption | None = None
) -> None:
    """Finish the sets that these new cards complete. Call it with the fan locked.

    `redemption` is the one that brought the cards, whose reveal then tells the news.
    """
    # Every redemption comes here. Django builds two flat queries faster than one nested one.
    needed = list(_cards_needed(card_set__characters__in=card_ids).values_list("card_set", "pk"))
    if not needed:
        return
    held = set(Copy.objects.won().filter(owner=user_id).values_list("character", flat=True))
    unfinished = {set_id for set_id, card_id in needed if card_id not in held}
    if complete := {set_id for set_id, _ in needed} - unfinished:
        for card_set in CardSet.objects.filter(pk__in=complete):
            _finish(user_id, card_set, redemption)


def finish_sets_on_commit(*, set_ids: Collection[int] | None = None) -> None:
    """Catch up with every fan who is due something from these sets, or from any set.

    It waits for the commit, so that the caller may hold any locks. The sweep covers a failure.
    """
    sets = CardSet.objects.all() if set_ids is None else CardSet.objects.filter(pk__in=set_ids)
    transaction.on_commit(lambda: _catch_up(sets), robust=True)


def set_cards(*, card_set: CardSet, cards: QuerySet[Character]) -> None:
    """Make these a set's cards, and catch up with the fans of each set that changes."""
    changed = {card_set.pk, *(card.card_set_id for card in cards if card.card_set_id)}
    ids = [card.pk for card in cards]
    card_set.characters.exclude(pk__in=ids).update(card_set=None)
    Character.objects.filter(pk__in=ids).update(card_set=card_set)
    finish_sets_on_commit(set_ids=changed)


def sweep() -> None:
    """Catch up with sets that were edited card by card, and with anything that was missed."""
    _catch_up(CardSet.objects.exclude(edited_at__gt=timezone.now() - EDITING_TIME))


def _cards_needed(**lookups: object) -> QuerySet[Character]:
    """Return the cards of some sets, less a set's own reward and those that the owner hides."""
    cards = Character.objects.filter(listed_for(None), is_starter=False, **lookups).order_by()
    return cards.exclude(card_set__reward=F("pk"))


def _catch_up(sets: QuerySet[CardSet]) -> None:
    for set_id, reward_id in sets.values_list("pk", "reward"):
        needed = list(_cards_needed(card_set=set_id).values_list("pk", flat=True))
        earned = FinishedSet.objects.filter(card_set=set_id, earns_reward=True)
        holders = Copy.objects.won().filter(character__in=needed).values("owner")
        complete = holders.annotate(cards=Count("character", distinct=True)).filter(
            cards=len(needed)
        )
        due = {*complete.values_list("owner", flat=True)} - {*earned.values_list("user", flat=True)}
        if reward_id:
            due.update(earned.filter(is_rewarded=False).values_list("user", flat=True))
        for user_id in sorted(due):
            with transaction.atomic():  # One each, so that nobody's code waits for all of them.
                lock_users(user_id)
                if card_set := CardSet.objects.filter(pk=set_id).first():
                    _finish(user_id, card_set, None)


def _finish(user_id: int, card_set: CardSet, redemption: Redemption | None) -> None:
    """Do whatever is still due to a locked fan for one set."""
    finish = FinishedSet.objects.filter(user=user_id, card_set=card_set).first()
    if not (finish and finish.earns_reward):
        copies = _complete_set(user_id, card_set)
        if not copies:
            return
        finish = finish or _record(user_id, card_set, copies, redemption)
        # The oldest copy of each card is marked, since a trade gives away the newest.
        unmarked = {it.character_id: it.pk for it in copies if it.counted_for_id != card_set.pk}
        if 2 * len(unmarked) < len({it.character_id for it in copies}):
            return
        Copy.objects.filter(pk__in=unmarked.values()).update(counted_for=card_set)
        finish.earns_reward = True
        finish.save(update_fields=["earns_reward"])
    if card_set.reward_id and not finish.is_rewarded:
        _give_reward(finish, card_set, card_set.reward_id, redemption)


def _complete_set(user_id: int, card_set: CardSet) -> list[Copy]:
    """Return the fan's copies of a set's cards, newest first, or none if a card is missing."""
    needed = set(_cards_needed(card_set=card_set).values_list("pk", flat=True))
    held = Copy.objects.won().filter(owner=user_id, character__in=needed)
    copies = list(held.order_by("-gained_at", "-pk"))
    return copies if {it.character_id for it in copies} == needed else []


def _record(
    user_id: int, card_set: CardSet, copies: list[Copy], redemption: Redemption | None
) -> FinishedSet:
    """Date the finish as the page of its last card dates that card."""
    first_copies = {it.character_id: it for it in copies}
    last = max(first_copies.values(), key=lambda it: it.gained_at)
    day = provenance(last).won_on or timezone.localdate(last.gained_at)
    return FinishedSet.objects.create(
        user_id=user_id, card_set=card_set, finished_on=day, redemption=redemption
    )


def _give_reward(
    finish: FinishedSet, card_set: CardSet, card_id: int, redemption: Redemption | None
) -> None:
    finish.reward_copy = Copy.objects.create(
        owner_id=finish.user_id, character_id=card_id, occasion=card_set.name, is_reward=True
    )
    finish.is_rewarded, finish.redemption = True, redemption
    finish.save()
    Wish.objects.filter(user=finish.user_id, character=card_id).delete()
    finish_sets(user_id=finish.user_id, card_ids=[card_id], redemption=redemption)
