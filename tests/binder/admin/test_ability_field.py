import re

from django import forms

from binder.admin.ability_field import AbilityField

HERALD = {"trigger": "grapple", "effect": "lead"}

SWAP = {"trigger": "struck", "effect": "swap", "number": 2, "limit": "twice"}


class CardForm(forms.Form):
    ability = AbilityField()


def posted(**parts):
    return {f"ability_{part}": value for part, value in parts.items()}


def test_the_field_drops_what_the_effect_does_not_take():
    assert CardForm(posted(number="1", prize="wild")).is_valid()
    form = CardForm(posted(**HERALD, number="1", prize="wild", losing="yes"))
    assert form.is_valid()
    assert form.cleaned_data["ability"] == HERALD | {"losing": True}


def test_an_empty_field_is_no_ability():
    form = CardForm({})
    assert form.is_valid()
    assert form.cleaned_data["ability"] == {}


def test_the_field_says_why_it_refuses():
    assert (
        "needs a limit" in CardForm(posted(trigger="struck", effect="truce")).errors["ability"][0]
    )


def test_a_saved_ability_comes_back_from_the_field_unchanged():
    ability = SWAP | {"line": "low", "losing": True}
    html = str(CardForm(initial={"ability": ability})["ability"])
    sent = dict(re.findall(r'name="(\w+)"(?:(?!</select>).)*?value="([^"]*)" selected', html, re.S))
    form = CardForm(sent, initial={"ability": ability})
    assert form.is_valid()
    assert form.cleaned_data["ability"] == ability
    assert not form.has_changed()
