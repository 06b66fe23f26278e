from urllib.parse import urlencode

from django.http import HttpRequest

from binder.services import pending_codes
from fmsf_site.accounts.adapter import AccountAdapter


class PendingCodesAdapter(AccountAdapter):
    """Lead a visitor who entered codes back to them, after signing in or up."""

    def get_login_redirect_url(self, request: HttpRequest) -> str:
        return pending_codes.results_path(request) or str(super().get_login_redirect_url(request))

    def get_signup_redirect_url(self, request: HttpRequest) -> str:
        return pending_codes.results_path(request) or str(super().get_signup_redirect_url(request))

    def get_reset_password_from_key_url(self, key: str) -> str:
        """Put the way to the codes in the link, since the mail may be read in another browser."""
        link = super().get_reset_password_from_key_url(key)
        onward = pending_codes.pending_path(self.request)
        return f"{link}?{urlencode({'next': onward})}" if onward else link
