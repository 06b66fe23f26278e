from django.db import models
from django.utils import timezone


class PendingPicture(models.Model):
    """A picture that was uploaded for an import, and waits for the owner to confirm it.

    It is in the database so that any process can show the preview or finish the import.
    """

    upload = models.CharField(max_length=32, help_text="Shared by the pictures of one import.")
    name = models.CharField(max_length=255)
    refusal = models.TextField(blank=True, help_text="Why the file is of no use.")
    digest = models.CharField(max_length=32, db_index=True)
    source_digest = models.CharField(max_length=64)
    webp = models.BinaryField(help_text="Empty if there is a `Picture` with this digest.")
    small_webp = models.BinaryField()
    uploaded_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["upload"], name="pending_pictures_by_upload")]

    def __str__(self) -> str:
        return self.name
