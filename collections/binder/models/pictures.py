from django.db import models
from django.utils import timezone


class Picture(models.Model):
    """A re-encoded upload. It is in the database so that every machine and backup has it."""

    digest = models.CharField(primary_key=True, max_length=32)
    webp = models.BinaryField()
    uploaded_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.digest
