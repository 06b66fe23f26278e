from django import forms
from django.test.html import parse_html

from binder.admin.widgets import FastCheckboxes, FastSelect
from tests.support.files import AWKWARD_NAMES

CHOICES = list(enumerate([*AWKWARD_NAMES, '"><b>']))


def test_a_menu_is_drawn_as_djangos_own_is():
    ours, theirs = (
        kind(choices=[("", "---"), *CHOICES]).render("event", 1, {"id": "it", "required": True})
        for kind in (FastSelect, forms.Select)
    )
    assert parse_html(ours) == parse_html(theirs)


def test_ticks_are_drawn_as_djangos_own_are():
    ours, theirs = (
        kind(choices=CHOICES).render("cards", [0, 2], {"disabled": True})
        for kind in (FastCheckboxes, forms.CheckboxSelectMultiple)
    )
    assert parse_html(ours) == parse_html(f'<div class="ticks">{theirs}</div>')
