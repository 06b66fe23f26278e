"""The browsers in which an account is signed in."""

from importlib import import_module
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.models import AbstractBaseUser, AnonymousUser
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from fmsf_site.accounts.models import User


def logins_of(user_id: int) -> list[str]:
    """Their sessions' keys. It has to read every session, so call it with no lock held."""
    decode = SessionStore().decode
    sessions = Session.objects.values_list("pk", "session_data").iterator()
    return [key for key, data in sessions if decode(data).get(SESSION_KEY) == str(user_id)]


def end_logins(keys: list[str]) -> None:
    Session.objects.filter(pk__in=keys).delete()


def users_for_sessions(keys: list[str]) -> list[AbstractBaseUser | AnonymousUser]:
    """Any login that is not plainly good is left to Django."""
    possible = [key for key in keys if key.isascii() and key.isalnum()]
    rows = Session.objects.filter(pk__in=possible, expire_date__gt=timezone.now())
    sessions = {row.pk: row.get_decoded() for row in rows}
    logins = {key: data for key, data in sessions.items() if auth.SESSION_KEY in data}
    users = User.objects.in_bulk([login[auth.SESSION_KEY] for login in logins.values()])

    def user_for(key: str) -> AbstractBaseUser | AnonymousUser:
        if key not in logins:
            return AnonymousUser()
        user = users.get(int(logins[key][auth.SESSION_KEY]))
        return user if user and _is_plainly_good(logins[key], user) else _ask_django(key)

    return [user_for(key) for key in keys]


def _is_plainly_good(login: dict[str, Any], user: User) -> bool:
    password_then = login.get(auth.HASH_SESSION_KEY, "")
    return (
        user.is_active
        and login.get(auth.BACKEND_SESSION_KEY) in settings.AUTHENTICATION_BACKENDS
        and constant_time_compare(password_then, user.get_session_auth_hash())
    )


def _ask_django(key: str) -> AbstractBaseUser | AnonymousUser:
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
    return auth.get_user(request)
