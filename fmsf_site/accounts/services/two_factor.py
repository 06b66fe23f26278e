"""A code from an authenticator app, on top of the password. allauth makes and checks the codes.

Its recovery codes are called spare codes here, since a recovery code is for a forgotten password.
"""

from http import HTTPStatus

from allauth.mfa.models import Authenticator
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP
from django.db import transaction

from fmsf_site.accounts import signals
from fmsf_site.accounts.models import User
from fmsf_site.accounts.services import sessions, tokens
from fmsf_site.accounts.services.users import lock_users
from fmsf_site.core.errors import Refusal
from fmsf_site.core.guess_limits import Guesser, guesser_at

WRONG_CODE = "That code is wrong, or has been used. Wait for the next one, and try again."


def is_on(user_id: int) -> bool:
    return Authenticator.objects.filter(user_id=user_id, type=Authenticator.Type.TOTP).exists()


def turn_on(*, user: User, secret: str, code: str, this_login: str | None) -> None:
    """Other logins and all tokens end, since the password alone was enough to get them."""
    others = [key for key in sessions.logins_of(user.pk) if key != this_login]
    with transaction.atomic():
        lock_users(user.pk)
        if is_on(user.pk):
            raise Refusal("already-on", "Two-step sign-in is on already.")
        if not TOTP.activate(user, secret).validate_code(code):
            raise _wrong_code()
        RecoveryCodes.activate(user)
        sessions.end_logins(others)
        tokens.revoke_all(user_id=user.pk)
        _log(user, "on", by=user.pk)


@transaction.atomic
def turn_off(*, user: User, by: int | None) -> None:
    """`by` is None for the host."""
    deleted, _ = Authenticator.objects.filter(user=user).delete()
    if not deleted:
        raise Refusal("already-off", f"Two-step sign-in is not on for {user}.")
    _guesser(user.pk).forgive()
    _log(user, "off", by=by)


def check_code(*, user_id: int, code: str, address: str = "", browser: str = "") -> None:
    """Spends a code from the app, or a spare one."""
    guesser = _guesser(user_id, address, browser)
    guesser.check()  # First, so that a spare code is not spent on an answer that is withheld.
    is_right = any(
        (TOTP if each.type == Authenticator.Type.TOTP else RecoveryCodes)(each).validate_code(code)
        for each in Authenticator.objects.filter(user_id=user_id)
    )
    guesser.judge(right=is_right)
    if not is_right:
        raise _wrong_code()


def spare_codes(user_id: int) -> list[str]:
    """Those that are still unused."""
    kept = Authenticator.objects.filter(user_id=user_id, type=Authenticator.Type.RECOVERY_CODES)
    return [code for each in kept for code in RecoveryCodes(each).get_unused_codes()]


@transaction.atomic
def renew_spare_codes(*, user: User) -> None:
    lock_users(user.pk)
    Authenticator.objects.filter(user=user, type=Authenticator.Type.RECOVERY_CODES).delete()
    if is_on(user.pk):
        RecoveryCodes.activate(user)


def _guesser(user_id: int, address: str = "", browser: str = "") -> Guesser:
    return guesser_at("two-factor", account=user_id, address=address, browser=browser)


def _wrong_code() -> Refusal:
    return Refusal("wrong-code", WRONG_CODE, HTTPStatus.FORBIDDEN)


def _log(user: User, state: str, *, by: int | None) -> None:
    what = f"two-step sign-in to {state} for {user}"
    signals.audit_event.send(User, user_id=by, kind="changed", what=what)
