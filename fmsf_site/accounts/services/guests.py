"""Guests: players who have not signed up. A guest is an account that only one browser can open."""

from contextlib import suppress
from http import HTTPStatus

from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils import timezone

from fmsf_site.accounts import signals
from fmsf_site.accounts.models import User
from fmsf_site.accounts.names import GUEST_MARK, nicknames
from fmsf_site.core.errors import NotForGuests
from fmsf_site.core.http import client_address
from fmsf_site.core.throttles.counters import limit_per_hour


def guest_id(request: HttpRequest) -> int | None:
    """Return the signed-in user's id if they are a guest."""
    return request.user.pk if getattr(request.user, "is_guest", False) else None


def is_guest(user_id: int | None) -> bool:
    return user_id is not None and User.objects.filter(pk=user_id, is_guest=True).exists()


def refuse_guest(user_id: int | None, doing: str) -> None:
    """Raise NotForGuests for a guest. `doing` finishes the sentence "Sign up to …"."""
    if is_guest(user_id):
        detail = f"Sign up to {doing}. You keep your matches and cards."
        raise NotForGuests("guest", detail, HTTPStatus.FORBIDDEN)


def make_guest(*, address: str = "") -> User:
    detail = "Too many guests have come from your network in the last hour. Sign up to go on."
    limit_per_hour(f"guests from {address!r}", settings.FMSF_GUESTS_AN_HOUR_PER_ADDRESS, detail)
    names = nicknames()
    while True:
        with suppress(IntegrityError), transaction.atomic():  # The name is taken.
            return User.objects.create(
                username=next(names) + GUEST_MARK, password=make_password(None), is_guest=True
            )


def sign_in_as_guest(request: HttpRequest) -> None:
    guest = make_guest(address=client_address(request))
    csrf_secret = request.META.get("CSRF_COOKIE")
    login(request, guest)
    if csrf_secret:  # Signing in changes it, which would break the page that Back leads to.
        request.META["CSRF_COOKIE"] = csrf_secret


@transaction.atomic
def sign_up(*, guest_id: int, details: User) -> User | None:
    """Give the guest an unsaved user's name and password. Return None if the guest is gone."""
    guests = User.objects.select_for_update().filter(pk=guest_id, is_guest=True)
    if (user := guests.first()) is None:
        return None
    guest_name = user.username
    user.username, user.password, user.email = details.username, details.password, details.email
    user.is_guest = user.has_new_name = False
    user.date_joined = timezone.now()
    user.save()
    signals.guest_signed_up.send(User, user=user, guest_name=guest_name)
    signals.user_renamed.send(User, user_id=user.pk)
    return user
