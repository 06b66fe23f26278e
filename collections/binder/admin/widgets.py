"""Widgets for hundreds of choices. Django's own render a template for each, which is slow."""

from html import escape
from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe


class FastCheckboxes(forms.CheckboxSelectMultiple):
    """Checkboxes, to which js/ticks.js adds a search box if there are many."""

    class Media:
        js = [forms.Script("js/ticks.js", type="module")]

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        attrs = self.build_attrs(self.attrs, attrs)
        wrapper_attrs = flatatt({"id": attrs.pop("id", False)})
        box = f"<input{flatatt({**attrs, 'type': 'checkbox', 'name': name})}"
        lines = "".join(
            f"<div><label>{box} {choice_attrs}> {label}</label></div>"
            for choice_attrs, label in _escaped_choices(self, value, "checked")
        )
        return format_html(
            '<div class="ticks"><div{}>{}</div></div>', wrapper_attrs, mark_safe(lines)
        )


class FastSelect(forms.Select):
    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        attrs = flatatt({**self.build_attrs(self.attrs, attrs), "name": name})
        lines = "".join(
            f"<option {choice_attrs}>{label}</option>"
            for choice_attrs, label in _escaped_choices(self, value, "selected")
        )
        return format_html("<select{}>{}</select>", attrs, mark_safe(lines))


def _escaped_choices(
    widget: FastCheckboxes | FastSelect, value: Any, flag: str
) -> list[tuple[str, str]]:
    """Return each choice's attributes and label as HTML. Chosen ones get the `flag`."""
    chosen = widget.format_value(value) or []
    choices = ((str(key), str(label)) for key, label in widget.choices)
    return [
        (f'value="{escape(key)}"' + (f" {flag}" if key in chosen else ""), escape(label))
        for key, label in choices
    ]
