from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone


class Block(models.Model):
    """One player has blocked another, who is never told."""

    blocker = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="blocks")
    blocked = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    since = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(fields=["blocker", "blocked"], name="blocked_once"),
            models.CheckConstraint(
                condition=~Q(blocker=models.F("blocked")), name="blocks_somebody_else"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.blocker} blocks {self.blocked}"


def blocked_either_way(user_id: int | None) -> set[int]:
    """Return the ids of the users whom this one has blocked, or is blocked by."""
    if user_id is None:
        return set()
    blocks = Block.objects.filter(Q(blocker_id=user_id) | Q(blocked_id=user_id))
    return {each for pair in blocks.values_list("blocker", "blocked") for each in pair} - {user_id}
