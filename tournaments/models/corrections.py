from django.db import models
from django.utils import timezone

from tournaments.models.tables import Table


class Correction(models.Model):
    """A change to a result, with what is needed to undo it. The log says who made it."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="corrections")
    made_at = models.DateTimeField(default=timezone.now)
    undone_at = models.DateTimeField(null=True, blank=True)
    words = models.TextField()
    before = models.JSONField(help_text="The tournament's record.")
    after = models.JSONField()
    round = models.PositiveIntegerField(help_text="Where the result was, in the record before.")
    number = models.PositiveIntegerField()
    took_out = models.BooleanField(default=False)
    absent = models.JSONField(default=list, help_text="Who had been marked as not having come.")

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.words
