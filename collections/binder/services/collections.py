"""Change a fan's wishes, self-reported copies, prizes and privacy choices."""

import secrets
from collections.abc import Sequence

from django.conf import settings
from django.db import transaction

from binder.models.cards import Character
from binder.models.collections import Collector, Copy, Wish
from binder.presenters.pockets import listed_for
from binder.services.finished_sets import finish_sets_on_commit
from binder.services.trades import lapse_offers_of
from fmsf_site.accounts.services.guests import refuse_guest
from fmsf_site.accounts.services.users import lock_users
from fmsf_site.core.errors import invalid


def set_wish(*, user_id: int, character: Character, wanted: bool) -> None:
    if wanted:
        if not Character.objects.filter(listed_for(None), pk=character.pk).exists():
            raise invalid(f"{character} is not collected on this site.")
        Wish.objects.get_or_create(user_id=user_id, character=character)
    else:
        Wish.objects.filter(user_id=user_id, character=character).delete()


@transaction.atomic
def set_paper_copies(*, user_id: int, character: Character, count: int) -> None:
    """Set the number of self-reported copies. It is a total, so a repeated request is harmless."""
    limit = settings.FMSF_MAX_PAPER_COPIES
    if not 0 <= count <= limit:
        raise invalid(f"You can log 0 to {limit} paper copies of {character}.")
    lock_users(user_id)
    fields = {"owner_id": user_id, "character": character, "self_reported": True}
    logged = list(Copy.objects.filter(**fields).order_by("pk").values_list("pk", flat=True))
    Copy.objects.filter(pk__in=logged[count:]).delete()
    Copy.objects.bulk_create(Copy(**fields) for _ in range(count - len(logged)))


def set_matching(*, user_id: int, matching: bool) -> None:
    if matching:
        refuse_guest(user_id, "trade")
    Collector.objects.update_or_create(user_id=user_id, defaults={"matching": matching})


def set_on_board(*, user_id: int, on_board: bool) -> None:
    if on_board:
        refuse_guest(user_id, "join the collectors' board")
    Collector.objects.update_or_create(user_id=user_id, defaults={"on_board": on_board})


def set_sharing(*, user_id: int, sharing: bool) -> None:
    """Turn the binder's public link on or off. An old link never works again."""
    if sharing:
        refuse_guest(user_id, "share your binder")
    Collector.objects.get_or_create(user_id=user_id)
    mine = Collector.objects.filter(user_id=user_id)
    if sharing:
        mine.filter(share_key="").update(share_key=secrets.token_urlsafe(12))
    else:
        mine.update(share_key="")


def give_prizes(*, user_ids: Sequence[int], card: Character, occasion: str) -> list[Copy]:
    """Give each a copy of a card as a prize. The caller makes sure that it is given only once."""
    Wish.objects.filter(user_id__in=user_ids, character=card).delete()
    if card.card_set_id:  # Not now: the caller holds a tournament, which is locked after fans.
        finish_sets_on_commit(set_ids=[card.card_set_id])
    return Copy.objects.bulk_create(
        Copy(owner_id=user_id, character=card, occasion=occasion) for user_id in user_ids
    )


def withdraw_prize(copy: Copy) -> None:
    """Delete a prize, and lapse offers that need it. Call it with the owner locked."""
    copy.delete()
    lapse_offers_of([copy])
