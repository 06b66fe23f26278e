"""API tokens. Only their digests are stored."""

import secrets

from rest_framework import authentication, exceptions

from fmsf_site.accounts.models import User, digest


def issue_token(*, user: User) -> str:
    token = secrets.token_hex(20)
    user.api_tokens.create(digest=digest(token))
    return token


def user_for_token(token: str) -> User | None:
    return User.objects.filter(api_tokens__digest=digest(token), is_active=True).first()


class TokenAuthentication(authentication.TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        if user := user_for_token(key):
            return user, None
        raise exceptions.AuthenticationFailed("That token is not valid.")
