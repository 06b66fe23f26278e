from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import MinValueValidator
from django.db import models

from binder.models.cards import Character
from binder.models.collections import Copy
from tournaments.models.entrants import Entrant
from tournaments.models.tournaments import Tournament


class PrizeCard(models.Model):
    """A card that the owner lets organizers offer as a prize. Otherwise they could mint any."""

    card = models.OneToOneField(
        Character,
        models.CASCADE,
        related_name="as_prize",
        limit_choices_to={"is_starter": False},
        help_text="Every organizer may then offer it as a prize.",
    )

    class Meta:
        ordering = ["card__name"]

    def __str__(self) -> str:
        return str(self.card)


class Prize(models.Model):
    """A copy of a card for each entrant who ends in some range of places."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="prizes")
    card = models.ForeignKey(Character, models.PROTECT, related_name="prizes")
    from_place = models.PositiveSmallIntegerField(default=1, validators=[MinValueValidator(1)])
    to_place = models.PositiveSmallIntegerField(
        null=True, blank=True, default=1, help_text="Leave it empty for everyone who finishes."
    )
    settled_version = models.PositiveIntegerField(
        null=True, editable=False, help_text="The tournament's, when its cards last followed it."
    )

    class Meta:
        ordering = ["from_place", models.F("to_place").asc(nulls_last=True), "pk"]

    def __str__(self) -> str:
        return f"{self.for_whom}: {self.card}"

    def clean(self) -> None:
        if self.from_place and self.to_place is not None and self.to_place < self.from_place:
            raise ValidationError({"to_place": "The last place comes before the first."})

    def covers(self, place: int, *, has_finished: bool) -> bool:
        in_reach = has_finished if self.to_place is None else place <= self.to_place
        return in_reach and place >= self.from_place

    @property
    def for_whom(self) -> str:
        first, last = self.from_place, self.to_place
        if last is None:
            return "Everyone who finishes" + (f", from place {first} on" if first > 1 else "")
        if first == 1:
            return "The winner" if last == 1 else f"The top {last}"
        return f"Place {first}" if first == last else f"Places {first} to {last}"


class Award(models.Model):
    """A prize card that an entrant has been given, recorded so that it is never given twice.

    It has no link to a Prize, so that deleting and re-adding a prize does not give a second card.
    """

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="awards")
    card = models.ForeignKey(Character, models.PROTECT, related_name="+")
    number = models.PositiveSmallIntegerField(help_text="Two prizes may be of the same card.")
    given_to = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="awards"
    )
    copy = models.OneToOneField(Copy, models.SET_NULL, null=True, related_name="+")
    is_overturned = models.BooleanField(
        default=False, help_text="It is no longer deserved, and cannot be taken back."
    )
    is_protected = models.BooleanField(
        default=False,
        db_default=False,
        help_text="It was given under earlier rules, and today's have not confirmed it.",
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["entrant", "card", "number"], name="awarded_once")
        ]

    def __str__(self) -> str:
        return f"{self.card} for {self.winner}"

    @property
    def winner(self) -> str:
        return str(self.given_to or self.entrant)

    @property
    def can_be_taken_back(self) -> bool:
        """False once the card has been traded, or if it was given under earlier rules."""
        return not self.is_protected and self.copy is not None and self.copy.trade_id is None
