"""The admin for Characters."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.utils import flatten_fieldsets
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string

from binder.admin.ability_field import AbilityField
from binder.admin.card_preview import CardAdmin
from binder.admin.imports import CardImportAdmin
from binder.admin.picture_form import UPLOAD_FIELDS, PictureForm
from binder.models.cards import Character
from binder.models.performers import Performer
from binder.models.sets import CardSet
from binder.presenters.card_faces import NO_EFFECT
from fmsf_site.core.slugs import unused_slug
from fmsf_site.core.text import fold_text

_FIELDSETS: Any = [
    (None, {"fields": ["name", "kind", *UPLOAD_FIELDS, "picture", "whole_card", "printed_text"]}),
    (None, {"fields": ["performer", "card_set"]}),
    (
        "Online",
        {
            "fields": ["ability"],
            "description": "What the card does at a table on this site. If none of these matches "
            "its printed text, leave “No ability”. Fans still collect the card, and it says "
            "that it has no effect online.",
        },
    ),
    ("Number, rarity, credit", {"fields": ["number", "rarity", "credit"], "classes": ["collapse"]}),
    ("More", {"fields": ["motto", "emblem", "colour", "slug"], "classes": ["collapse"]}),
]
_READ_ONLY_FIELDS = ["name", "slug", "kind", "performer", "card_set", "printed_text", "online"]


class MultilineField(forms.CharField):
    """Counts and stores a line break as one character, though browsers send two."""

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class CharacterForm(PictureForm[Character]):
    picture_help = "A scan of the card is best, turned so that its words read the right way up."
    has_live_preview = True

    ability = AbilityField()
    kind = forms.ChoiceField(
        choices=[(kind.value, kind.label) for kind in Character.PLAYABLE],
        error_messages={"invalid_choice": "A Character is a Fighter or a Support."},
    )
    whole_card = forms.BooleanField(
        label="The picture is the whole card",
        required=False,
        help_text="It is shown as printed, uncropped. For a photograph, untick this, "
        "and the site draws a frame around it.",
    )
    slug = forms.SlugField(
        max_length=50,
        required=False,
        help_text="Names the card in links and commands. Left empty, it is made from the name.",
    )

    class Meta:
        model = Character
        fields = flatten_fieldsets(_FIELDSETS)
        field_classes = {"printed_text": MultilineField}
        widgets = {
            "performer": forms.TextInput({"list": "performers"}),
            "printed_text": forms.Textarea({"rows": 4}),
        }
        help_texts = {"emblem": "Shown when there is no picture.", "colour": "Behind the emblem."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.instance.pk:
            self.initial["whole_card"] = True

    def clean_slug(self) -> str:
        """Keep a stored card's slug unless another is typed, since fans have shared its link."""
        if slug := self.cleaned_data["slug"] or self.instance.slug:
            return str(slug)
        taken = set(Character.objects.values_list("slug", flat=True))
        return unused_slug(self.cleaned_data.get("name", ""), taken, fallback="card")

    def clean_performer(self) -> str:
        """Reuse a known performer's spelling, so that all their cards link to their events."""
        name = " ".join(self.cleaned_data["performer"].split())
        known = {fold_text(performer.name): performer.name for performer in Performer.objects.all()}
        return known.get(fold_text(name), name)


class OnlineFilter(admin.SimpleListFilter):
    title = "effect online"
    parameter_name = "online"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("none", "Printed text, but no effect online"), ("ability", "Has an ability")]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        if self.value() == "none":
            return queryset.paper_only()
        return queryset.exclude(ability={}) if self.value() == "ability" else queryset


@admin.register(Character)
class CharacterAdmin(CardImportAdmin, CardAdmin[Character]):
    form = CharacterForm
    previewed_fields = ["ability"]
    unlogged_fields = UPLOAD_FIELDS
    list_display = ["name", "kind", "online", "performer", "card_set", "number", "slug"]
    list_filter = [OnlineFilter, "kind", "card_set"]
    list_select_related = ["card_set"]
    ordering = ["is_starter", "name"]
    search_fields = ["name", "performer", "printed_text", "number"]

    class Media:
        css = {"all": ["css/character.css"]}

    @admin.display(description="Ability")
    def online(self, character: Character) -> str:
        return NO_EFFECT if character.is_paper_only else character.wording

    def get_fieldsets(self, request: HttpRequest, obj: Character | None = None) -> Any:
        if obj and not self.has_change_permission(request, obj):
            return [(None, {"fields": _READ_ONLY_FIELDS})]
        return _FIELDSETS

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
        return render_to_string("admin/binder/character/_preview.html", {"character": character})

    def preview_data(self, form: Any) -> dict[str, str]:
        answer = super().preview_data(form)
        return answer | {
            "problem": f"{form.refusal} {answer['problem']}".strip(),
            "picture": form.instance.picture_id or "",
            "refusal": form.refusal,
        }
