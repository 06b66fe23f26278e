from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from django import forms

from binder.models.cards import Character
from binder.presenters.pockets import SHOW_FILTERS, PocketFilter

_LOCAL_SUFFIXES = (".localhost", ".local", ".lan", ".internal", ".home.arpa")


class FilterForm(forms.Form):
    q = forms.CharField(required=False, max_length=100)
    show = forms.ChoiceField(required=False, choices=[(name, name) for name in SHOW_FILTERS])
    kind = forms.ChoiceField(required=False, choices=Character.Kind)
    set = forms.SlugField(required=False)

    def to_filter(self) -> PocketFilter:
        """Return the filter, ignoring invalid fields so that a mangled link still works."""
        self.is_valid()
        asked = PocketFilter(**self.cleaned_data)
        # Hide the starter cards unless they are asked for, or they would bury the fan's own.
        return asked._replace(with_borrowed=bool(asked.q or asked.set or asked.show == "wished"))


class PaperCopiesForm(forms.Form):
    count = forms.IntegerField()


class ConfirmImportForm(forms.Form):
    """Posts the previewed rows back, to be saved."""

    rows = forms.CharField(widget=forms.HiddenInput)
    owned = forms.IntegerField(widget=forms.HiddenInput)
    overlap = forms.ChoiceField(required=False, choices=[("add", ""), ("top-up", "")])


class PublicAddressField(forms.URLField):
    """The address of a whole site, which fans can reach from home."""

    def __init__(self, **kwargs: Any) -> None:
        label = "The site's public address"
        super().__init__(label=label, max_length=200, assume_scheme="https", **kwargs)

    def clean(self, value: Any) -> str:
        if not (address := super().clean(value)):
            return ""
        url = urlsplit(address)
        has_more = url.path.strip("/") or url.query or url.fragment or url.username
        if url.scheme not in ("http", "https") or has_more:
            raise forms.ValidationError("Give the address alone, like https://cards.example.org")
        if not _is_public(url.hostname or ""):
            raise forms.ValidationError("Fans cannot reach that address from home.")
        try:
            return f"{url.scheme}://{url.netloc.lower().encode('idna').decode()}"
        except UnicodeError:
            raise forms.ValidationError("Enter a valid URL.") from None


class AddressForm(forms.Form):
    public_address = PublicAddressField(
        widget=forms.TextInput({"inputmode": "url", "autocapitalize": "none"}),
        help_text="Such as cards.example.org, where this site is hosted or is going to be.",
    )


def _is_public(host: str) -> bool:
    try:
        return ip_address(host).is_global
    except ValueError:
        return not f".{host}".rstrip(".").endswith(_LOCAL_SUFFIXES)
