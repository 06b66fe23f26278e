import secrets
from typing import Any

from django.apps import apps
from django.db import models
from django.urls import reverse

from binder.models.pictures import Picture
from fmsf_site.core.slugs import unused_slug


def new_booth_key() -> str:
    return secrets.token_urlsafe(16)


class Performer(models.Model):
    """A real person. Characters refer to one by name, so a rename updates them too."""

    name = models.CharField(max_length=40, unique=True)
    slug = models.SlugField(unique=True, editable=False)
    about = models.TextField(
        max_length=2000, blank=True, db_default="", help_text="Shown on their public page."
    )
    picture = models.ForeignKey(
        Picture, models.PROTECT, null=True, blank=True, related_name="performers"
    )
    booth_key = models.CharField(max_length=32, unique=True, default=new_booth_key, editable=False)
    booth_cards = models.ManyToManyField(
        "binder.Character",
        blank=True,
        related_name="+",
        help_text="What their booth gives. With none chosen, it gives their ordinary cards.",
    )

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self.slug:
            taken = set(Performer.objects.values_list("slug", flat=True))
            self.slug = unused_slug(self.name, taken, fallback="performer")
        old_name = Performer.objects.filter(pk=self.pk).values("name")
        cards = apps.get_model("binder", "Character").objects
        cards.filter(performer__in=old_name).update(performer=self.name)
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("binder:performer", args=[self.slug])
