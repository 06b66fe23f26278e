import re

import pytest

from binder.abilities.card_text import describe_ability
from binder.abilities.parser import InvalidAbility, parse_ability
from binder.abilities.vocabulary import EFFECTS, TRIGGERS
from tests.support.abilities import accepted

HERALD = {"trigger": "grapple", "effect": "lead"}
SWAP = {"trigger": "struck", "effect": "swap", "number": 2, "limit": "twice"}


def test_a_card_may_have_no_ability():
    assert parse_ability({}) is None
    assert describe_ability({}) == ""


@pytest.mark.parametrize(
    ("ability", "words"),
    [
        (HERALD, "After any Grapple, you lead."),
        (SWAP, "Facing a strike, you may swap up to 2 cards with the deck. Twice a game."),
        (
            {"trigger": "strike", "effect": "heavy", "line": "high", "losing": True},
            "When you strike High while losing, it takes two blocks.",
        ),
        (
            {"trigger": "lead", "effect": "fetch", "prize": "wild", "limit": "discard"},
            "Before you lead, you may swap a card for a Wild in the deck. Then discard this card.",
        ),
    ],
)
def test_the_wording_comes_from_the_data(ability, words):
    assert describe_ability(ability) == words


def test_every_ability_has_words_of_its_own_that_fit_a_card():
    wordings = [describe_ability(ability) for ability in accepted()]
    assert len(set(wordings)) == len(wordings)
    assert max(map(len, wordings)) <= 110
    assert not any(re.search(r"[{}]|None", words) for words in wordings)


def test_every_trigger_and_effect_can_be_used():
    assert {ability["trigger"] for ability in accepted()} == set(TRIGGERS)
    assert {ability["effect"] for ability in accepted()} == set(EFFECTS)


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        ([], "JSON object"),
        ({"trigger": "grapple"}, "needs both"),
        (HERALD | {"power": 9}, "only these parts"),
        (HERALD | {"trigger": ["grapple"]}, '"trigger" has to be one of'),
        (HERALD | {"effect": "win"}, '"effect" has to be one of'),
        (HERALD | {"losing": 1}, '"losing" has to be one of'),
        (HERALD | {"trigger": "strike"}, "does not go with “When you strike”. Try “After any"),
        (HERALD | {"number": 2}, "takes no number"),
        (HERALD | {"line": "low"}, "cannot be narrowed"),
        (SWAP | {"number": True}, '"number" has to be one of'),
        (SWAP | {"number": 9}, '"number" has to be one of'),
        ({"trigger": "lead", "effect": "fetch", "limit": "once"}, "needs a prize"),
        ({"trigger": "struck", "effect": "deflect"}, "needs a limit"),
    ],
)
def test_a_senseless_or_unsafe_ability_is_refused_with_the_reason(data, reason):
    with pytest.raises(InvalidAbility, match=reason):
        parse_ability(data)
