from django.conf import settings
from django.db import models
from solo.models import SingletonModel

from binder.models.pictures import Picture

GAME_NAME = "Five Minute Sword Fight"


class SiteSettings(SingletonModel):
    """The single row of settings that the owner edits on the site."""

    name = models.CharField(max_length=40, blank=True, db_default="")
    logo = models.ForeignKey(Picture, models.PROTECT, null=True, blank=True, related_name="sites")
    colour = models.CharField(max_length=7, blank=True, db_default="")
    about = models.TextField(max_length=600, blank=True, db_default="")
    shop_link = models.URLField(blank=True, db_default="")
    contact = models.CharField(max_length=200, blank=True, db_default="")
    is_official = models.BooleanField(default=False, db_default=False)
    has_fencing = models.BooleanField(default=True, db_default=True)
    shows_starter_set = models.BooleanField(default=True, db_default=True)
    public_address = models.URLField(
        blank=True, help_text="Goes on what is printed, unless FMSF_PUBLIC_URL is set."
    )

    class Meta:
        verbose_name = verbose_name_plural = "site settings"

    def __str__(self) -> str:
        return "Site settings"

    @property
    def title(self) -> str:
        """The site's name, which is the game's until the owner sets one."""
        return self.name or GAME_NAME


def current_site() -> SiteSettings:
    """Return the owner's settings, or the defaults. Unlike `get_solo`, this never writes."""
    return SiteSettings.objects.first() or SiteSettings()


def public_site_url() -> str:
    """Return the address at which fans reach the site from home, or "" if none is set."""
    saved = SiteSettings.objects.values_list("public_address", flat=True)
    return settings.FMSF_PUBLIC_URL or saved.first() or ""
