"""Two-factor login: a code from an authenticator app, on top of the password.

allauth makes and checks the codes. Its recovery codes are called spare codes here, since a recovery
code is for a forgotten password.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus

from allauth.mfa.base.forms import AuthenticateForm
from allauth.mfa.models import Authenticator
from django.db import transaction

from fmsf_site.accounts import signals
from fmsf_site.accounts.models import User
from fmsf_site.accounts.services import sessions, tokens
from fmsf_site.accounts.services.users import lock_users
from fmsf_site.core.errors import Refusal
from fmsf_site.core.throttles.guesses import GuessLimiter, sign_in_limiter

WRONG_CODE = "That code is wrong, or has been used. Wait for the next one, and try again."


def is_on(user_id: int) -> bool:
    return Authenticator.objects.filter(user_id=user_id, type=Authenticator.Type.TOTP).exists()


@contextmanager
def activation(*, user: User, code: str, session_key: str | None) -> Iterator[None]:
    """Open the transaction in which allauth stores a new app's key.

    The first code is spent, so that it cannot be replayed. Other sessions and all tokens end, since
    the password alone was enough to get them.
    """
    others = [key for key in sessions.session_keys_of(user.pk) if key != session_key]
    with transaction.atomic():
        lock_users(user.pk)
        if is_on(user.pk):
            raise Refusal("already-on", "Two-step sign-in is on already.")
        yield
        if not _spend(user, code):
            raise _wrong_code()
        sessions.end_sessions(others)
        tokens.revoke_all(user_id=user.pk)
        _log(user, "on", by=user.pk)


@contextmanager
def while_on(user: User) -> Iterator[None]:
    """Open a transaction in which nobody else can turn it off, so no spare codes outlive it."""
    with transaction.atomic():
        lock_users(user.pk)
        if not is_on(user.pk):
            raise Refusal("already-off", f"Two-step sign-in is not on for {user}.")
        yield


def turn_off(*, user: User, by: int | None) -> None:
    """Delete the app's key and the spare codes. `by` is None for the host."""
    with while_on(user):
        Authenticator.objects.filter(user=user).delete()
        _limiter(user.pk).reset()
        _log(user, "off", by=by)


def check_code(*, user: User, code: str, address: str = "", browser: str = "") -> Authenticator:
    """Spend a code from the app, or a spare one, and return what it came from.

    Wrong codes count against the site's guess limits. allauth's `login_failed` limit is off, since
    it cannot tell a known browser from a stranger's.
    """
    limiter = _limiter(user.pk, address, browser)
    limiter.check()  # First, so that a spare code is not spent on an answer that is withheld.
    authenticator = _spend(user, code)
    limiter.record_guess(right=authenticator is not None)
    if authenticator is None:
        raise _wrong_code()
    return authenticator


def spare_codes(user_id: int) -> list[str]:
    """Return the spare codes that are still unused."""
    kept = Authenticator.objects.filter(user_id=user_id, type=Authenticator.Type.RECOVERY_CODES)
    return [code for each in kept for code in each.wrap().get_unused_codes()]


def _spend(user: User, code: str) -> Authenticator | None:
    form = AuthenticateForm(user=user, data={"code": code})
    return form.authenticator if form.is_valid() else None


def _limiter(user_id: int, address: str = "", browser: str = "") -> GuessLimiter:
    return sign_in_limiter("two-factor", account=user_id, address=address, browser=browser)


def _wrong_code() -> Refusal:
    return Refusal("wrong-code", WRONG_CODE, HTTPStatus.FORBIDDEN)


def _log(user: User, state: str, *, by: int | None) -> None:
    what = f"two-step sign-in to {state} for {user}"
    signals.audit_event.send(User, user_id=by, kind="changed", what=what)
