"""Entering a Character, with a picture, an ability and a live preview."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string

from binder.admin.ability_field import AbilityField
from binder.admin.previewing import CardAdmin
from binder.base.refusals import Refusal
from binder.base.words import folded
from binder.models import CardSet, Character, Performer
from binder.services import pictures


class CharacterForm(forms.ModelForm[Character]):
    upload = forms.FileField(
        label="Picture",
        required=False,
        widget=forms.FileInput({"accept": "image/jpeg,image/png,image/webp,image/gif"}),
        help_text=f"JPEG, PNG, WebP or GIF, up to {settings.FMSF_MAX_PICTURE_BYTES // 2**20} MB. "
        "It is shrunk, and its location data is dropped. Without one, the card shows its emblem.",
    )
    remove_picture = forms.BooleanField(label="Remove the picture", required=False)
    ability = AbilityField()
    kind = forms.ChoiceField(
        choices=[(kind.value, kind.label) for kind in Character.PLAYABLE],
        help_text="A Fighter stands upright. A Support lies on its side.",
    )

    class Meta:
        model = Character
        fields = ["name", "slug", "kind", "performer", "card_set", "motto", "ability"]
        fields += ["upload", "remove_picture", "picture", "emblem", "colour"]
        widgets = {
            "picture": forms.HiddenInput,
            "performer": forms.TextInput({"list": "performers"}),
        }

    def clean_performer(self) -> str:
        """A known performer keeps one spelling, so that all their cards lead to their events."""
        name = " ".join(self.cleaned_data["performer"].split())
        known = {folded(performer.name): performer.name for performer in Performer.objects.all()}
        return known.get(folded(name), name)

    def clean(self) -> dict[str, Any] | None:
        if self.cleaned_data.get("remove_picture"):
            self.cleaned_data["picture"] = None
        if upload := self.cleaned_data.get("upload"):
            try:
                self.cleaned_data["picture"] = pictures.store(upload)
            except Refusal as refusal:
                self.add_error("upload", refusal.detail)
        return super().clean()


@admin.register(Character)
class CharacterAdmin(CardAdmin[Character]):
    form = CharacterForm
    previewed_fields = ["upload", "ability"]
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
        # An upgrade writes the starter set afresh, and a guest's own game writes its card.
        is_anothers = obj is not None and bool(obj.is_starter or obj.guest_face)
        return not is_anothers and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Character | None = None) -> bool:
        # Codes may be on paper already, and they have to go on giving their card.
        is_needed = obj is not None and (obj.is_starter or obj.batches.exists())
        return not is_needed and super().has_delete_permission(request, obj)

    def card(self, character: Character) -> str:
        return render_to_string("binder/_character.html", {"character": character})

    def previewed(self, form: Any) -> dict[str, str]:
        return {**super().previewed(form), "picture": form.instance.picture_id or ""}
