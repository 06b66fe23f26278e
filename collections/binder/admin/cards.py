"""The admin for Characters."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.urls import URLPattern, path, reverse
from django.views.decorators.http import require_POST

from binder.admin.ability_field import AbilityField
from binder.admin.log import LoggedAdmin, M
from binder.models.cards import Character
from binder.models.performers import Performer
from binder.models.pictures import Picture
from binder.models.sets import CardSet
from binder.services import pictures
from fmsf_site.core.errors import Refusal
from fmsf_site.core.text import fold_text

_ACCEPTED_TYPES = "image/jpeg,image/png,image/webp,image/gif,image/heic,image/heif,.heic,.heif"
_PICTURE_ADVICE = (
    "The card is not saved yet. Choose another picture, or save again to do without it."
)


class CardAdmin(LoggedAdmin[M]):
    """The base admin for a card of any game, with a live preview beside its form."""

    change_form_template = "admin/card_form.html"
    previewed_fields: list[str]
    """The fields whose errors the preview shows. Others may simply not be filled in yet."""

    class Media:
        js = [forms.Script("js/card-preview.js", type="module")]

    def card(self, card: M, /) -> str:
        """Render the card as HTML. It may be unsaved and incomplete."""
        raise NotImplementedError

    def preview_data(self, form: Any) -> dict[str, str]:
        """Return the JSON that js/card-preview.js shows for this form."""
        errors = [error for name in self.previewed_fields for error in form.errors.get(name, [])]
        return {"card": self.card(form.instance), "problem": " ".join(errors)}

    def render_change_form(self, request: HttpRequest, context: Any, **kwargs: Any) -> Any:  # type: ignore[override]
        context["card"] = self.card(context["adminform"].form.instance)
        context["preview_url"] = reverse(f"admin:{self._preview_name()}")
        context["performers"] = Performer.objects.all()
        return super().render_change_form(request, context, **kwargs)

    def get_urls(self) -> list[URLPattern]:
        preview = self.admin_site.admin_view(require_POST(self.preview))
        return [path("preview/", preview, name=self._preview_name()), *super().get_urls()]

    def preview(self, request: HttpRequest) -> HttpResponse:
        if not (self.has_add_permission(request) or self.has_change_permission(request)):
            raise PermissionDenied
        form = self.form(request.POST, request.FILES)
        form.full_clean()
        return JsonResponse(self.preview_data(form))

    def _preview_name(self) -> str:
        return f"{self.opts.app_label}_{self.opts.model_name}_preview"


class PictureField(forms.ModelChoiceField[Picture]):
    """The id of a picture that is already stored, so that an upload survives a form error."""

    default_error_messages = {"invalid_choice": "The picture waited too long, and is gone."}

    def in_words(self, value: Any) -> str:
        return "a picture"


class CharacterForm(forms.ModelForm[Character]):
    upload = forms.FileField(
        label="Picture",
        required=False,
        widget=forms.FileInput({"accept": _ACCEPTED_TYPES}),
        help_text=f"{pictures.FORMAT_NAMES}, up to {settings.FMSF_MAX_PICTURE_BYTES // 2**20} MB. "
        "It is shrunk, and its location data is dropped. Without one, the card shows its emblem.",
    )
    remove_picture = forms.BooleanField(label="Remove the picture", required=False)
    # Why the preview refused a file. The browser posts this instead of the file.
    upload_refusal = forms.CharField(required=False, widget=forms.HiddenInput)
    ability = AbilityField()
    kind = forms.ChoiceField(
        choices=[(kind.value, kind.label) for kind in Character.PLAYABLE],
        help_text="A Fighter stands upright. A Support lies on its side.",
    )

    class Meta:
        model = Character
        fields = ["name", "slug", "kind", "performer", "card_set", "motto", "ability"]
        fields += ["upload", "remove_picture", "upload_refusal", "picture", "emblem", "colour"]
        field_classes = {"picture": PictureField}
        widgets = {
            "picture": forms.HiddenInput,
            "performer": forms.TextInput({"list": "performers"}),
        }

    def clean_performer(self) -> str:
        """Reuse a known performer's spelling, so that all their cards link to their events."""
        name = " ".join(self.cleaned_data["performer"].split())
        known = {fold_text(performer.name): performer.name for performer in Performer.objects.all()}
        return known.get(fold_text(name), name)

    def clean(self) -> dict[str, Any] | None:
        self.data = self.data.copy()  # type: ignore[attr-defined]
        self.refusal = " ".join(map(str, self.errors.get("upload", [])))
        if self.errors.get("picture"):
            self.refusal = self.refusal or str(self.errors.pop("picture")[0])
            self._set_picture(self.instance.picture)
        if self.cleaned_data.get("remove_picture"):
            self._set_picture(None)
        if upload := self.cleaned_data.get("upload"):
            try:
                self._set_picture(pictures.store(upload))
                self.refusal = ""
            except Refusal as refusal:
                self.refusal = refusal.detail
        else:
            self.refusal = self.refusal or self.cleaned_data.get("upload_refusal", "")
        self.data["upload_refusal"] = ""
        if self.refusal:
            self.errors.pop("upload", None)
            self.add_error("upload", f"{self.refusal} {_PICTURE_ADVICE}")
        return super().clean()

    def _set_picture(self, picture: Picture | None) -> None:
        """Set the card's picture, and keep it in the form's data in case of an error."""
        self.cleaned_data["picture"] = picture
        self.data.update({"picture": picture.pk if picture else "", "remove_picture": ""})  # type: ignore[attr-defined]


@admin.register(Character)
class CharacterAdmin(CardAdmin[Character]):
    form = CharacterForm
    previewed_fields = ["ability"]
    unlogged_fields = ("upload", "remove_picture", "upload_refusal")
    list_display = ["name", "kind", "performer", "card_set", "wording", "slug"]
    list_filter = ["kind", "card_set"]
    list_select_related = ["card_set"]
    ordering = ["is_starter", "name"]
    search_fields = ["name", "performer"]
    prepopulated_fields = {"slug": ["name"]}

    class Media:
        css = {"all": ["css/character.css"]}

    def get_fields(self, request: HttpRequest, obj: Character | None = None) -> Any:
        if obj and not self.has_change_permission(request, obj):
            return ["name", "slug", "kind", "performer", "card_set", "wording"]
        return CharacterForm.Meta.fields

    def get_field_queryset(self, db: Any, db_field: Any, request: Any) -> QuerySet[Any] | None:
        if db_field.name == "card_set":
            return CardSet.objects.exclude(characters__is_starter=True)
        return super().get_field_queryset(db, db_field, request)

    def has_change_permission(self, request: HttpRequest, obj: Character | None = None) -> bool:
        # An upgrade rewrites the starter set, and a fencing card has its own admin page.
        is_managed_elsewhere = obj is not None and bool(obj.is_starter or obj.guest_face)
        return not is_managed_elsewhere and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Character | None = None) -> bool:
        # Codes may be on paper already, and they have to go on giving their card.
        is_needed = obj is not None and (obj.is_starter or obj.batches.exists())
        return not is_needed and super().has_delete_permission(request, obj)

    def card(self, character: Character) -> str:
        return render_to_string("binder/_character.html", {"character": character})

    def preview_data(self, form: Any) -> dict[str, str]:
        answer = super().preview_data(form)
        return answer | {
            "problem": f"{form.refusal} {answer['problem']}".strip(),
            "picture": form.instance.picture_id or "",
            "refusal": form.refusal,
        }
