"""Events, performers and sets."""

from typing import Any

from django.contrib import admin
from django.db import models
from django.http import HttpRequest

from binder.admin.audit import LoggedAdmin
from binder.admin.widgets import Ticks
from binder.models.catalogue import CardSet, Character, Event, Performer


@admin.register(Event)
class EventAdmin(LoggedAdmin[Event]):
    list_display = ["name", "place", "first_day", "last_day", "is_public", "slug"]
    search_fields = ["name", "place"]
    prepopulated_fields = {"slug": ["name"]}
    fields = ["name", "slug", "place", "first_day", "last_day", "time_zone", "performers"]
    fields += ["website", "is_public", "is_faire", "has_show"]
    formfield_overrides = {
        models.ManyToManyField: {"widget": Ticks},
        models.URLField: {"assume_scheme": "https"},
    }

    def formfield_for_dbfield(self, db_field: Any, request: Any, **kwargs: Any) -> Any:
        field: Any = super().formfield_for_dbfield(db_field, request, **kwargs)
        if db_field.name == "performers":
            field.widget.can_add_related = False  # Its pop-up cannot add a tick box.
            field.help_text += " The list has everybody named on a card, or under Performers."
        return field


@admin.register(Performer)
class PerformerAdmin(LoggedAdmin[Performer]):
    search_fields = ["name"]

    def has_delete_permission(self, request: HttpRequest, obj: Performer | None = None) -> bool:
        has_cards = obj is not None and Character.objects.filter(performer=obj.name).exists()
        return not has_cards and super().has_delete_permission(request, obj)


@admin.register(CardSet)
class CardSetAdmin(LoggedAdmin[CardSet]):
    search_fields = ["name"]
    prepopulated_fields = {"slug": ["name"]}

    def has_change_permission(self, request: HttpRequest, obj: CardSet | None = None) -> bool:
        return not _is_the_starter_set(obj) and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: CardSet | None = None) -> bool:
        return not _is_the_starter_set(obj) and super().has_delete_permission(request, obj)


def _is_the_starter_set(card_set: CardSet | None) -> bool:
    return card_set is not None and card_set.characters.filter(is_starter=True).exists()
