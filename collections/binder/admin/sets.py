"""The admin for sets of cards."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest

from binder.admin.log import LoggedAdmin
from binder.admin.widgets import FastCheckboxes, FastSelect
from binder.models.cards import Character
from binder.models.sets import CardSet
from binder.services.finished_sets import set_cards


class CardsField(forms.ModelMultipleChoiceField[Character]):
    widget = FastCheckboxes
    set_id: int | None = None

    def label_from_instance(self, card: Character) -> str:
        is_elsewhere = card.card_set_id not in (None, self.set_id)
        return f"{card} (now in {card.card_set})" if is_elsewhere else str(card)


class CardSetForm(forms.ModelForm[CardSet]):
    cards = CardsField(
        Character.objects.filter(is_starter=False).select_related("card_set"),
        required=False,
        help_text="A card is in one set at most.",
    )
    reward = forms.ModelChoiceField(
        Character.objects.filter(is_starter=False),
        required=False,
        widget=FastSelect,
        empty_label="No reward",
        help_text="Each fan who finishes the set gets this card once, and keeps it. Those who "
        "have finished already get it when you save, so choose it once all the cards are ticked.",
    )

    class Meta:
        model = CardSet
        fields = ["name", "slug", "cards", "reward"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field = self.fields["cards"]
        if self.instance.pk and isinstance(field, CardsField):
            field.set_id = self.instance.pk
            self.initial["cards"] = list(self.instance.characters.all())


@admin.register(CardSet)
class CardSetAdmin(LoggedAdmin[CardSet]):
    form = CardSetForm
    list_display = ["name", "finished_by", "reward"]
    list_select_related = ["reward"]
    search_fields = ["name"]
    view_on_site = False
    prepopulated_fields = {"slug": ["name"]}

    def get_queryset(self, request: HttpRequest) -> QuerySet[CardSet]:
        return super().get_queryset(request).annotate(fans=Count("finishes")).order_by("name")

    @admin.display(description="Finishers", ordering="fans")
    def finished_by(self, card_set: Any) -> int:
        return int(card_set.fans)

    def get_fields(self, request: HttpRequest, obj: CardSet | None = None) -> Any:
        if obj and not self.has_change_permission(request, obj):
            return ["name", "slug"]
        return CardSetForm.Meta.fields

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        set_cards(card_set=form.instance, cards=form.cleaned_data["cards"])

    def has_change_permission(self, request: HttpRequest, obj: CardSet | None = None) -> bool:
        return not _is_starter_set(obj) and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: CardSet | None = None) -> bool:
        return not _is_starter_set(obj) and super().has_delete_permission(request, obj)


def _is_starter_set(card_set: CardSet | None) -> bool:
    return card_set is not None and card_set.characters.filter(is_starter=True).exists()
