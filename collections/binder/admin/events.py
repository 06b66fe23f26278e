from typing import Any

from django import forms
from django.contrib import admin
from django.db import models
from django.http import HttpRequest

from binder.admin.imports import EventImportAdmin
from binder.admin.widgets import FastCheckboxes
from binder.models.events import Event
from binder.models.welcome import WELCOME_EVENT_SLUG
from fmsf_site.core.slugs import unused_slug


class EventForm(forms.ModelForm[Event]):
    slug = forms.SlugField(
        max_length=50,
        required=False,
        help_text="Names the event in links and commands. Left empty, it is made from the name.",
    )

    def clean_slug(self) -> str:
        """Make one that is free, since a faire has one name on all of its weekends."""
        if slug := self.cleaned_data["slug"] or self.instance.slug:
            return str(slug)
        taken = {WELCOME_EVENT_SLUG, *Event.objects.values_list("slug", flat=True)}
        return unused_slug(self.cleaned_data.get("name", ""), taken, fallback="event")


@admin.register(Event)
class EventAdmin(EventImportAdmin):
    form = EventForm
    list_display = ["name", "place", "first_day", "last_day", "is_public", "slug"]
    search_fields = ["name", "place"]
    fields = ["name", "place", "first_day", "last_day", "time_zone", "performers"]
    fields += ["website", "is_public", "is_faire", "has_show", "slug"]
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

    def has_delete_permission(self, request: HttpRequest, obj: Event | None = None) -> bool:
        has_codes = obj is not None and obj.batches.exists()
        return not has_codes and super().has_delete_permission(request, obj)
