"""Widgets for lists that may run to hundreds. Django's own draw templates for every line."""

from html import escape
from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe


class FastCheckboxes(forms.CheckboxSelectMultiple):
    """A long list gets a search box."""

    class Media:
        js = [forms.Script("js/ticks.js", type="module")]

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        attrs = self.build_attrs(self.attrs, attrs)
        frame = flatatt({"id": attrs.pop("id", False)})
        box = f"<input{flatatt({**attrs, 'type': 'checkbox', 'name': name})}"
        lines = "".join(
            f"<div><label>{box} {its}> {label}</label></div>"
            for its, label in _escaped_choices(self, value, "checked")
        )
        return format_html('<div class="ticks"><div{}>{}</div></div>', frame, mark_safe(lines))


class FastSelect(forms.Select):
    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        attrs = flatatt({**self.build_attrs(self.attrs, attrs), "name": name})
        lines = "".join(
            f"<option {its}>{label}</option>"
            for its, label in _escaped_choices(self, value, "selected")
        )
        return format_html("<select{}>{}</select>", attrs, mark_safe(lines))


def _escaped_choices(
    widget: FastCheckboxes | FastSelect, value: Any, mark: str
) -> list[tuple[str, str]]:
    """The attributes and the label of each choice, as HTML."""
    chosen = widget.format_value(value) or []
    choices = ((str(key), str(label)) for key, label in widget.choices)
    return [
        (f'value="{escape(key)}"' + (f" {mark}" if key in chosen else ""), escape(label))
        for key, label in choices
    ]
