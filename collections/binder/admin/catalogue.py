"""Characters and events."""

from django.contrib import admin
from django.http import HttpRequest
from django.template.loader import render_to_string

from binder.models import Character, Event


@admin.register(Character)
class CharacterAdmin(admin.ModelAdmin[Character]):
    list_display = ["name", "kind", "performer", "slug"]
    list_filter = ["kind"]
    search_fields = ["name", "performer"]
    prepopulated_fields = {"slug": ["name"]}

    class Media:
        css = {"all": ["css/character.css"]}

    def get_readonly_fields(self, request: HttpRequest, obj: Character | None = None) -> list[str]:
        return ["card"] if obj else []

    def has_delete_permission(self, request: HttpRequest, obj: Character | None = None) -> bool:
        # Codes may be on paper already, and they have to go on giving their card.
        has_codes = obj is not None and obj.batches.exists()
        return not has_codes and super().has_delete_permission(request, obj)

    def card(self, character: Character) -> str:
        return render_to_string("binder/_character.html", {"character": character})


@admin.register(Event)
class EventAdmin(admin.ModelAdmin[Event]):
    list_display = ["name", "place", "first_day", "last_day", "slug"]
    search_fields = ["name", "place"]
    prepopulated_fields = {"slug": ["name"]}
