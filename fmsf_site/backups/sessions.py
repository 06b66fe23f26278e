"""Keep people signed in after a restore onto a site with another secret key.

The site keeps its own key, since running servers and other machines have it too.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing

from fmsf_site.accounts.models import User

BATCH_SIZE = 250


@contextmanager
def signing_with(key: str) -> Iterator[None]:
    """Use another SECRET_KEY for a while."""
    own, settings.SECRET_KEY = settings.SECRET_KEY, key
    try:
        yield
    finally:
        settings.SECRET_KEY = own


def re_sign_sessions(*, old_key: str) -> None:
    if old_key == settings.SECRET_KEY:
        return
    last_key = ""
    while sessions := list(Session.objects.filter(pk__gt=last_key).order_by("pk")[:BATCH_SIZE]):
        _re_sign_batch(sessions, old_key)
        last_key = sessions[-1].pk


def _re_sign_batch(sessions: list[Session], old_key: str) -> None:
    store = SessionStore()
    with signing_with(old_key):
        contents = [_decode(store, session) for session in sessions]
        signed_in = [data[SESSION_KEY] for data in contents if SESSION_KEY in data]
        users = User.objects.filter(pk__in=signed_in)
        # A session that a password change ended matches none of these, and so stays invalid.
        by_hash = {(str(user.pk), user.get_session_auth_hash()): user for user in users}
    for session, data in zip(sessions, contents, strict=True):
        if user := by_hash.get((data.get(SESSION_KEY, ""), data.get(HASH_SESSION_KEY, ""))):
            data[HASH_SESSION_KEY] = user.get_session_auth_hash()
        session.session_data = store.encode(data)
    Session.objects.bulk_update(sessions, ["session_data"])


def _decode(store: SessionStore, session: Session) -> dict[str, Any]:
    """Decode a session. Unlike `store.decode`, log nothing for one from a still older key."""
    try:
        return dict(signing.loads(session.session_data, salt=store.key_salt))
    except signing.BadSignature:
        return {}
