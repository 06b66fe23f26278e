from django.db import models
from django.urls import reverse

from fmsf_site.core import codes
from tournaments.models.entrants import Entrant


class Claim(models.Model):
    """The secret code with which a walk-up moves their entry into an account."""

    entrant = models.OneToOneField(Entrant, models.CASCADE, related_name="claim")
    code = models.CharField(max_length=codes.LENGTH, unique=True)

    def __str__(self) -> str:
        return codes.format_code(self.code)

    def get_absolute_url(self) -> str:
        return reverse("tournaments:claim", args=[str(self)])
