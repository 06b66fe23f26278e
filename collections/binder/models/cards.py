"""Character cards."""

from collections.abc import Iterable
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.templatetags.static import static
from django.urls import reverse

from binder.abilities.card_text import describe_ability
from binder.abilities.parser import InvalidAbility, parse_ability
from binder.models.performers import Performer
from binder.models.pictures import Picture, PictureLinks, picture_links
from binder.models.sets import CardSet
from fmsf_site.core.errors import not_found


class CharacterQuerySet(models.QuerySet["Character"]):
    def paper_only(self) -> "CharacterQuerySet":
        """The cards for which `is_paper_only` is true."""
        return self.filter(kind__in=Character.PLAYABLE, ability={}).exclude(printed_text="")


class Character(models.Model):
    class Kind(models.TextChoices):
        FIGHTER = "fighter"
        SUPPORT = "support"
        FENCING = "fencing", "Fencing card"

    PLAYABLE = (Kind.FIGHTER, Kind.SUPPORT)
    """A card of another kind belongs to the game of that name, and is here to be collected."""

    class Emblem(models.TextChoices):
        SWORDS = "swords"
        HELM = "helm"
        CROWN = "crown"
        TOWER = "tower"
        ROSE = "rose"
        LUTE = "lute"
        SUN = "sun"
        JESTER = "jester"

    class Colour(models.TextChoices):
        RED = "red"
        BLUE = "blue"
        GREEN = "green"
        PURPLE = "purple"
        BLACK = "black"

    name = models.CharField(max_length=60)
    slug = models.SlugField(unique=True, help_text="Names the card in links and commands.")
    kind = models.CharField(
        max_length=10,
        choices=Kind,
        default=Kind.FIGHTER,
        help_text="A Fighter stands upright. A Support lies on its side.",
    )
    emblem = models.CharField(max_length=10, choices=Emblem, default=Emblem.SWORDS)
    colour = models.CharField(max_length=10, choices=Colour, default=Colour.RED)
    motto = models.CharField(max_length=80, blank=True)
    performer = models.CharField(
        max_length=40,
        blank=True,
        help_text="Who plays this Character, if anybody does.",
    )
    card_set = models.ForeignKey(
        CardSet,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="characters",
        verbose_name="set",
        help_text="A binder shows its progress for each set.",
    )
    picture = models.ForeignKey(
        Picture, models.PROTECT, null=True, blank=True, related_name="characters"
    )
    whole_card = models.BooleanField(
        "the picture is the whole card",
        default=False,
        db_default=False,
        help_text="It is shown as printed, uncropped and without the site's frame.",
    )
    printed_text = models.TextField(
        max_length=600,
        blank=True,
        default="",
        db_default="",
        help_text="The words on the printed card. Fans can read and search them.",
    )
    number = models.CharField(
        max_length=20,
        blank=True,
        default="",
        db_default="",
        help_text="As printed, such as 7 or 07/25.",
    )
    rarity = models.CharField(max_length=30, blank=True, default="", db_default="")
    credit = models.CharField(
        max_length=100, blank=True, default="", db_default="", help_text="Who made the picture."
    )
    ability = models.JSONField(default=dict, blank=True, help_text="As binder.abilities reads it.")
    is_starter = models.BooleanField(
        default=False, editable=False, help_text="The site's own card, which everyone may borrow."
    )
    guest_face = models.JSONField(
        default=dict, blank=True, editable=False, help_text="As the guest's own game prints it."
    )
    drawing = models.SlugField(blank=True, editable=False, help_text="A file in art/starters.")

    objects = CharacterQuerySet.as_manager()

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.performer:
            Performer.objects.get_or_create(name=self.performer)
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("binder:card", args=[self.slug])

    def clean(self) -> None:
        """Refuse an ability that cannot be played, or a kind that does not suit the card."""
        try:
            parse_ability(self.ability)
        except InvalidAbility as problem:
            raise ValidationError({"ability": str(problem)}) from problem
        if self.kind == self.Kind.FENCING and not self.guest_face:
            raise ValidationError({"kind": "A fencing card is made on its own page in the admin."})
        if self.kind != self.Kind.FENCING and self.guest_face:
            raise ValidationError({"kind": "A fencing card cannot become a Fighter or a Support."})

    @property
    def wording(self) -> str:
        return str(self.guest_face.get("text") or describe_ability(self.ability))

    @property
    def is_paper_only(self) -> bool:
        """Whether it has printed text and no ability, and so has no effect online."""
        return self.kind in self.PLAYABLE and bool(self.printed_text) and not self.ability

    @property
    def is_whole(self) -> bool:
        """Whether it is drawn as its picture alone. With no picture, it needs the frame."""
        return self.whole_card and bool(self.picture_id)

    @property
    def is_sideways(self) -> bool:
        """Whether it lies on its side. A whole card lies the way that it was scanned."""
        if self.whole_card and (links := self.picture_links) and links.width:
            return links.width > links.height
        return self.kind == self.Kind.SUPPORT

    @property
    def picture_links(self) -> PictureLinks | None:
        return picture_links(self.picture_id)

    @property
    def picture_url(self) -> str:
        """The picture's URL, or "" for a card that shows its emblem."""
        if self.picture_id:
            return reverse("binder:picture", args=[self.picture_id])
        return static(f"art/starters/{self.drawing}.svg") if self.drawing else ""

    @property
    def small_picture_url(self) -> str:
        return self.picture_links.small_url if self.picture_links else self.picture_url

    def face(self) -> dict[str, Any]:
        """Return what is on the card, for a match to keep. `card_face` draws it from this.

        Every view of the match carries it, so the rarer parts are left out when empty.
        """
        parts = ["name", "kind", "colour", "emblem", "motto", "performer", "is_starter"]
        face = {part: getattr(self, part) for part in [*parts, "wording", "picture_url"]}
        rarer = ["printed_text", "number", "rarity", "credit", "picture_id", "is_whole"]
        face |= {part: value for part in rarer if (value := getattr(self, part))}
        if self.picture_id:
            face |= {"small_picture_url": self.small_picture_url, "is_sideways": self.is_sideways}
        return face


def cards_named(slugs: Iterable[str]) -> list[Character]:
    """Return one card for each slug, including repeats."""
    slugs = [slug.replace("\0", "") for slug in slugs]
    known = Character.objects.in_bulk(set(slugs), field_name="slug")
    if unknown := [slug for slug in slugs if slug not in known]:
        raise not_found(f"There is no card called {unknown[0][:50]}.")
    return [known[slug] for slug in slugs]
