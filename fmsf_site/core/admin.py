"""Shared parts of the admin pages."""

from typing import Any

from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest

ROWS_PER_PAGE = 25
FILTER_CHOICES = 15


class ReadOnlyMixin:
    """Forbid adding, changing and deleting in the admin, for rows that only services write."""

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class ShortRelatedFilter(admin.RelatedFieldListFilter):
    """List only the first few related rows, and the selected one. Django's filter lists all."""

    label_fields = ["name"]

    def label(self, row: Any) -> str:
        return str(row.name)

    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> Any:
        model: type[Model] = field.related_model
        rows = model._default_manager.only(*self.label_fields)
        listed = list(rows[:FILTER_CHOICES])
        selected = request.GET.get(self.lookup_kwarg, "")
        if selected.isdecimal() and len(selected) < 19:  # Longer numbers overflow a bigint.
            listed += rows.filter(pk=int(selected))
        return list({row.pk: self.label(row) for row in listed}.items())
