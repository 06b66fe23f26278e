from typing import Any, TypeVar

from django import forms
from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest

from binder.base.admin import ROWS_A_PAGE
from binder.base.web import signed_in_id
from binder.models import Deed
from binder.services import logbook

M = TypeVar("M", bound=Model)


class LoggedAdmin(admin.ModelAdmin[M]):
    """Django's own history says which fields changed. The log also says to what."""

    list_per_page = ROWS_A_PAGE

    def record(self, request: HttpRequest, kind: Deed.Kind, what: str) -> None:
        logbook.record(user_id=signed_in_id(request), kind=kind, what=what)

    def construct_change_message(
        self, request: HttpRequest, form: Any, formsets: Any, add: bool = False
    ) -> Any:
        if add:
            facts = [f"{form[name].label}: {_shown(form, name)}" for name in _filled(form)]
            self.record(request, Deed.Kind.ADDED, "\n".join([self._name(form.instance), *facts]))
        elif form.changed_data:
            facts = [
                f"{form[name].label}: {_shown(form, name, before=True)} → {_shown(form, name)}"
                for name in form.changed_data
            ]
            self.record(request, Deed.Kind.CHANGED, "\n".join([self._name(form.instance), *facts]))
        return super().construct_change_message(request, form, formsets, add)

    def log_deletions(self, request: HttpRequest, queryset: Any) -> Any:
        for row in queryset:
            self.record(request, Deed.Kind.DELETED, self._name(row))
        return super().log_deletions(request, queryset)

    def _name(self, row: Model) -> str:
        return f"{self.opts.verbose_name} “{row}”"


def _filled(form: forms.ModelForm[Any]) -> list[str]:
    return [field.name for field in form.visible_fields() if form.cleaned_data.get(field.name)]


def _shown(form: forms.ModelForm[Any], name: str, *, before: bool = False) -> str:
    value, field = (form.initial if before else form.cleaned_data).get(name), form.fields[name]
    if isinstance(value, list | QuerySet):
        value = ", ".join(map(str, value))
    elif before and isinstance(field, forms.ModelChoiceField) and field.queryset is not None:
        value = field.queryset.filter(pk=value).first()
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "nothing" if value in field.empty_values else str(value)
