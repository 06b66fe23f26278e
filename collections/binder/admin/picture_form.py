"""The base form for a row that has a picture: a card, a performer or the site's logo."""

from typing import Any

from django import forms
from django.conf import settings
from django.utils.html import format_html
from django.utils.safestring import SafeString

from binder.admin.log import M
from binder.models.pictures import Picture, PictureLinks
from binder.services import pictures
from fmsf_site.core.errors import Refusal

ACCEPTED_TYPES = "image/jpeg,image/png,image/webp,image/gif,image/heic,image/heif,.heic,.heif"
UPLOAD_FIELDS = ("upload", "remove_picture", "upload_refusal")
"""An admin lists these just before its picture's own field, and as its `unlogged_fields`."""

_ADVICE = "This is not saved yet. Choose another picture, or save again to do without it."


class StoredPictureField(forms.ModelChoiceField[Picture]):
    """The id of a picture that is already stored, so that an upload survives a form error."""

    widget = forms.HiddenInput
    default_error_messages = {"invalid_choice": "The picture waited too long, and is gone."}

    def in_words(self, value: Any) -> str:
        return "a picture"


class PictureInput(forms.FileInput):
    """A file input, under the picture that it would replace."""

    digest: str | None = None

    def render(self, *args: Any, **kwargs: Any) -> SafeString:
        chooser = super().render(*args, **kwargs)
        if not self.digest:
            return chooser
        shown = '<div><img src="{}" alt="The present picture" height="120"><br>{}</div>'
        return format_html(shown, PictureLinks(self.digest).small_url, chooser)


class PictureForm(forms.ModelForm[M]):
    """Stores an upload, and sets the model's foreign key to it."""

    picture_field = "picture"
    """The name of that foreign key, which also labels the upload."""
    picture_help = ""
    has_live_preview = False
    """Whether a script shows the picture, and changes it without loading the page again."""

    upload = forms.FileField(required=False, widget=PictureInput({"accept": ACCEPTED_TYPES}))
    remove_picture = forms.BooleanField(required=False)
    # Why a live preview refused a file. The browser posts this instead of the file.
    upload_refusal = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        noun = self.picture_field
        stored = Picture.objects.only("digest")
        if self.picture_field in self.fields:  # It is not, for staff who may only look.
            self.fields[self.picture_field] = StoredPictureField(stored, required=False)
        self.fields["remove_picture"].label = f"Remove the {noun}"
        self.fields["upload"].label = noun.capitalize()
        self.fields["upload"].help_text = (
            f"{pictures.FORMAT_NAMES}, up to {settings.FMSF_MAX_PICTURE_BYTES // 2**20} MB. "
            f"It is shrunk, and its location data is dropped. {self.picture_help}"
        )
        self._show(self.initial.get(self.picture_field))

    def clean(self) -> dict[str, Any] | None:
        self.data = self.data.copy()  # type: ignore[attr-defined]
        self.refusal = " ".join(map(str, self.errors.get("upload", [])))
        picture = self.cleaned_data.get(self.picture_field)
        if self.errors.get(self.picture_field):
            gone = str(self.errors.pop(self.picture_field)[0])
            self.refusal = self.refusal or gone
            picture = getattr(self.instance, self.picture_field)
        if self.cleaned_data.get("remove_picture"):
            picture = None
        if upload := self.cleaned_data.get("upload"):
            try:
                picture, self.refusal = pictures.store(upload), ""
            except Refusal as refusal:
                self.refusal = refusal.detail
        else:
            self.refusal = self.refusal or self.cleaned_data.get("upload_refusal", "")
        self._set_picture(picture)
        if self.refusal:
            self.errors.pop("upload", None)
            self.add_error("upload", f"{self.refusal} {_ADVICE}")
        return super().clean()

    def _set_picture(self, picture: Picture | None) -> None:
        """Set the picture, and keep it in the form's data in case of an error."""
        digest = picture.pk if picture else ""
        self.cleaned_data[self.picture_field] = picture
        self.data.update({self.picture_field: digest, "remove_picture": "", "upload_refusal": ""})  # type: ignore[attr-defined]
        self._show(digest)

    def _show(self, digest: str | None) -> None:
        """Show the picture, and offer to remove it only if there is one."""
        if not self.has_live_preview:
            self.fields["upload"].widget.digest = digest
            removal = forms.CheckboxInput() if digest else forms.HiddenInput()
            self.fields["remove_picture"].widget = removal
