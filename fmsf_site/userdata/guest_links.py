"""Secret links that move a guest's binder to another browser, such as from a scanner app's own.

A link merges its guest into whoever opens it, and never signs anybody in as that guest. So it works
once, and whoever sends their link to somebody else keeps no way in to what that person collects.
"""

from datetime import timedelta
from http import HTTPStatus

from django.conf import settings
from django.core import signing
from django.utils import timezone

from fmsf_site.accounts.models import User
from fmsf_site.core.errors import Refusal


def make_token(*, guest_id: int) -> str:
    ends_at = timezone.now() + timedelta(minutes=settings.FMSF_GUEST_LINK_MINUTES)
    return _signer().sign_object([guest_id, int(ends_at.timestamp())])


def guest_for(token: str) -> User:
    """Return a link's guest. Refuse if it is forged or old, or they have moved or signed up."""
    refusal = Refusal("expired", "This link has been used, or has run out.", HTTPStatus.GONE)
    try:
        guest_id, ends_at = _signer().unsign_object(token)
    except signing.BadSignature:
        raise refusal from None
    guest = User.objects.filter(pk=guest_id, is_guest=True, is_active=True).first()
    if guest is None or timezone.now().timestamp() > ends_at:
        raise refusal
    return guest


def _signer() -> signing.Signer:
    return signing.Signer(salt="guest link", sep=".")
