from typing import Any

from allauth.account import forms as allauth
from allauth.core import context
from django import forms
from django.conf import settings
from django.contrib.auth.password_validation import validate_password

from fmsf_site.accounts.models import User
from fmsf_site.core.http import client_address
from fmsf_site.core.rate_limits import Count

PASSWORD_HELP = "At least 8 characters. Three words that you will remember work well."
EMAIL_HELP = (
    "Used only to reset your password."
    if settings.FMSF_SENDS_MAIL
    else "This site sends no mail at present, so you can leave it empty."
)
AS_TYPED = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}


def _reword(field: forms.Field, label: str, help_text: str = "") -> None:
    field.label, field.help_text = label, help_text
    field.widget.attrs.pop("placeholder", None)
    field.widget.attrs.update(AS_TYPED)


class SignUpForm(allauth.SignupForm):
    field_order = ["username", "password1", "email"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        name_help = "Other players will see it, so make one up. Do not use your real name."
        _reword(self.fields["username"], "Name", name_help)
        _reword(self.fields["password1"], "Password", PASSWORD_HELP)
        _reword(self.fields["email"], "E-mail (optional)", EMAIL_HELP)

    def clean(self) -> Any:
        """Only a form that would make an account counts, so nobody shuts out a crowd cheaply."""
        cleaned = super().clean()
        made = Count(f"sign-ups from {client_address(context.request)!r}", window=60 * 60)
        if not self.errors and made.add() > settings.FMSF_SIGN_UPS_AN_HOUR_PER_ADDRESS:
            detail = "Too many have signed up from your network in the last hour. Try again later."
            raise forms.ValidationError(detail, "throttled")
        return cleaned


class SignInForm(allauth.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _reword(self.fields["login"], "Name")
        _reword(self.fields["password"], "Password")


class RecoveryForm(forms.Form):
    name = forms.CharField(
        max_length=100, widget=forms.TextInput({**AS_TYPED, "autocomplete": "username"})
    )
    code = forms.CharField(
        label="Recovery code",
        max_length=100,
        help_text="You were shown it when you signed up.",
        widget=forms.TextInput({**AS_TYPED, "autocomplete": "off"}),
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
