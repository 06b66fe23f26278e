from typing import Any

from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest

ROWS_PER_PAGE = 25
FILTER_CHOICES = 15


class ReadOnlyMixin:
    """For admin pages and inlines over facts that only a service may write."""

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class ShortRelatedFilter(admin.RelatedFieldListFilter):
    """Offers the first few in their usual order, and whichever is chosen. Django's offers all."""

    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> Any:
        model: type[Model] = field.related_model
        rows = model._default_manager.values_list("pk", "name")
        choices = dict(rows[:FILTER_CHOICES])
        asked = request.GET.get(self.lookup_kwarg, "")
        if asked.isdecimal() and len(asked) < 19:
            choices.update(rows.filter(pk=int(asked)))
        return list(choices.items())
