"""Signing in, and finding the sessions of a user or the users of sessions."""

from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.models import AbstractBaseUser, AnonymousUser
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from fmsf_site.accounts import signals
from fmsf_site.accounts.models import User
from fmsf_site.accounts.services.guests import browsers_guest, guest_id
from fmsf_site.core.http import signed_in_id


def sign_in(request: HttpRequest, user: User) -> None:
    """Sign the user in. Every way in must call this, or a guest would not be merged."""
    if request.user.pk not in (None, user.pk):
        signals.access_revoked.send(User, user_id=signed_in_id(request))
    if was_guest := guest_id(request):
        signals.guest_signing_in.send(User, request=request, guest_id=was_guest, user_id=user.pk)
        # Django would empty somebody else's session, and this one may have codes waiting.
        del request.session[auth.SESSION_KEY]
    elif guest := browsers_guest(request):
        signals.guest_signing_in.send(User, request=request, guest_id=guest.pk, user_id=user.pk)
    auth.login(request, user)


def session_keys_of(user_id: int) -> list[str]:
    """Return the keys of a user's sessions. This reads every session, so hold no lock."""
    decode = SessionStore().decode
    sessions = Session.objects.values_list("pk", "session_data").iterator()
    return [key for key, data in sessions if decode(data).get(auth.SESSION_KEY) == str(user_id)]


def end_sessions(keys: list[str]) -> None:
    Session.objects.filter(pk__in=keys).delete()


def users_for_sessions(keys: list[str]) -> list[AbstractBaseUser | AnonymousUser]:
    """Map session keys to users in two queries, since thousands ask at once after a restart.

    A session that needs a closer check is passed to Django.
    """
    possible = [key for key in keys if key.isascii() and key.isalnum()]
    rows = Session.objects.filter(pk__in=possible, expire_date__gt=timezone.now())
    sessions = {row.pk: row.get_decoded() for row in rows}
    logins = {key: data for key, data in sessions.items() if auth.SESSION_KEY in data}
    users = User.objects.in_bulk([login[auth.SESSION_KEY] for login in logins.values()])

    def user_for(key: str) -> AbstractBaseUser | AnonymousUser:
        if key not in logins:
            return AnonymousUser()
        user = users.get(int(logins[key][auth.SESSION_KEY]))
        return user if user and _is_current(logins[key], user) else _ask_django(key)

    return [user_for(key) for key in keys]


def _is_current(login: dict[str, Any], user: User) -> bool:
    password_then = login.get(auth.HASH_SESSION_KEY, "")
    return (
        user.is_active
        and login.get(auth.BACKEND_SESSION_KEY) in settings.AUTHENTICATION_BACKENDS
        and constant_time_compare(password_then, user.get_session_auth_hash())
    )


def _ask_django(key: str) -> AbstractBaseUser | AnonymousUser:
    request = HttpRequest()
    request.session = SessionStore(key)
    return auth.get_user(request)
