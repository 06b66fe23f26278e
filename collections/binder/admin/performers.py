"""The admin for performers."""

from django.contrib import admin
from django.http import HttpRequest

from binder.admin.log import LoggedAdmin
from binder.models.cards import Character
from binder.models.performers import Performer


@admin.register(Performer)
class PerformerAdmin(LoggedAdmin[Performer]):
    search_fields = ["name"]

    def has_delete_permission(self, request: HttpRequest, obj: Performer | None = None) -> bool:
        has_cards = obj is not None and Character.objects.filter(performer=obj.name).exists()
        return not has_cards and super().has_delete_permission(request, obj)
