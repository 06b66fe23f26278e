from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from binder.models.blocks import Block
from binder.models.trades import Trade
from fmsf_site.accounts.services.users import get_user, lock_users
from fmsf_site.core.errors import invalid


@transaction.atomic
def block(*, user_id: int, player_id: int) -> None:
    """Block a player. Open offers between the two just lapse, which reveals nothing."""
    if player_id == user_id:
        raise invalid("You cannot block yourself.")
    lock_users(user_id, get_user(player_id).pk)
    Block.objects.get_or_create(blocker_id=user_id, blocked_id=player_id)
    Trade.objects.of(user_id).of(player_id).unanswered().update(lapses_at=timezone.now())


def unblock(*, user_id: int, player_id: int) -> None:
    blocks_by(user_id).filter(blocked_id=get_user(player_id).pk).delete()


def blocks_by(user_id: int) -> QuerySet[Block]:
    return Block.objects.filter(blocker_id=user_id).select_related("blocked")
