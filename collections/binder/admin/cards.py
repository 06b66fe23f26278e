"""The admin for Characters."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string

from binder.admin.ability_field import AbilityField
from binder.admin.card_preview import CardAdmin
from binder.admin.picture_form import UPLOAD_FIELDS, PictureForm
from binder.models.cards import Character
from binder.models.performers import Performer
from binder.models.sets import CardSet
from fmsf_site.core.text import fold_text


class CharacterForm(PictureForm[Character]):
    picture_help = "Without one, the card shows its emblem."
    has_live_preview = True

    ability = AbilityField()
    kind = forms.ChoiceField(
        choices=[(kind.value, kind.label) for kind in Character.PLAYABLE],
        help_text="A Fighter stands upright. A Support lies on its side.",
    )

    class Meta:
        model = Character
        fields = ["name", "slug", "kind", "performer", "card_set", "motto", "ability"]
        fields += [*UPLOAD_FIELDS, "picture", "emblem", "colour"]
        widgets = {
            "performer": forms.TextInput({"list": "performers"}),
        }

    def clean_performer(self) -> str:
        """Reuse a known performer's spelling, so that all their cards link to their events."""
        name = " ".join(self.cleaned_data["performer"].split())
        known = {fold_text(performer.name): performer.name for performer in Performer.objects.all()}
        return known.get(fold_text(name), name)


@admin.register(Character)
class CharacterAdmin(CardAdmin[Character]):
    form = CharacterForm
    previewed_fields = ["ability"]
    unlogged_fields = UPLOAD_FIELDS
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
