from datetime import timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from binder.models.batches import Code
from binder.models.cards import Character


class Redemption(models.Model):
    """One fan's use of one code."""

    code = models.ForeignKey(Code, models.PROTECT, related_name="redemptions")
    # The row outlives a deleted account, so that the code stays used.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="redemptions"
    )
    redeemed_at = models.DateTimeField(default=timezone.now)
    cards = models.ManyToManyField(
        Character, related_name="redemptions", help_text="What it gave, wherever that is now."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["code", "user"], name="redeemed_once_each")]

    def __str__(self) -> str:
        return f"{self.code} by {self.user}"

    def get_absolute_url(self) -> str:
        return reverse("binder:reveal", args=[self.pk])


class WaitingCode(models.Model):
    """A code that a visitor entered before signing in. See `services.pending_codes`."""

    ticket = models.CharField(max_length=32, db_index=True)
    typed = models.TextField()
    entered_at = models.DateTimeField(default=timezone.now)
    offline_for = models.DurationField(
        default=timedelta(),
        db_default=timedelta(),
        help_text="How long a phone says that it had kept the code by then.",
    )

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Waiting code {self.pk}"
