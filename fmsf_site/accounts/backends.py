from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.contrib.auth import authenticate
from django.contrib.auth.backends import AllowAllUsersModelBackend, ModelBackend
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils import timezone

from fmsf_site.accounts.models import SUSPENDED, User, name_key
from fmsf_site.accounts.services.known_browsers import browser_id
from fmsf_site.core.guess_limits import Guesser, TooManyGuesses, guesser_at
from fmsf_site.core.http import client_address


def password_guesser(name: str, address: str = "", browser: str = "") -> Guesser:
    return guesser_at("password", account=name_key(name), address=address, browser=browser)


class PasswordBackend(ModelBackend):
    """Every form that asks for a name and a password comes through here, so all share one limit."""

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **kwargs: Any,
    ) -> User | None:
        name = User.objects.present_name((username or "").replace("\0", ""))
        browser = browser_id(request, User.objects.named(name).first())
        guesser = password_guesser(name, client_address(request), browser)
        try:
            guesser.check()  # Hashing is slow, so spare it where the answer would be withheld.
            user = AllowAllUsersModelBackend().authenticate(request, name, password, **kwargs)
            guesser.judge(right=user is not None)
        except TooManyGuesses as refusal:
            raise ValidationError(refusal.detail, refusal.code) from refusal
        if user and not user.is_active:  # Only somebody who knows the password hears this.
            raise ValidationError(SUSPENDED, "suspended")
        return user


def just_signed_up(request: HttpRequest, *, name: str, password: str) -> User | None:
    """The account, if it was made with this name and password in the last few minutes."""
    # Only new ones: wanting somebody's name must not count as guessing their password.
    lately = timezone.now() - timedelta(minutes=5)
    if User.objects.named(name).filter(date_joined__gt=lately).exists():
        with suppress(ValidationError):
            return authenticate(request, username=name, password=password)
    return None
