"""Sets of cards, and who has finished them."""

from django.conf import settings
from django.db import models
from django.utils import timezone


class CardSet(models.Model):
    name = models.CharField(max_length=60)
    slug = models.SlugField(unique=True, help_text="Names the set in links.")
    reward = models.ForeignKey(
        "binder.Character",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="reward_for",
        help_text="A fan who finishes the set gets this card, once.",
    )

    class Meta:
        verbose_name = "set"
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class FinishedSet(models.Model):
    """The day on which a fan first held every card of a set."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="finished_sets")
    card_set = models.ForeignKey(CardSet, models.CASCADE, related_name="finishes")
    finished_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "card_set"], name="finished_once")]

    def __str__(self) -> str:
        return f"{self.user} finished {self.card_set}"
