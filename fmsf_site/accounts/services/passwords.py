"""Limit guesses at a password, ask a signed-in user for theirs, and recover a forgotten one."""

from http import HTTPStatus

from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress
from allauth.account.utils import user_pk_to_url_str
from django.contrib.auth.hashers import make_password
from django.core.cache import cache
from django.urls import reverse

from fmsf_site.accounts.models import SUSPENDED, User, digest, name_key
from fmsf_site.accounts.services import tokens, two_factor
from fmsf_site.core import codes
from fmsf_site.core.errors import Refusal
from fmsf_site.core.throttles.guesses import GuessLimiter, sign_in_limiter

RECOVERY_CODE_LENGTH = 16
SECOND_TAP_SECONDS = 5 * 60
"""For this long, sending a sign-up again signs in to the account that it made."""


def password_limiter(name: str, address: str = "", browser: str = "") -> GuessLimiter:
    return sign_in_limiter("password", account=name_key(name), address=address, browser=browser)


def confirm(*, user: User, password: str = "", code: str = "", browser: str) -> None:
    """Check the password, and the two-factor code if one is needed. A guest has neither.

    It guards the steps that a borrowed phone or a leaked token must not be enough for.
    """
    if user.is_guest:
        return
    limiter = password_limiter(user.username, browser=browser)
    limiter.check()
    is_right = user.check_password(password)
    limiter.record_guess(right=is_right)
    if not is_right:
        raise Refusal("wrong-password", "That is not your password.", HTTPStatus.FORBIDDEN)
    if two_factor.is_on(user.pk):
        two_factor.check_code(user=user, code=code, browser=browser)


def issue_recovery_code(*, user: User) -> str:
    """Make a new code, in place of any earlier one."""
    return _store_recovery_code(user, codes.new_code(RECOVERY_CODE_LENGTH))


def issue_first_recovery_code(*, user: User, csrf_secret: str) -> str:
    """Make a new account's code. A browser that sends its sign-up again gets the same one.

    Two taps may reach two processes, and nobody can tell which answer the browser will show.
    """
    key = f"first-recovery-code:{user.pk}:{digest(csrf_secret)}"
    fresh = codes.new_code(RECOVERY_CODE_LENGTH)
    return _store_recovery_code(user, str(cache.get_or_set(key, fresh, SECOND_TAP_SECONDS)))


def _store_recovery_code(user: User, code: str) -> str:
    user.recovery_digest = digest(code)
    user.save(update_fields=["recovery_digest"])
    return codes.format_code(code)


def cancel_recovery_code(*, user: User) -> None:
    user.recovery_digest = ""
    user.save(update_fields=["recovery_digest"])


def recover(
    *, name: str, code: str, new_password: str, address: str = "", browser: str = ""
) -> User:
    """Spend a recovery code on a new password, which ends the account's logins and tokens."""
    name = User.objects.current_name(name)
    holder = User.objects.named(name).filter(recovery_digest=digest(codes.normalise(code)))
    is_right = holder.exists()
    limiter = sign_in_limiter("recovery", account=name_key(name), address=address, browser=browser)
    limiter.record_guess(right=is_right)
    if holder.filter(is_active=False).exists():
        raise Refusal("suspended", SUSPENDED, HTTPStatus.FORBIDDEN)
    # The update repeats the condition, so of two requests with one code, only one gets through.
    if not (is_right and holder.update(password=make_password(new_password), recovery_digest="")):
        detail = "That name and recovery code do not go together. Check both."
        raise Refusal("unknown", detail, HTTPStatus.BAD_REQUEST)
    password_limiter(name).reset()
    user = User.objects.get_by_natural_key(name)
    tokens.revoke_all(user_id=user.pk)
    return user


def reset_path(*, user: User) -> str:
    """Return a path at which the user can choose a new password, once, within three days."""
    keys = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
    return reverse("account_reset_password_from_key", kwargs=keys)


def forget_old_addresses(*, user: User) -> None:
    """Delete earlier addresses from allauth's own list, or it would send reset links to them."""
    EmailAddress.objects.filter(user=user).exclude(email=user.email).delete()
