from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.contrib.auth.base_user import AbstractBaseUser
from django.core.exceptions import ValidationError

from binder.base.web import public_link
from fmsf_site.accounts.backends import password_guesser
from fmsf_site.accounts.models import NAME_TAKEN, User


class AccountAdapter(DefaultAccountAdapter):
    """Where this site departs from allauth's defaults."""

    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "username_password_mismatch": "That name and password do not go together. Check both.",
        "username_blacklisted": NAME_TAKEN,
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        name = super().clean_username(" ".join(User.normalize_username(username).split()), True)
        if not shallow and User.objects.named(name).exists():
            raise ValidationError(NAME_TAKEN)
        return name

    def set_password(self, user: AbstractBaseUser, password: str) -> None:
        super().set_password(user, password)
        password_guesser(user.get_username()).forgive()

    def get_reset_password_from_key_url(self, key: str) -> str:
        link: str = super().get_reset_password_from_key_url(key)
        return public_link(self.request, link.removeprefix(self.request.build_absolute_uri("/")))

    def add_message(self, *args: Any, **kwargs: Any) -> None:
        # The page's header shows who is signed in, and a phone has no room to say it twice.
        if not any(str(argument).endswith("/logged_in.txt") for argument in args):
            super().add_message(*args, **kwargs)
