"""Sets of cards, and who has finished them."""

from typing import TYPE_CHECKING

from django.conf import settings
from django.db import models
from django.urls import reverse

if TYPE_CHECKING:
    from binder.models.cards import Character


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
    edited_at = models.DateTimeField(
        null=True, editable=False, help_text="When a card last joined or left it."
    )

    class Meta:
        verbose_name = "set"
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("binder:gallery", query={"set": self.slug})


class FinishedSet(models.Model):
    """The day on which a fan first held every card of a set. See `services.finished_sets`."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="finished_sets")
    card_set = models.ForeignKey(CardSet, models.CASCADE, related_name="finishes")
    finished_on = models.DateField()
    earns_reward = models.BooleanField(
        default=False, help_text="Enough of the fan's copies had counted for nobody else."
    )
    is_rewarded = models.BooleanField(default=False)
    reward_copy = models.ForeignKey(
        "binder.Copy", models.SET_NULL, null=True, blank=True, related_name="+"
    )
    redemption = models.ForeignKey(
        "binder.Redemption",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="finished_sets",
        help_text="The one whose reveal tells the news.",
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "card_set"], name="finished_once")]

    def __str__(self) -> str:
        return f"{self.user} finished {self.card_set}"

    @property
    def reward(self) -> "Character | None":
        """The card that this fan was given. The set may offer another by now."""
        return self.reward_copy.character if self.reward_copy else None
