"""Guests: players who have not signed up. A guest is an account that only one browser can open."""

from http import HTTPStatus

from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.utils import timezone

from fmsf_site.accounts import signals
from fmsf_site.accounts.models import User, digest
from fmsf_site.accounts.names import GUEST_MARK, nicknames
from fmsf_site.core.errors import NotForGuests
from fmsf_site.core.http import client_address
from fmsf_site.core.throttles.counters import RateCounter
from fmsf_site.core.transactions import queued_atomic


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


def browser_key(request: HttpRequest) -> str:
    """Return what a visitor's browser is known by: a digest of the CSRF cookie that any form needs.

    A weak signal may lose the answer that holds a new guest's login. The browser's next form then
    finds that guest by this key, with the card that they won, and makes no second one.
    """
    if "CSRF_COOKIE" not in request.META:
        get_token(request)
    return digest(request.META["CSRF_COOKIE"])


def browsers_guest(request: HttpRequest) -> User | None:
    """Return the guest that was made for a visitor's browser, whose login has not reached it."""
    if request.user.is_authenticated:
        return None
    return User.objects.filter(browser_key=browser_key(request), is_active=True).first()


def make_guest(*, browser_key: str | None = None) -> User:
    """Make a guest with a free name. Raise IntegrityError if the browser has one already."""
    names = nicknames()
    while True:
        try:
            with transaction.atomic():
                return User.objects.create(
                    username=next(names) + GUEST_MARK,
                    password=make_password(None),
                    is_guest=True,
                    browser_key=browser_key,
                )
        except IntegrityError:
            if browser_key and User.objects.filter(browser_key=browser_key).exists():
                raise


def get_or_make_guest(*, browser_key: str) -> tuple[User, bool]:
    """Return the browser's guest, and whether they are new. Of two calls at once, one makes it."""
    try:
        return make_guest(browser_key=browser_key), True
    except IntegrityError:
        guest = User.objects.get(browser_key=browser_key)
    if guest.is_active:
        return guest, False
    forget_browser(user_id=guest.pk)
    return get_or_make_guest(browser_key=browser_key)


def count_new_guest(*, address: str) -> None:
    """Refuse a guest past the address's limit. Call it in the transaction that makes them."""
    made = RateCounter(f"guests from {address!r}", window=60 * 60)
    if made.add() > settings.FMSF_GUESTS_AN_HOUR_PER_ADDRESS:
        detail = "Too many guests have come from your network in the last hour. Sign up to go on."
        raise NotForGuests("throttled", detail, HTTPStatus.TOO_MANY_REQUESTS)


def sign_in_as_guest(request: HttpRequest) -> None:
    """Sign a visitor in as their browser's guest, who is made if there is none."""
    with queued_atomic():
        guest, is_new = get_or_make_guest(browser_key=browser_key(request))
        if is_new:
            count_new_guest(address=client_address(request))
        log_in_guest(request, guest)


def log_in_guest(request: HttpRequest, guest: User) -> None:
    """Give a visitor the login of the guest that their `browser_key` has found."""
    csrf_secret = request.META["CSRF_COOKIE"]
    with queued_atomic():
        login(request, guest)
    # Signing in changes it, which would break the page that Back leads to.
    request.META["CSRF_COOKIE"] = csrf_secret


def forget_browser(*, user_id: int) -> None:
    """Leave the session as the only way in to this guest."""
    User.objects.filter(pk=user_id).update(browser_key=None)


@transaction.atomic
def sign_up(*, guest_id: int, details: User) -> User | None:
    """Give the guest an unsaved user's name and password. Return None if the guest is gone."""
    guests = User.objects.select_for_update().filter(pk=guest_id, is_guest=True)
    if (user := guests.first()) is None:
        return None
    guest_name = user.username
    user.username, user.password, user.email = details.username, details.password, details.email
    user.is_guest = user.has_new_name = False
    user.date_joined, user.browser_key = timezone.now(), None
    user.save()
    signals.guest_signed_up.send(User, user=user, guest_name=guest_name)
    signals.user_renamed.send(User, user_id=user.pk)
    return user
