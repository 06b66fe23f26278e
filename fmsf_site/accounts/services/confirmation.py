"""Before a step that a borrowed phone or a leaked token must not be enough for."""

from http import HTTPStatus

from fmsf_site.accounts.backends import password_guesser
from fmsf_site.accounts.models import User
from fmsf_site.accounts.services import two_factor
from fmsf_site.core.errors import Refusal


def confirm(*, user: User, password: str = "", code: str = "", browser: str) -> None:
    """Asks for all that signing in would, from a known browser. A guest has nothing to show."""
    if user.is_guest:
        return
    guesser = password_guesser(user.username, browser=browser)
    guesser.check()
    is_right = user.check_password(password)
    guesser.judge(right=is_right)
    if not is_right:
        raise Refusal("wrong-password", "That is not your password.", HTTPStatus.FORBIDDEN)
    if two_factor.is_on(user.pk):
        two_factor.check_code(user=user, code=code, browser=browser)
