"""Filling an empty site in bulk. Everything grows with the size, the viewer's own data too."""

from typing import NamedTuple

from django.db import transaction

from bench.large_site import binder, games, tournaments
from fmsf_site.accounts.models import Report, User


class Filled(NamedTuple):
    viewer: User
    """A fan who has done a lot of everything, and who also owns the site."""
    keys: dict[str, object]
    """What the addresses of its pages are made of."""


@transaction.atomic
def fill(size: int) -> Filled:
    """Fill the site for `size` fans, which has to be at least 20."""
    viewer = User.objects.create_superuser("Robin")
    fans = User.objects.bulk_create(
        User(username=f"fan{number}", name_key=f"fan{number}") for number in range(size)
    )
    reports = Report.objects.bulk_create(
        Report(player=fan, name=fan.username, reason="rude", reporter=viewer) for fan in fans[::5]
    )
    keys: dict[str, object] = {"viewer": viewer.pk, "fan": fans[0].pk, "report": reports[0].pk}
    for part in (binder, games, tournaments):
        keys |= part.fill(viewer, fans)
    return Filled(viewer, keys)
