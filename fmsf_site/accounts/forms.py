from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from allauth.account import forms as allauth
from allauth.core import context
from allauth.mfa.base.forms import AuthenticateForm
from allauth.mfa.recovery_codes.forms import GenerateRecoveryCodesForm
from allauth.mfa.totp.forms import ActivateTOTPForm
from django import forms
from django.conf import settings
from django.contrib.auth.password_validation import validate_password
from django.http import HttpRequest

from fmsf_site.accounts.models import MAX_TOKEN_NAME, User
from fmsf_site.accounts.services import two_factor
from fmsf_site.accounts.services.known_browsers import browser_id
from fmsf_site.accounts.services.passwords import confirm
from fmsf_site.core.errors import Refusal
from fmsf_site.core.http import client_address, signed_in_id
from fmsf_site.core.throttles.counters import RateCounter

PASSWORD_HELP = "At least 8 characters. Three words that you will remember work well."
EMAIL_HELP = (
    "Used only to reset your password."
    if settings.FMSF_SENDS_MAIL
    else "This site sends no mail at present, so you can leave it empty."
)
NO_AUTOCORRECT = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}


@contextmanager
def refusals_on(form: forms.BaseForm) -> Iterator[None]:
    """Turn a service's refusal into an error of the form."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(None, refusal.detail)


def _code_field(help_text: str = "Or one of your spare codes.") -> forms.CharField:
    widget = forms.TextInput({"autocomplete": "one-time-code", "inputmode": "numeric"})
    return forms.CharField(
        label="Code from your app", max_length=20, help_text=help_text, widget=widget
    )


def _relabel(field: forms.Field, label: str, help_text: str = "") -> None:
    field.label, field.help_text = label, help_text
    field.widget.attrs.pop("placeholder", None)
    field.widget.attrs.update(NO_AUTOCORRECT)


class SignUpForm(allauth.SignupForm):
    field_order = ["username", "password1", "email"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        name_help = "Other players will see it, so make one up. Do not use your real name."
        _relabel(self.fields["username"], "Name", name_help)
        _relabel(self.fields["password1"], "Password", PASSWORD_HELP)
        _relabel(self.fields["email"], "E-mail (optional)", EMAIL_HELP)

    def clean(self) -> Any:
        """Limit sign-ups by address. Only valid ones count, so nobody cheaply shuts out a crowd."""
        cleaned = super().clean()
        made = RateCounter(f"sign-ups from {client_address(context.request)!r}", window=60 * 60)
        if not self.errors and made.add() > settings.FMSF_SIGN_UPS_AN_HOUR_PER_ADDRESS:
            detail = "Too many have signed up from your network in the last hour. Try again later."
            raise forms.ValidationError(detail, "throttled")
        return cleaned


class SignInForm(allauth.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _relabel(self.fields["login"], "Name")
        _relabel(self.fields["password"], "Password")


class RecoveryForm(forms.Form):
    name = forms.CharField(
        max_length=100, widget=forms.TextInput({**NO_AUTOCORRECT, "autocomplete": "username"})
    )
    code = forms.CharField(
        label="Recovery code",
        max_length=100,
        help_text="You were shown it when you signed up.",
        widget=forms.TextInput({**NO_AUTOCORRECT, "autocomplete": "off"}),
    )
    new_password = forms.CharField(
        strip=False,
        help_text=PASSWORD_HELP,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    def clean_new_password(self) -> str:
        password: str = self.cleaned_data["new_password"]
        validate_password(password, User(username=self.cleaned_data.get("name", "")))
        return password


class EmailForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = ["email"]
        labels = {"email": "E-mail (optional)"}
        help_texts = {"email": EMAIL_HELP}

    def clean_email(self) -> str:
        return str(self.cleaned_data["email"]).lower()


class ConfirmationForm(forms.Form):
    """Asks the signed-in user for their password, and for a code if signing in takes one."""

    def __init__(self, request: HttpRequest, **kwargs: Any) -> None:
        super().__init__(data=request.POST, **kwargs)
        # Even an empty POST is an answer. The data is passed on a GET too: see TurnOnTwoFactorForm.
        self.is_bound = request.method == "POST"
        self.user = User.objects.get(pk=signed_in_id(request))
        self._browser = browser_id(request, self.user)
        if not self.user.is_guest:
            widget = forms.PasswordInput({"autocomplete": "current-password"})
            self.fields["password"] = forms.CharField(
                label="Your password", strip=False, widget=widget
            )
        if two_factor.is_on(self.user.pk):
            self.fields["code"] = _code_field()

    def clean(self) -> Any:
        if not self.errors:
            proof = {name: self.cleaned_data.get(name, "") for name in ["password", "code"]}
            with refusals_on(self):
                confirm(user=self.user, browser=self._browser, **proof)
        return super().clean()


class TokenForm(ConfirmationForm):
    name = forms.CharField(label="What it is for", max_length=MAX_TOKEN_NAME)


class TurnOnTwoFactorForm(ConfirmationForm, ActivateTOTPForm):
    """allauth's form, which keeps its key as long as it is given data.

    The key must stay, since a phone may load the page again on the way back from the app.
    """

    code = _code_field("The six digits that it shows now.")


class SpareCodesForm(ConfirmationForm, GenerateRecoveryCodesForm):
    pass


class SecondStepForm(AuthenticateForm):
    code = _code_field()

    def clean_code(self) -> str:
        code: str = self.cleaned_data["code"]
        request = context.request
        with refusals_on(self):
            self.authenticator = two_factor.check_code(
                user=self.user,
                code=code,
                address=client_address(request),
                browser=browser_id(request, self.user),
            )
        return code
