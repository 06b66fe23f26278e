"""Limiting guesses at a password, and asking a signed-in user for theirs."""

from http import HTTPStatus

from fmsf_site.accounts.models import User, name_key
from fmsf_site.accounts.services import two_factor
from fmsf_site.core.errors import Refusal
from fmsf_site.core.throttles.guesses import GuessLimiter, sign_in_limiter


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
