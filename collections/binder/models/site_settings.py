import math
import time
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple
from urllib.parse import quote

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import Error, models, transaction
from solo.models import SingletonModel

from binder.colours import Palette, palette_for
from binder.models.pictures import Picture
from fmsf_site.core.links import is_web_address

GAME_NAME = "Five Minute Sword Fight"

KEPT_SECONDS: float = 3
"""How long a process uses its copy of the settings, and so how late it sees another's change."""


class SiteSettings(SingletonModel):
    """The single row of settings that the owner edits on the site."""

    name = models.CharField(max_length=40, blank=True, default="", db_default="")
    logo = models.ForeignKey(Picture, models.PROTECT, null=True, blank=True, related_name="sites")
    colour = models.CharField(max_length=7, blank=True, default="", db_default="")
    about = models.TextField(max_length=600, blank=True, default="", db_default="")
    shop_link = models.URLField(blank=True, default="", db_default="")
    contact = models.CharField(max_length=200, blank=True, default="", db_default="")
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

    def save(self, *args: Any, **kwargs: Any) -> None:
        super().save(*args, **kwargs)
        _memory.expire()
        transaction.on_commit(_memory.expire)  # Until then, other threads read the old row.

    @property
    def title(self) -> str:
        """The site's name on one line. It is the game's until the owner sets one."""
        return " ".join(self.name.split()) or GAME_NAME

    @property
    def palette(self) -> Palette:
        return palette_for(self.colour)

    @property
    def shop_url(self) -> str:
        return self.shop_link if _is_web_address(self.shop_link) else ""

    @property
    def contact_email(self) -> str:
        """The contact, if it is an e-mail address."""
        return self.contact if _is_email_address(self.contact) else ""

    @property
    def contact_url(self) -> str:
        """Where the contact leads, or "" if it is plain words."""
        if self.contact_email:
            return f"mailto:{quote(self.contact, safe='@')}"
        return self.contact if _is_web_address(self.contact) else ""

    @property
    def fingerprint(self) -> tuple[object, ...]:
        """A cache key that changes with any setting."""
        return tuple(getattr(self, column.attname) for column in self._meta.concrete_fields)


# Every page's footer asks these, and a validator costs more than the rest of the footer.
_is_web_address = lru_cache(maxsize=4)(is_web_address)


@lru_cache(maxsize=2)
def _is_email_address(text: str) -> bool:
    try:
        validate_email(text)
    except ValidationError:
        return False
    return True


class _Copy(NamedTuple):
    site: SiteSettings
    saves: int
    read_at: float


@dataclass
class _Memory:
    """This process's copy of the row. It needs no lock: a copy begun before a save is stale."""

    copy: _Copy = field(default_factory=lambda: _Copy(SiteSettings(), -1, -math.inf))
    saves: int = 0

    def expire(self) -> None:
        self.saves += 1


_memory = _Memory()


def current_site() -> SiteSettings:
    """Return the owner's settings, or the defaults. All threads share the result: never change it.

    It reads the row once in `KEPT_SECONDS`, and after a save. Unlike `get_solo`, it never writes.
    While the database is down, it returns what it read last.
    """
    return fresh_site() or reread_site()


def fresh_site() -> SiteSettings | None:
    """Return `current_site()` if that needs no query, as code on the event loop must."""
    site, saves, read_at = _memory.copy
    return site if saves == _memory.saves and time.monotonic() - read_at < KEPT_SECONDS else None


def reread_site() -> SiteSettings:
    """Return `current_site()` with any change that another process has only just made."""
    site, saves = last_known_site(), _memory.saves
    with suppress(Error):
        site = stored_site()
    _memory.copy = _Copy(site, saves, time.monotonic())
    return site


def last_known_site() -> SiteSettings:
    """Return the settings without ever asking the database, as error pages must."""
    return _memory.copy.site


def stored_site() -> SiteSettings:
    """Read the row, or return the defaults."""
    return SiteSettings.objects.first() or SiteSettings()


def public_site_url() -> str:
    """Return the address at which fans reach the site from home, or "" if none is set."""
    return settings.FMSF_PUBLIC_URL or stored_site().public_address
