"""Codes, and the batches that they are made in."""

from datetime import datetime

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone

from binder.models.cards import Character
from binder.models.events import Event
from binder.models.performers import Performer
from fmsf_site.core import codes


class PrintRun(models.Model):
    """A season's slips, minted together: one batch for each event and card."""

    fingerprint = models.CharField(
        max_length=64, unique=True, help_text="Of the form that asked for it, which mints once."
    )
    extra_days = models.PositiveSmallIntegerField(
        default=0, help_text="How long its slips still work after their event."
    )
    minted_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"Season {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("admin:binder_batch_print_run", args=[self.pk])


class Batch(models.Model):
    """Codes that were made together, and share their cards and terms."""

    class Kind(models.TextChoices):
        MINTED = "minted", "Minted codes"
        IMPORTED = "imported", "Imported codes"
        ROTATING = "rotating", "Rotating QR code"
        WORD = "word", "Stage word"

    SLIP_KINDS = (Kind.MINTED, Kind.IMPORTED)
    """The kinds whose codes are handed out on paper."""

    kind = models.CharField(max_length=10, choices=Kind, default=Kind.MINTED, editable=False)
    label = models.CharField(
        max_length=60, blank=True, help_text="For your own use, such as who carries these codes."
    )
    event = models.ForeignKey(Event, models.PROTECT, related_name="batches")
    characters = models.ManyToManyField(
        Character, related_name="batches", help_text="Tick several for a pack."
    )
    pack_size = models.PositiveSmallIntegerField(
        "cards drawn",
        null=True,
        blank=True,
        validators=[MinValueValidator(1)],
        help_text="Left empty, a code gives every ticked card. Otherwise this many, by lot.",
    )
    uses = models.PositiveIntegerField(
        default=1,
        validators=[MinValueValidator(1), MaxValueValidator(settings.FMSF_MAX_BATCH)],
        help_text="How many different fans can redeem each code.",
    )
    valid_from = models.DateField(null=True, blank=True, help_text="Left empty: at once.")
    valid_through = models.DateField(null=True, blank=True, help_text="Left empty: for good.")
    grace_hours = models.PositiveSmallIntegerField(
        "grace period",
        default=48,
        blank=True,
        validators=[MaxValueValidator(settings.FMSF_MAX_GRACE_HOURS)],
        help_text="Hours for a phone with no signal to send in a code that was entered in time.",
    )
    word_minutes = models.PositiveSmallIntegerField(
        "minutes",
        default=10,
        validators=[MinValueValidator(1), MaxValueValidator(settings.FMSF_MAX_WORD_MINUTES)],
        help_text="How long the word works, each time that it is announced.",
    )
    booth_key = models.CharField(
        max_length=32, blank=True, editable=False, help_text="Opens the performer's page."
    )
    revoked = models.BooleanField(
        default=False, help_text="Its codes stop working. Fans keep the cards that they have."
    )
    minted_at = models.DateTimeField(default=timezone.now, editable=False)
    print_run = models.ForeignKey(
        PrintRun, models.PROTECT, null=True, editable=False, related_name="batches"
    )
    performer = models.ForeignKey(
        Performer,
        models.PROTECT,
        null=True,
        editable=False,
        related_name="booth_batches",
        help_text="Whose booth link made this batch.",
    )

    class Meta:
        verbose_name = "batch of codes"
        verbose_name_plural = "batches of codes"
        ordering = ["-minted_at"]
        constraints = [
            models.UniqueConstraint(fields=["event", "performer"], name="one_booth_batch_each")
        ]

    def __str__(self) -> str:
        return f"Batch {self.pk} for {self.event}" + (f" ({self.label})" if self.label else "")

    def clean(self) -> None:
        if self.valid_from and self.valid_through and self.valid_through < self.valid_from:
            raise ValidationError({"valid_through": "The last day comes before the first."})

    def times_redeemed(self) -> int:
        return self.codes.filter(redemptions__isnull=False).count()

    def has_run_out(self) -> bool:
        today = self.event.day_at(timezone.now())
        return self.valid_through is not None and self.valid_through < today

    @property
    def is_live(self) -> bool:
        """Whether it is shown or spoken to a crowd. Such a batch works once for each fan."""
        return self.kind in (Batch.Kind.ROTATING, Batch.Kind.WORD)


class Code(models.Model):
    batch = models.ForeignKey(Batch, models.PROTECT, related_name="codes")
    text = models.CharField(max_length=64, unique=True, help_text="In its normalised form.")
    spelling = models.CharField(
        max_length=64, blank=True, db_default="", help_text="Of a word or an imported code."
    )
    opens_at = models.DateTimeField(null=True, blank=True)
    closes_at = models.DateTimeField(null=True, blank=True)
    revoked = models.BooleanField(default=False, db_default=False)
    retired_at = models.DateTimeField(
        null=True, blank=True, help_text="When the booth's link that gave it out was replaced."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["batch", "opens_at"],
                condition=models.Q(opens_at__isnull=False, retired_at__isnull=True),
                name="one_code_at_a_time",
            )
        ]

    def __str__(self) -> str:
        return self.spelling or codes.format_code(self.text)

    def get_absolute_url(self) -> str:
        return reverse("binder:code-link", args=[codes.url_safe(str(self))])

    def was_retired_before(self, seen_at: datetime | None) -> bool:
        """Return whether the booth's link was replaced before this time. None means now."""
        return self.retired_at is not None and (seen_at is None or self.retired_at < seen_at)

    def runs_out_at(self) -> datetime | None:
        last_day = self.batch.valid_through
        ends = [self.closes_at, self.batch.event.end_of(last_day) if last_day else None]
        return min(filter(None, ends), default=None)
