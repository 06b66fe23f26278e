from django.conf import settings
from django.db import models, transaction
from django.urls import reverse
from django.utils.crypto import get_random_string

from binder.models.cards import Character
from binder.models.performers import Performer
from binder.models.sets import CardSet
from games.models import ID_ALPHABET
from games.rules.fencing.cards.card_text import face
from games.rules.protocol import Json

COLLECTIBLE_PREFIX = "fencing-"


class OwnCard(models.Model):
    """A custom card, which the site's owner has added to the base set."""

    name = models.CharField(max_length=40)
    slug = models.SlugField(
        max_length=40, unique=True, help_text="Names the card in decks and records, for good."
    )
    flavour = models.CharField(max_length=80, blank=True, help_text="A joke, in small print.")
    art = models.SlugField("drawing", blank=True)
    rules = models.JSONField(help_text="Its type, and all that it does.")
    collectible = models.OneToOneField(
        Character,
        models.PROTECT,
        null=True,
        editable=False,
        related_name="+",
        help_text="A promotional card, as codes give it and binders hold it.",
    )

    class Meta:
        verbose_name = "fencing card"
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    @property
    def data(self) -> Json:
        """The card in the form that the engine reads."""
        return {**self.rules, "name": self.name, "flavour": self.flavour, "art": self.art}

    @transaction.atomic
    def make_promotional(self, *, performer: Performer | None, card_set: CardSet | None) -> None:
        """Create or update its twin in the binder, so that codes, wishes and trades work for it."""
        twin = self.collectible or Character(slug=COLLECTIBLE_PREFIX + self.slug)
        twin.kind, twin.guest_face = Character.Kind.FENCING, face(self.data)
        twin.name, twin.motto = self.name, self.flavour
        twin.performer, twin.card_set = str(performer or ""), card_set
        twin.save()
        self.collectible = twin
        self.save(update_fields=["collectible"])


def new_deck_id() -> str:
    return get_random_string(14, ID_ALPHABET)


class Deck(models.Model):
    """A player's deck. It may be unfinished, since the limits apply only at a table."""

    id = models.CharField(primary_key=True, max_length=16, default=new_deck_id, editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="decks")
    name = models.CharField(max_length=40)
    counts = models.JSONField(
        default=dict, help_text="Of play cards, Directors and weapons, by id."
    )
    is_shared = models.BooleanField(default=False, help_text="Anybody with its link can see it.")
    changed_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["-changed_at"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("fencing:deck", args=[self.pk])
