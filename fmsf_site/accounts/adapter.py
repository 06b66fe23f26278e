from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.mfa.adapter import DefaultMFAAdapter
from django.contrib.auth.base_user import AbstractBaseUser
from django.core.mail import EmailMessage
from django.http import HttpRequest
from django.template.loader import render_to_string

from fmsf_site.accounts import names
from fmsf_site.accounts.models import NAME_TAKEN, User
from fmsf_site.accounts.services import guests, sessions, two_factor
from fmsf_site.accounts.services.passwords import password_limiter
from fmsf_site.core import bidi
from fmsf_site.core.http import public_link
from fmsf_site.core.qr import make_qr

# The page shows these already, and a phone has no room to say anything twice.
_HIDDEN_MESSAGES = {
    "account/messages/logged_in.txt",
    "mfa/messages/totp_activated.txt",
    "mfa/messages/recovery_codes_generated.txt",
}


class AccountAdapter(DefaultAccountAdapter):
    """Where this site departs from allauth's defaults."""

    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "username_password_mismatch": "That name and password do not go together. Check both.",
        "username_blacklisted": NAME_TAKEN,
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        name = super().clean_username(names.normalized(username), True)
        names.check_name(name)
        if not shallow:
            User.objects.check_free(name)
        return name

    def save_user(self, request: HttpRequest, user: Any, form: Any, commit: bool = True) -> Any:
        """Sign a guest up on the row that they have, so that they keep everything."""
        super().save_user(request, user, form, commit=False)
        guest_id = guests.guest_id(request)
        if upgraded := guest_id and guests.sign_up(guest_id=guest_id, details=user):
            return upgraded
        user.save()
        return user

    def login(self, request: HttpRequest, user: Any) -> None:
        sessions.sign_in(request, user)

    def set_password(self, user: AbstractBaseUser, password: str) -> None:
        super().set_password(user, password)
        password_limiter(user.get_username()).reset()

    def get_reset_password_from_key_url(self, key: str) -> str:
        link: str = super().get_reset_password_from_key_url(key)
        return public_link(self.request, link.removeprefix(self.request.build_absolute_uri("/")))

    def render_mail(self, *args: Any, **kwargs: Any) -> EmailMessage:
        mail = super().render_mail(*args, **kwargs)
        mail.body = bidi.isolate_text(str(mail.body))
        return mail

    def is_safe_url(self, url: str) -> bool:
        try:
            return bool(super().is_safe_url(url))
        except ValueError:  # It is no address at all.
            return False

    def add_message(self, *args: Any, **kwargs: Any) -> None:
        if not any(isinstance(each, str) and each in _HIDDEN_MESSAGES for each in args):
            super().add_message(*args, **kwargs)


class TwoFactorAdapter(DefaultMFAAdapter):
    error_messages = {**DefaultMFAAdapter.error_messages, "incorrect_code": two_factor.WRONG_CODE}

    def get_totp_label(self, user: AbstractBaseUser) -> str:
        """Use the name, since a family may share an e-mail address."""
        return user.get_username()

    def build_totp_svg(self, url: str) -> str:
        """Draw the QR code as inline SVG, since the CSP bars allauth's `data:` image."""
        return render_to_string("mfa/totp/_qr.html", {"qr": make_qr(url)})
