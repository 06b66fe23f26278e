from typing import Any

from django.contrib import admin
from django.db import models

from binder.admin.imports import EventImportAdmin
from binder.admin.widgets import FastCheckboxes
from binder.models.events import Event


@admin.register(Event)
class EventAdmin(EventImportAdmin):
    list_display = ["name", "place", "first_day", "last_day", "is_public", "slug"]
    search_fields = ["name", "place"]
    prepopulated_fields = {"slug": ["name"]}
    fields = ["name", "slug", "place", "first_day", "last_day", "time_zone", "performers"]
    fields += ["website", "is_public", "is_faire", "has_show"]
    formfield_overrides = {
        models.ManyToManyField: {"widget": FastCheckboxes},
        models.URLField: {"assume_scheme": "https"},
    }

    def formfield_for_dbfield(self, db_field: Any, request: Any, **kwargs: Any) -> Any:
        field: Any = super().formfield_for_dbfield(db_field, request, **kwargs)
        if db_field.name == "performers":
            field.widget.can_add_related = False  # Django's pop-up cannot add a checkbox.
            field.help_text += " The list has everybody named on a card, or under Performers."
        return field
