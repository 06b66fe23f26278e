"""Choose the address for links on slips, signs and code lists, which outlast a laptop's own."""

from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest

from binder.models.site_settings import public_site_url
from fmsf_site.core import lan


class PrintLinks(NamedTuple):
    site: str
    """The address with no trailing slash, or "" to print no links."""
    is_local: bool = False
    """Whether it is an address on the local network."""

    def to(self, path: str) -> str:
        return self.site and self.site + path


def links_for(request: HttpRequest, *, is_sign: bool = False) -> PrintLinks | None:
    """Return the links that `?links=` chooses, or the public ones, or None if the user must choose.

    A sign is scanned on the spot. While a laptop serves a tent, the saved public address may not
    lead to it, so the user must choose then too.
    """
    choice = request.GET.get("links")
    if choice == "network":
        return PrintLinks(local_address(request), is_local=bool(lan.url()))
    if choice == "none" and not is_sign:
        return PrintLinks("")
    is_in_doubt = is_sign and choice != "public" and lan.url() and not settings.FMSF_PUBLIC_URL
    address = public_site_url()
    return PrintLinks(address) if address and not is_in_doubt else None


def local_address(request: HttpRequest) -> str:
    return lan.url() or request.build_absolute_uri("/").removesuffix("/")
