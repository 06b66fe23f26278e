from django.conf import settings
from django.db import models
from solo.models import SingletonModel


class SiteSettings(SingletonModel):
    """The single row of settings that the owner edits on the site."""

    public_address = models.URLField(
        blank=True, help_text="Goes on what is printed, unless FMSF_PUBLIC_URL is set."
    )

    class Meta:
        verbose_name = verbose_name_plural = "site settings"

    def __str__(self) -> str:
        return "Site settings"


def public_site_url() -> str:
    """Return the address at which fans reach the site from home, or "" if none is set."""
    saved = SiteSettings.objects.values_list("public_address", flat=True)
    return settings.FMSF_PUBLIC_URL or saved.first() or ""
