"""The append-only log of who did what."""

from typing import Any, NoReturn

from django.db import models
from django.utils import timezone


def _refuse(*args: Any, **kwargs: Any) -> NoReturn:
    raise TypeError("The log can only be added to.")


class AppendOnlyQuerySet(models.QuerySet["Deed"]):
    update = delete = _refuse


class Deed(models.Model):
    """A log entry. It has no foreign keys, so that no deletion cascades to it."""

    class Kind(models.TextChoices):
        ADDED = "added"
        CHANGED = "changed"
        DELETED = "deleted"
        DOWNLOADED = "downloaded"
        ANNOUNCED = "announced"
        REDEEMED = "redeemed"
        TRADED = "traded"
        CORRECTED = "corrected"
        RENAMED = "renamed"
        SUSPENDED = "suspended"
        REINSTATED = "reinstated"
        DISMISSED = "dismissed"
        BROUGHT = "brought"

    at = models.DateTimeField("when", default=timezone.now)
    who = models.CharField(max_length=60)
    kind = models.CharField(max_length=12, choices=Kind)
    what = models.TextField()
    about = models.CharField(
        max_length=40, blank=True, db_index=True, help_text="Gathers the history of one thing."
    )

    objects = AppendOnlyQuerySet.as_manager()

    class Meta:
        verbose_name = "log entry"
        verbose_name_plural = "log entries"
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.who} {self.kind} {self.what}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.pk is not None:
            _refuse()
        super().save(*args, **kwargs)

    delete = _refuse
