"""Choices and a default for time zone fields. Released migrations import both."""

from functools import cache
from zoneinfo import available_timezones

from django.conf import settings


@cache
def zone_choices() -> list[tuple[str, str]]:
    names = {name for name in available_timezones() if "/" in name} | {"UTC", site_zone()}
    return [(name, name.replace("_", " ")) for name in sorted(names)]


def site_zone() -> str:
    return settings.TIME_ZONE
