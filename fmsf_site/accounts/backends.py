"""Authentication by password, and by API token."""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.contrib.auth import authenticate
from django.contrib.auth.backends import AllowAllUsersModelBackend, ModelBackend
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils import timezone
from rest_framework import authentication, exceptions

from fmsf_site.accounts.models import SUSPENDED, User
from fmsf_site.accounts.services.known_browsers import browser_id
from fmsf_site.accounts.services.passwords import SECOND_TAP_SECONDS, password_limiter
from fmsf_site.accounts.services.tokens import user_for_token
from fmsf_site.core.http import client_address
from fmsf_site.core.throttles.guesses import TooManyGuesses


class PasswordBackend(ModelBackend):
    """Checks a name and password. Every form uses it, so all share one limit on guesses."""

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **kwargs: Any,
    ) -> User | None:
        name = User.objects.current_name((username or "").replace("\0", ""))
        browser = browser_id(request, User.objects.named(name).first())
        limiter = password_limiter(name, client_address(request), browser)
        try:
            limiter.check()  # Hashing is slow, so spare it where the answer would be withheld.
            user = AllowAllUsersModelBackend().authenticate(request, name, password, **kwargs)
            limiter.record_guess(right=user is not None)
        except TooManyGuesses as refusal:
            raise ValidationError(refusal.detail, refusal.code) from refusal
        if user and not user.is_active:  # Only somebody who knows the password hears this.
            raise ValidationError(SUSPENDED, "suspended")
        return user


def authenticate_new_account(request: HttpRequest, *, name: str, password: str) -> User | None:
    """Return the account, if it was made with this name and password in the last few minutes."""
    # Only new ones: wanting somebody's name must not count as guessing their password.
    lately = timezone.now() - timedelta(seconds=SECOND_TAP_SECONDS)
    if User.objects.named(name).filter(date_joined__gt=lately).exists():
        with suppress(ValidationError):
            return authenticate(request, username=name, password=password)
    return None


class TokenAuthentication(authentication.TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        if user := user_for_token(key):
            return user, None
        raise exceptions.AuthenticationFailed("That token is not valid.")
