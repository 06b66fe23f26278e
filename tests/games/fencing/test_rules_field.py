import re
from random import Random

import pytest
from django import forms

from games.fencing.rules_field import RulesField
from games.rules.fencing.base_set import BASE_SET
from tests.support.fencing_cards import random_card


class CardForm(forms.Form):
    does = RulesField()


def submit(**answers):
    return CardForm({f"does_{question}": answer for question, answer in answers.items()})


def as_a_browser_sends(html):
    sent = {}
    for name, options in re.findall(r'<select [^>]*name="(\w+)"(.*?)</select>', html, re.S):
        chosen = re.search(r'value="([^"]*)" selected', options)
        sent[name] = (chosen or re.search(r'value="([^"]*)"', options))[1]
    return sent


@pytest.mark.slow
def test_any_card_comes_back_from_the_form_as_it_went_in():
    rng = Random(0)
    for card in [*BASE_SET.values(), *(random_card(rng) for _ in range(30))]:
        data = {part: card[part] for part in card.keys() - {"name", "flavour", "art"}}
        shown = str(CardForm(initial={"does": data})["does"])
        form = CardForm(as_a_browser_sends(shown), initial={"does": data})
        assert form.is_valid(), form.errors
        assert form.cleaned_data["does"] == data
        assert not form.has_changed()


def test_answers_to_questions_that_do_not_fit_are_left_out():
    form = submit(
        card_type="director",
        laying_attack="yes",
        effect1_do="draw",
        rule1_rule="straight-red",
        rule1_number="2",
        rule1_theirs="yes",
    )
    assert form.is_valid()
    assert form.cleaned_data["does"] == {"type": "director", "rules": [{"rule": "straight-red"}]}


@pytest.mark.parametrize(
    ("answers", "complaint"),
    [
        ({"laying_attack": "yes"}, "Choose the card's type."),
        ({"card_type": "action", "laying_attack": "yes"}, "could never be played"),
        ({"card_type": "action", "laying_opens": "yes"}, "This card does nothing."),
        ({"card_type": "weapon", "rule1_rule": "priority"}, "goes only on a Relic card"),
        ({"card_type": "relic", "effect1_do": "mend"}, "has to say when it happens"),
        ({"card_type": "spell"}, "Select a valid choice."),
    ],
)
def test_a_card_that_makes_no_sense_is_refused_and_the_answers_are_kept(answers, complaint):
    form = submit(**answers)
    assert complaint in form.errors["does"][0]
    assert as_a_browser_sends(str(form["does"]))["does_rule1_rule"] == answers.get("rule1_rule", "")
