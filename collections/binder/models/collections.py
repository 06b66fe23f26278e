"""What a fan owns, wishes for and shares."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from binder.models.cards import Character
from binder.models.redemptions import Redemption
from binder.models.sets import CardSet
from binder.models.trades import Trade


class CopyQuerySet(models.QuerySet["Copy"]):
    def won(self) -> "CopyQuerySet":
        """Exclude self-reported copies, which cannot be traded and count for nothing."""
        # A plain `False` becomes `NOT self_reported`, for which SQLite cannot use an index.
        return self.filter(self_reported__in=[False])

    def spares(self) -> list[tuple[int, int]]:
        """Return (character id, owner id) wherever the owner has won more than one copy."""
        counts = self.won().values_list("character", "owner").annotate(size=models.Count("*"))
        return [(card, owner) for card, owner, _ in counts.filter(size__gt=1)]


class Copy(models.Model):
    """One card in one fan's binder."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="copies")
    character = models.ForeignKey(Character, models.PROTECT, related_name="copies")
    redemption = models.ForeignKey(
        Redemption, models.PROTECT, null=True, blank=True, related_name="copies"
    )
    occasion = models.CharField(
        max_length=200,
        blank=True,
        default="",
        db_default="",
        help_text="Where it was won, if it is a prize. For a reward, the set's name.",
    )
    is_reward = models.BooleanField(
        default=False, db_default=False, help_text="It was earned by finishing a set."
    )
    counted_for = models.ForeignKey(
        CardSet,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        db_index=False,
        help_text="The set whose reward it has helped to earn.",
    )
    self_reported = models.BooleanField(default=False, help_text="A paper card with no code.")
    trade = models.ForeignKey(
        Trade, models.PROTECT, null=True, blank=True, help_text="How it came to its owner."
    )
    gained_at = models.DateTimeField(default=timezone.now, help_text="When it came to its owner.")

    objects = CopyQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "copies"
        # Covering indexes for counting copies, provided that the query counts `*` and not ids.
        indexes = [
            models.Index(fields=["owner", "self_reported", "character"], name="piles_by_owner"),
            models.Index(fields=["character", "self_reported", "owner"], name="piles_by_card"),
        ]

    def __str__(self) -> str:
        return f"{self.owner}'s {self.character}"


class Wish(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="wishes")
    character = models.ForeignKey(Character, models.CASCADE, related_name="wishes")

    class Meta:
        verbose_name_plural = "wishes"
        constraints = [models.UniqueConstraint(fields=["user", "character"], name="wished_once")]

    def __str__(self) -> str:
        return f"{self.user} wants {self.character}"


class Collector(models.Model):
    """A fan's privacy choices. A fan without a row shares nothing."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="collector"
    )
    matching = models.BooleanField(
        default=False, help_text="Others who have opted in see this fan's spares and wishes."
    )
    on_board = models.BooleanField(
        default=False, db_default=False, help_text="The collectors' board shows this fan."
    )
    share_key = models.CharField(max_length=32, blank=True, db_index=True)

    def __str__(self) -> str:
        return str(self.user)

    def get_absolute_url(self) -> str:
        """Return the shared binder's path, or "" while it is private."""
        return reverse("binder:shared", args=[self.share_key]) if self.share_key else ""
