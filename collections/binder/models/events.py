import uuid
from datetime import date, datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone

from binder.models.performers import Performer
from fmsf_site.core.links import validate_web_address
from fmsf_site.core.time_zones import site_zone, zone_choices


class Event(models.Model):
    """A faire or other occasion at which codes are handed out."""

    CALENDAR_FIELDS = ("name", "slug", "place", "first_day", "last_day", "website", "is_public")
    """Changing one of these, or the performers, raises `revision` for calendar apps."""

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
    performers = models.ManyToManyField(
        Performer,
        blank=True,
        related_name="events",
        help_text="Who will be there. Fans who miss one of their cards are pointed to this event.",
    )
    is_public = models.BooleanField("on the public calendar", default=True)
    website = models.URLField(blank=True, validators=[validate_web_address])
    calendar_uid = models.CharField(max_length=300, default=uuid.uuid4, editable=False)
    revision = models.PositiveIntegerField(default=0, editable=False)
    revised_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        ordering = ["-first_day", "name"]

    def __str__(self) -> str:
        return self.name

    @transaction.atomic
    def save(self, *args: Any, **kwargs: Any) -> None:
        row = Event.objects.filter(pk=self.pk)
        before = row.select_for_update(no_key=True).first()
        if before:  # A change of performers may have raised the revision since this was loaded.
            self.revision, self.revised_at = before.revision, before.revised_at
        super().save(*args, **kwargs)
        if before:
            unchanged = {name: getattr(before, name) for name in self.CALENDAR_FIELDS}
            row.exclude(**unchanged).update(revision=self.revision + 1, revised_at=timezone.now())
            self._move_batches(before, row.get())

    def get_absolute_url(self) -> str:
        return reverse("binder:calendar", query={"event": self.slug}, fragment=self.slug)

    def clean(self) -> None:
        if self.first_day and self.last_day and self.last_day < self.first_day:
            raise ValidationError({"last_day": "The last day comes before the first."})

    def day_at(self, moment: datetime) -> date:
        """Return the date at this moment in the event's time zone."""
        return moment.astimezone(ZoneInfo(self.time_zone)).date()

    def end_of(self, day: date) -> datetime:
        return datetime.combine(day, time.max, ZoneInfo(self.time_zone))

    def day_after_end(self, days: int) -> date:
        extra = timedelta(days=days)
        return min(self.last_day, date.max - extra) + extra

    def _move_batches(self, before: "Event", after: "Event") -> None:
        """Move a season's and a booth's batches with the event, unless their dates were edited."""
        if (before.first_day, before.last_day) == (after.first_day, after.last_day):
            return
        followers = self.batches.exclude(print_run=None, performer=None).order_by()
        for extra_days in set(followers.values_list("print_run__extra_days", flat=True)):
            followers.filter(
                print_run__extra_days=extra_days,
                valid_from=before.first_day,
                valid_through=before.day_after_end(extra_days or 0),
            ).update(valid_from=after.first_day, valid_through=after.day_after_end(extra_days or 0))
