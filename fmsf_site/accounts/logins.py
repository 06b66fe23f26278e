"""The browsers in which an account is signed in."""

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session


def logins_of(user_id: int) -> list[str]:
    """Their sessions' keys. It has to read every session, so call it with no lock held."""
    decode = SessionStore().decode
    sessions = Session.objects.values_list("pk", "session_data").iterator()
    return [key for key, data in sessions if decode(data).get(SESSION_KEY) == str(user_id)]


def end_logins(keys: list[str]) -> None:
    Session.objects.filter(pk__in=keys).delete()
