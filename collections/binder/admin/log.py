"""The log in the admin: a base class that records every change, and the page that lists them."""

import re
from typing import Any, Protocol, TypeVar, runtime_checkable

from django import forms
from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.template.defaultfilters import linebreaksbr
from django.utils import timezone
from django.utils.choices import flatten_choices
from django.utils.formats import date_format
from django.utils.html import format_html

from binder.models.log import Deed
from binder.services import log
from fmsf_site.core.admin import ROWS_PER_PAGE, ReadOnlyMixin
from fmsf_site.core.http import signed_in_id

M = TypeVar("M", bound=Model)

_DICT_REPR = re.compile(r"^(?:Ability|Rules): .*\{['}].*", re.MULTILINE)


@runtime_checkable
class DescribableField(Protocol):
    """A form field that can describe its value in words, for the log."""

    def in_words(self, value: Any) -> str: ...


class LoggedAdmin(admin.ModelAdmin[M]):
    """A ModelAdmin that logs old and new values. Django's history names only the fields."""

    list_per_page = ROWS_PER_PAGE
    unlogged_fields: tuple[str, ...] = ()

    def record(self, request: HttpRequest, kind: Deed.Kind, what: str) -> None:
        log.record(user_id=signed_in_id(request), kind=kind, what=what)

    def construct_change_message(
        self, request: HttpRequest, form: Any, formsets: Any, add: bool = False
    ) -> Any:
        describe = _describe_value if add else _describe_change
        details = [
            f"{form[name].label}: {describe(form, name)}"
            for name in (_filled_fields(form) if add else form.changed_data)
            if name not in self.unlogged_fields
        ]
        if add or details:
            kind = Deed.Kind.ADDED if add else Deed.Kind.CHANGED
            self.record(request, kind, "\n".join([self._name(form.instance), *details]))
        return super().construct_change_message(request, form, formsets, add)

    def log_deletions(self, request: HttpRequest, queryset: Any) -> Any:
        for row in queryset:
            self.record(request, Deed.Kind.DELETED, self._name(row))
        return super().log_deletions(request, queryset)

    def _name(self, row: Model) -> str:
        return f"{self.opts.verbose_name} “{row}”"


def _filled_fields(form: forms.ModelForm[Any]) -> list[str]:
    shown = [it.name for it in form if not it.is_hidden or isinstance(it.field, DescribableField)]
    return [name for name in shown if form.cleaned_data.get(name)]


def _describe_change(form: forms.ModelForm[Any], name: str) -> str:
    before, after = _describe_value(form, name, before=True), _describe_value(form, name)
    return "replaced" if before == after else f"{before} → {after}"


def _describe_value(form: forms.ModelForm[Any], name: str, *, before: bool = False) -> str:
    value, field = (form.initial if before else form.cleaned_data).get(name), form.fields[name]
    if value and isinstance(field, DescribableField):
        return field.in_words(value)
    if isinstance(value, list | QuerySet):
        value = ", ".join(map(str, value))
    elif before and isinstance(field, forms.ModelChoiceField) and field.queryset is not None:
        value = field.queryset.filter(pk=value).first()
    elif value and isinstance(field, forms.ChoiceField) and isinstance(value, str):
        choices: Any = field.choices
        labels: dict[Any, Any] = dict(flatten_choices(choices))
        value = labels.get(value, value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "nothing" if value in field.empty_values else str(value)


@admin.register(Deed)
class DeedAdmin(ReadOnlyMixin, admin.ModelAdmin[Deed]):
    list_display = fields = ("entry",)
    list_display_links = None
    list_filter = ["kind", "at"]
    search_fields = ["who", "what"]
    show_full_result_count = False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return super().changelist_view(request, {"title": "The log"})

    def entry(self, deed: Deed) -> str:
        """Show the whole entry in one column, so that it fits a phone."""
        when = date_format(timezone.localtime(deed.at), "M j, Y, P T")
        what = linebreaksbr(_without_dict_reprs(deed.what), autoescape=True)
        return format_html("<small>{}</small><br><b>{}</b> {} {}", when, deed.who, deed.kind, what)


def _without_dict_reprs(what: str) -> str:
    """Make older entries readable. They hold a card's rules as a dict, and are never rewritten."""

    def plain(line: re.Match[str]) -> str:
        text = line[0].replace("{}", "nothing").replace("': True", "").replace("':", "")
        return re.sub(r"[{}']", "", text).replace("[", "(").replace("]", ")").replace("_", " ")

    return _DICT_REPR.sub(plain, what)
