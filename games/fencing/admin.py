"""The admin page for adding a fencing card, with a live preview."""

from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.template.loader import render_to_string

from binder.admin.card_preview import CardAdmin
from binder.models.cards import Character
from binder.models.performers import Performer
from binder.models.sets import CardSet
from games.availability import FENCING, is_offered
from games.fencing.catalogue import HEADINGS, by_type, catalogue
from games.fencing.deck_lists import singular
from games.fencing.models import COLLECTIBLE_PREFIX, OwnCard
from games.fencing.rules_field import RulesField
from games.rules.fencing.base_set import BASE_SET
from games.rules.fencing.cards.card_text import face


def _art_choices() -> list[Any]:
    drawn = by_type(entry for entry in catalogue().values() if entry.id in BASE_SET)
    groups = [(heading, [(it.id, it.name) for it in entries]) for heading, entries in drawn]
    return [("", "The plain one for its type"), *groups]


class OwnCardForm(forms.ModelForm[OwnCard]):
    rules = RulesField()
    art = forms.ChoiceField(label="Drawing", choices=_art_choices, required=False)
    is_promotional = forms.BooleanField(
        label="Promotional",
        required=False,
        help_text="It comes from codes, and a deck may hold as many as its owner's binder. "
        "Otherwise everyone may use it. Once on, this stays on.",
    )
    performer = forms.ModelChoiceField(
        Performer.objects.all(), required=False, help_text="Who hands out a promotional card."
    )
    card_set = forms.ModelChoiceField(
        CardSet.objects.exclude(characters__is_starter=True),
        label="Set",
        required=False,
        help_text="Where a promotional card lies in a binder.",
    )

    class Meta:
        model = OwnCard
        fields = ["name", "slug", "rules", "flavour", "art"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if collectible := self.instance.collectible:
            self.fields["is_promotional"].disabled = True
            performer = Performer.objects.filter(name=collectible.performer).first()
            where = {"performer": performer and performer.pk, "card_set": collectible.card_set_id}
            self.initial = {**self.initial, "is_promotional": True, **where}

    def clean_name(self) -> str:
        name = " ".join(self.cleaned_data["name"].split())
        if not name[0].isalnum():
            raise ValidationError("Start with a letter or a digit, so that lists can name it.")
        return self._check_unique(name)

    def clean_slug(self) -> str:
        slug = self._check_unique(self.cleaned_data["slug"])
        if Character.objects.filter(slug=COLLECTIBLE_PREFIX + slug).exists():
            raise ValidationError("A Character's slug is in the way. Choose another.")
        return slug

    def _check_unique(self, text: str) -> str:
        """Refuse text that a pasted deck list could mistake for another card or a heading."""
        others = [entry for entry in catalogue().values() if entry.id != self.instance.slug]
        names = {taken: entry.name for entry in others for taken in (entry.name, entry.id)}
        names |= {heading: f"the heading {heading}" for heading in HEADINGS.values()}
        for taken, label in names.items():
            if singular(taken) == singular(text):
                raise ValidationError(f"That reads the same as {label}.")
        return text


@admin.register(OwnCard)
class OwnCardAdmin(CardAdmin[OwnCard]):
    form = OwnCardForm
    previewed_fields = ["rules"]
    list_display = ["name", "text", "promotional"]
    search_fields = ["name"]

    class Media:
        css = {"all": ["css/fencing-card.css"]}
        js = [forms.Script("js/fencing/card.js", type="module")]

    def has_module_permission(self, request: HttpRequest) -> bool:
        return is_offered(FENCING) and super().has_module_permission(request)

    def get_readonly_fields(self, request: HttpRequest, obj: OwnCard | None = None) -> list[str]:
        return ["slug"] if obj else []

    def get_prepopulated_fields(self, request: HttpRequest, obj: OwnCard | None = None) -> Any:
        return {} if obj else {"slug": ["name"]}

    def has_delete_permission(self, request: HttpRequest, obj: OwnCard | None = None) -> bool:
        # A promotional card may have printed codes, and copies in binders.
        return not (obj and obj.collectible) and super().has_delete_permission(request, obj)

    def save_model(self, request: HttpRequest, obj: OwnCard, form: Any, change: bool) -> None:
        obj.save()
        chosen = form.cleaned_data
        if chosen["is_promotional"]:
            obj.make_promotional(performer=chosen["performer"], card_set=chosen["card_set"])

    def text(self, card: OwnCard) -> str:
        return str(face(card.data)["text"])

    @admin.display(boolean=True)
    def promotional(self, card: OwnCard) -> bool:
        return card.collectible_id is not None

    def card(self, card: OwnCard) -> str:
        """Render the preview. It is a blank card until the rules are valid."""
        shown_face = {
            "name": card.name,
            "type": "basic-move",
            "flavour": card.flavour,
            "art": card.art,
        }
        if card.rules:
            shown_face = face({**card.data, "name": card.name or "A new card"})
        return render_to_string("games/fencing/_card.html", {"face": shown_face})

    def preview_data(self, form: Any) -> dict[str, str]:
        # The preview's form does not know which card is being edited, so it rejects its name.
        form.instance.name = form.data.get("name", "").strip()[:40]
        return super().preview_data(form)
