from typing import Any
from urllib.parse import urlencode

from django.core.mail import EmailMessage
from django.http import HttpRequest

from binder.models.site_settings import current_site
from binder.services import pending_codes
from fmsf_site.accounts.adapter import AccountAdapter, TwoFactorAdapter
from fmsf_site.mail import in_sites_name


class PendingCodesAdapter(AccountAdapter):
    """Lead a visitor who entered codes back to them, and name the site in allauth's mail."""

    def render_mail(self, *args: Any, **kwargs: Any) -> EmailMessage:
        return in_sites_name(super().render_mail(*args, **kwargs))

    def get_login_redirect_url(self, request: HttpRequest) -> str:
        return pending_codes.results_path(request) or str(super().get_login_redirect_url(request))

    def get_signup_redirect_url(self, request: HttpRequest) -> str:
        return pending_codes.results_path(request) or str(super().get_signup_redirect_url(request))

    def get_reset_password_from_key_url(self, key: str) -> str:
        """Put the way to the codes in the link, since the mail may be read in another browser."""
        link = super().get_reset_password_from_key_url(key)
        onward = pending_codes.pending_path(self.request)
        return f"{link}?{urlencode({'next': onward})}" if onward else link


class SiteTwoFactorAdapter(TwoFactorAdapter):
    def get_totp_issuer(self) -> str:
        """Label the entry in the user's app. Codes do not depend on it, so a new name is safe."""
        return " ".join(current_site().title.replace(":", " ").split())  # Apps split at a colon.
