"""Forms that ask who is there, and turn a service's refusal into their own error."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.http import HttpRequest

from fmsf_site.accounts.models import User
from fmsf_site.accounts.services import two_factor
from fmsf_site.accounts.services.confirmation import confirm
from fmsf_site.accounts.services.known_browsers import browser_id
from fmsf_site.core.errors import Refusal
from fmsf_site.core.http import signed_in_id


def code_field(help_text: str = "Or one of your spare codes.") -> forms.CharField:
    widget = forms.TextInput({"autocomplete": "one-time-code", "inputmode": "numeric"})
    return forms.CharField(
        label="Code from your app", max_length=20, help_text=help_text, widget=widget
    )


def sent(request: HttpRequest) -> Any:
    """What to bind a form to. Even an empty POST is an answer."""
    return request.POST if request.method == "POST" else None


@contextmanager
def refusals_on(form: forms.Form) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        form.add_error(None, refusal.detail)


class ConfirmingForm(forms.Form):
    """It is valid only with the password, and with a code where signing in takes one."""

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(sent(request))
        self.user = User.objects.get(pk=signed_in_id(request))
        self._browser = browser_id(request, self.user)
        if not self.user.is_guest:
            widget = forms.PasswordInput({"autocomplete": "current-password"})
            self.fields["password"] = forms.CharField(
                label="Your password", strip=False, widget=widget
            )
        if two_factor.is_on(self.user.pk):
            self.fields["code"] = code_field()

    def clean(self) -> None:
        if not self.errors:
            shown = {name: self.cleaned_data.get(name, "") for name in ["password", "code"]}
            with refusals_on(self):
                confirm(user=self.user, browser=self._browser, **shown)
