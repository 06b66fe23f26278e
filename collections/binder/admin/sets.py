"""The admin for sets of cards."""

from django.contrib import admin
from django.http import HttpRequest

from binder.admin.log import LoggedAdmin
from binder.models.sets import CardSet


@admin.register(CardSet)
class CardSetAdmin(LoggedAdmin[CardSet]):
    search_fields = ["name"]
    prepopulated_fields = {"slug": ["name"]}

    def has_change_permission(self, request: HttpRequest, obj: CardSet | None = None) -> bool:
        return not _is_starter_set(obj) and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: CardSet | None = None) -> bool:
        return not _is_starter_set(obj) and super().has_delete_permission(request, obj)


def _is_starter_set(card_set: CardSet | None) -> bool:
    return card_set is not None and card_set.characters.filter(is_starter=True).exists()
