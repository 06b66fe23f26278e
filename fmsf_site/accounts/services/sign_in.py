"""How a guest stops being one: by signing up, or by signing in to an account that they have."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import auth
from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone

from fmsf_site.accounts import signals
from fmsf_site.accounts.models import User
from fmsf_site.core.http import signed_in_id

View = Callable[..., HttpResponseBase]


def guest_id(request: HttpRequest) -> int | None:
    return request.user.pk if getattr(request.user, "is_guest", False) else None


def not_for_guests(instead: str) -> Callable[[View], View]:
    """A view decorator that sends a guest to the page named."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            if guest_id(request):
                return redirect_to_login(request.GET.get("next", ""), instead)
            return view(request, *args, **kwargs)

        return guarded

    return decorate


@transaction.atomic
def sign_up(*, guest_id: int, details: User) -> User | None:
    """Give the guest an unsaved user's name and password. None if they are a guest no longer."""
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


def sign_in(request: HttpRequest, user: User) -> None:
    """Every way in comes through here, so that none leaves a guest's belongings behind."""
    if request.user.pk not in (None, user.pk):
        signals.access_revoked.send(User, user_id=signed_in_id(request))
    if was_guest := guest_id(request):
        signals.guest_signing_in.send(User, request=request, guest_id=was_guest, user_id=user.pk)
        # Django would empty somebody else's session, and this one may have codes waiting.
        del request.session[auth.SESSION_KEY]
    auth.login(request, user)
