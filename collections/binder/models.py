from datetime import date, datetime
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone

from binder import codes
from binder.base.zones import site_zone, zone_choices


class Character(models.Model):
    class Kind(models.TextChoices):
        FIGHTER = "fighter"
        SUPPORT = "support"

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

    name = models.CharField(max_length=40)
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
        help_text="Who plays this Character. Left empty, the card is marked as fictional.",
    )

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class Event(models.Model):
    name = models.CharField(max_length=100)
    slug = models.SlugField(unique=True, help_text="Names the event in links and commands.")
    place = models.CharField(max_length=100, blank=True)
    first_day = models.DateField(default=timezone.localdate)
    last_day = models.DateField(default=timezone.localdate)
    time_zone = models.CharField(
        max_length=64,
        choices=zone_choices,
        default=site_zone,
        help_text="The days on which its codes work are counted in this zone.",
    )
    is_faire = models.BooleanField(
        "is a faire", default=True, help_text="Whoever was at a faire last leads first."
    )
    has_show = models.BooleanField(
        "has a Swords of Valour show",
        default=True,
        help_text="Among equals, whoever saw a show last leads first.",
    )

    class Meta:
        ordering = ["-first_day", "name"]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        if self.first_day and self.last_day and self.last_day < self.first_day:
            raise ValidationError({"last_day": "The last day comes before the first."})

    def day_at(self, moment: datetime) -> date:
        return moment.astimezone(ZoneInfo(self.time_zone)).date()


class Batch(models.Model):
    """Codes that were minted together, and that work alike."""

    event = models.ForeignKey(Event, models.PROTECT, related_name="batches")
    characters = models.ManyToManyField(
        Character, related_name="batches", help_text="Each code gives one copy of each."
    )
    uses = models.PositiveIntegerField(
        default=1,
        validators=[MinValueValidator(1), MaxValueValidator(settings.FMSF_MAX_BATCH)],
        help_text="How many different fans can redeem each code.",
    )
    valid_from = models.DateField(null=True, blank=True, help_text="Left empty: at once.")
    valid_through = models.DateField(null=True, blank=True, help_text="Left empty: for good.")
    revoked = models.BooleanField(
        default=False, help_text="Its codes stop working. Fans keep the cards that they have."
    )
    minted_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        verbose_name = "batch of codes"
        verbose_name_plural = "batches of codes"
        ordering = ["-minted_at"]

    def __str__(self) -> str:
        return f"Batch {self.pk} for {self.event}"

    def clean(self) -> None:
        if self.valid_from and self.valid_through and self.valid_through < self.valid_from:
            raise ValidationError({"valid_through": "The last day comes before the first."})


class Code(models.Model):
    batch = models.ForeignKey(Batch, models.PROTECT, related_name="codes")
    text = models.CharField(max_length=64, unique=True, help_text="In its normalised form.")

    def __str__(self) -> str:
        return codes.printed(self.text)

    def get_absolute_url(self) -> str:
        return reverse("binder:code-link", args=[str(self)])


class Redemption(models.Model):
    code = models.ForeignKey(Code, models.PROTECT, related_name="redemptions")
    # A deleted account does not give its use of the code back.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="redemptions"
    )
    redeemed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["code", "user"], name="redeemed_once_each")]

    def __str__(self) -> str:
        return f"{self.code} by {self.user}"

    def get_absolute_url(self) -> str:
        return reverse("binder:reveal", args=[self.pk])


class Copy(models.Model):
    """One card in one fan's binder."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="copies")
    character = models.ForeignKey(Character, models.PROTECT, related_name="copies")
    redemption = models.ForeignKey(Redemption, models.PROTECT, related_name="copies")

    class Meta:
        verbose_name_plural = "copies"

    def __str__(self) -> str:
        return f"{self.owner}'s {self.character}"
