"""The form in which the owner says whose site it is."""

import re
import unicodedata
from typing import Any

from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError

from binder.admin.picture_form import PictureForm
from binder.colours import DEFAULT_PALETTE
from binder.forms import PublicAddressField
from binder.models.site_settings import GAME_NAME, SiteSettings
from fmsf_site.core.bidi import strip_controls
from fmsf_site.core.links import WebAddressField, is_web_address

ADJUSTED = "Writing could not be read on your colour, so the site uses a darker shade of it, {}."

_ADDRESS_INPUT = {"inputmode": "url", "autocapitalize": "none", "class": "vTextField"}


class PlainTextField(forms.CharField):
    """Text without control characters. Only a text area keeps its line breaks, one to a break."""

    def to_python(self, value: Any) -> str:
        lines = [_one_line(line) for line in (super().to_python(value) or "").splitlines()]
        has_lines = isinstance(self.widget, forms.Textarea)
        return "\n".join(lines).strip() if has_lines else _one_line(" ".join(lines))


def _one_line(text: str) -> str:
    words = " ".join(strip_controls(text).split())
    return "".join(letter for letter in words if unicodedata.category(letter) != "Cc")


class ColourField(forms.CharField):
    """A colour as "#rrggbb". A browser with no picker may send it in another spelling."""

    widget = forms.ColorInput

    def to_python(self, value: Any) -> str:
        digits = (super().to_python(value) or DEFAULT_PALETTE.chosen).lower().removeprefix("#")
        if not re.fullmatch(r"([0-9a-f]{3}){1,2}", digits):
            raise ValidationError("Give a colour like #1d4386.")
        return "#" + (digits if len(digits) == 6 else "".join(digit * 2 for digit in digits))


class SiteSettingsForm(PictureForm[SiteSettings]):
    picture_field = "logo"
    picture_help = "Any shape will do, but a square one makes the best icon for a phone."

    usual_colour = forms.BooleanField(label="Go back to the usual red", required=False)
    public_address = PublicAddressField(
        required=False,
        widget=forms.TextInput(_ADDRESS_INPUT),
        help_text="Such as cards.example.org. The links on printed slips lead there.",
    )

    class Meta:
        field_classes = {
            "name": PlainTextField,
            "about": PlainTextField,
            "contact": PlainTextField,
            "colour": ColourField,
            "shop_link": WebAddressField,
        }
        widgets = {
            "colour": forms.ColorInput,
            "about": forms.Textarea({"rows": 5}),
            "shop_link": forms.TextInput(_ADDRESS_INPUT),
        }
        labels = {
            "about": "About you",
            "is_official": "This site is official",
            "has_fencing": "Offer the fencing game",
            "shows_starter_set": "Show the starter set in binders",
        }
        help_texts = {
            "name": "Your troupe's name, or the site's. It is on every page, slip and mail. "
            f"If it is empty, the site is called {GAME_NAME}.",
            "colour": "For the bar at the top, headings and buttons.",
            "about": "A few lines for the home page.",
            "shop_link": "Where fans can buy your cards. It is at the foot of the site's pages.",
            "contact": "An e-mail address, a web address, or words such as “Ask at our booth”. "
            "Everybody can see it.",
            "is_official": "Tick this only if the game's makers run this site, or have agreed. "
            "Otherwise its pages say that it is unofficial.",
            "has_fencing": "Without it, nobody can start a bout. Bouts under way, and tournaments "
            "that are already set up, go on. Decks, cards and ratings are kept for its return.",
            "shows_starter_set": "These cards come with the site. Everybody can still play "
            "with them.",
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        palette = self.instance.palette
        self.initial["colour"] = palette.chosen
        if palette == DEFAULT_PALETTE:
            self.fields["usual_colour"].widget = forms.HiddenInput()
        if palette.is_adjusted and "colour" in self.fields:
            self.fields["colour"].help_text += " " + ADJUSTED.format(palette.brand)
        if settings.FMSF_PUBLIC_URL:
            address = self.fields["public_address"]
            address.disabled = True
            address.help_text = f"Whoever hosts the site has set it to {settings.FMSF_PUBLIC_URL}."

    def clean_contact(self) -> str:
        """Complete a bare web address, and refuse a link that is not one."""
        contact: str = self.cleaned_data["contact"].removeprefix("mailto:")
        if contact.islower() and "@" not in contact and is_web_address(f"https://{contact}"):
            return f"https://{contact}"
        is_link = re.match(r"(?i)[a-z]+://|(javascript|data|vbscript):\S", contact)
        if is_link and not is_web_address(contact):
            raise ValidationError(WebAddressField.default_error_messages["invalid"])
        return contact

    def clean(self) -> dict[str, Any] | None:
        chosen = self.cleaned_data
        if chosen.get("usual_colour") or chosen.get("colour") == DEFAULT_PALETTE.chosen:
            chosen["colour"] = self.instance.colour = ""
        return super().clean()
