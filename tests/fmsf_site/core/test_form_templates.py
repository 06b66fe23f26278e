"""The template that draws a form's fields."""

import pytest
from django import forms
from django.template.loader import render_to_string


@pytest.mark.parametrize("widget", [forms.CheckboxInput, forms.HiddenInput])
def test_the_error_of_a_checkbox_or_a_hidden_field_is_drawn(widget):
    class Consent(forms.Form):
        agreed = forms.BooleanField(widget=widget, error_messages={"required": "Tick the box."})

    assert "Tick the box." in render_to_string("parts/_fields.html", {"form": Consent({})})
