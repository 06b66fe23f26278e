"""Move a guest's binder and blocks into the account that they signed in to."""

from django.db.models import Count

from binder.models.blocks import Block
from binder.models.collections import Copy, Wish
from binder.models.redemptions import Redemption
from binder.models.sets import FinishedSet
from binder.services.blocks import block
from binder.services.finished_sets import finish_sets
from binder.services.redemptions import lock_and_find_redemption


def move_binder(*, guest_id: int, user_id: int) -> list[str]:
    """Move cards and wishes, with both users locked. Return the names of duplicates left out."""
    duplicates = _move_won_cards(guest_id, user_id) + _move_paper_cards(guest_id, user_id)
    second_rewards = _move_finished_sets(guest_id, user_id)
    duplicates += [str(copy.character) for copy in second_rewards]
    _move_prizes(guest_id, user_id, except_for=second_rewards)
    wished = Wish.objects.filter(user_id=user_id).values("character")
    Wish.objects.filter(user_id=guest_id).exclude(character__in=wished).update(user_id=user_id)
    held = Copy.objects.won().filter(owner=user_id).values_list("character", flat=True)
    finish_sets(user_id=user_id, card_ids=set(held))
    return duplicates


def move_blocks(*, guest_id: int, user_id: int) -> None:
    """Copy blocks in both directions, so that signing in does not escape one."""
    for other in Block.objects.filter(blocker_id=guest_id).exclude(blocked_id=user_id):
        block(user_id=user_id, player_id=other.blocked_id)
    for other in Block.objects.filter(blocked_id=guest_id).exclude(blocker_id=user_id):
        block(user_id=other.blocker_id, player_id=user_id)


def _move_won_cards(guest_id: int, user_id: int) -> list[str]:
    """Move redemptions, except of codes that the account has used too: each works once a fan."""
    duplicates: list[str] = []
    redemptions = Redemption.objects.filter(user_id=guest_id).select_related("code__batch")
    for redemption in redemptions.order_by("code__batch", "code"):
        if earlier := lock_and_find_redemption(redemption.code, user_id):
            duplicates += _names_left_out(redemption, earlier)
        else:
            Redemption.objects.filter(pk=redemption.pk).update(user_id=user_id)
            redemption.copies.update(owner_id=user_id)
            Wish.objects.filter(user_id=user_id, character__in=redemption.cards.all()).delete()
    return duplicates


def _names_left_out(second: Redemption, first: Redemption) -> list[str]:
    """Name the cards of a code's second use. A booth draws by lot, so the first may differ."""
    had = list(first.cards.all())
    instead = f" (the same code had given you {', '.join(map(str, had))})"
    return [f"{card}{'' if card in had else instead}" for card in second.cards.all()]


def _move_finished_sets(guest_id: int, user_id: int) -> list[Copy]:
    """Keep the earlier date of each set. Return the guest's rewards that the account has had."""
    second_rewards = []
    for theirs in FinishedSet.objects.filter(user=guest_id):
        mine = FinishedSet.objects.filter(user=user_id, card_set=theirs.card_set_id).first()
        kept = theirs
        if mine:
            if mine.is_rewarded and theirs.reward_copy:
                second_rewards.append(theirs.reward_copy)
            kept, dropped = (mine, theirs) if mine.is_rewarded else (theirs, mine)
            kept.finished_on = min(mine.finished_on, theirs.finished_on)
            kept.earns_reward = mine.earns_reward or theirs.earns_reward
            dropped.delete()
        kept.user_id = user_id
        kept.save()
    return second_rewards


def _move_prizes(guest_id: int, user_id: int, *, except_for: list[Copy]) -> None:
    """Move prizes and the rewards of sets."""
    prizes = Copy.objects.filter(owner_id=guest_id).exclude(occasion="")
    prizes = prizes.exclude(pk__in=[copy.pk for copy in except_for])
    Wish.objects.filter(user_id=user_id, character__in=prizes.values("character")).delete()
    prizes.update(owner_id=user_id)


def _move_paper_cards(guest_id: int, user_id: int) -> list[str]:
    """Keep the higher count of each card, since both lists describe the same paper cards."""
    on_paper = Copy.objects.filter(self_reported=True)
    counts = on_paper.filter(owner_id=user_id).values_list("character").annotate(Count("pk"))
    logged, duplicates, new = dict(counts), [], []
    for copy in on_paper.filter(owner_id=guest_id).select_related("character"):
        if logged.get(copy.character_id):
            logged[copy.character_id] -= 1
            duplicates.append(str(copy.character))
        else:
            new.append(copy.pk)
    on_paper.filter(pk__in=new).update(owner_id=user_id)
    return duplicates
