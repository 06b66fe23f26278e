"""What a block means to the rest of the site."""

from django.db.models import Q

from binder.models.blocks import Block


def kept_apart(user_id: int | None) -> set[int]:
    """Whom this player has blocked, and who has blocked them."""
    if user_id is None:
        return set()
    blocks = Block.objects.filter(Q(blocker_id=user_id) | Q(blocked_id=user_id))
    return {each for pair in blocks.values_list("blocker", "blocked") for each in pair} - {user_id}
