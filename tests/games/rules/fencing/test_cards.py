from contextlib import suppress
from random import Random

import pytest

from games.rules.fencing.base_set import BASE_SET
from games.rules.fencing.cards import vocabulary as v
from games.rules.fencing.cards.card_text import face
from games.rules.fencing.cards.parser import read_card
from games.rules.protocol import Malformed
from tests.support.fencing_cards import random_card
from tests.support.fencing_scripts import Bout, fence

LUNGE, SOCKS = BASE_SET["lunge"], BASE_SET["lucky-socks"]


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        ([], "has to be a JSON object"),
        (LUNGE | {"name": " "}, "needs a name"),
        (LUNGE | {"type": "spell"}, "has to be one of: basic-move"),
        (LUNGE | {"rules": []}, "has only these parts"),
        (LUNGE | {"opens": 1}, "has to be one of: true, false"),
        (LUNGE | {"type": "dirty-trick"}, "A Dirty Trick cannot open"),
        (LUNGE | {"cancels": True}, "no card under it"),
        (LUNGE | {"only": "long"}, "cannot wait for a pile"),
        (LUNGE | {"counts_as": "parry"}, "cannot count as a Parry"),
        (LUNGE | {"on": ["lunge", "lunge"]}, "same thing twice"),
        (LUNGE | {"effects": [{"do": "mend"}] * 3}, "2 at most"),
        (LUNGE | {"effects": [{"do": "draw"}]}, "needs a number"),
        (LUNGE | {"effects": [{"do": "mend", "number": 1}]}, "takes no number"),
        (LUNGE | {"effects": [{"do": "draw", "number": 99}]}, "one of: 1, 2, 3"),
        (LUNGE | {"effects": [{"do": "foul", "when": "you-score"}]}, "comes before the touch"),
        (LUNGE | {"effects": [{"do": "fetch", "kind": "opening-attack"}]}, "only once it is laid"),
        (SOCKS | {"rules": []}, "does nothing"),
        (SOCKS | {"rules": [{"rule": "priority", "theirs": True}]}, "only for the card's owner"),
        (SOCKS | {"rules": [{"rule": "priority", "only": "ahead"}]}, "takes no condition"),
        (SOCKS | {"rules": [{"rule": "double", "kind": "parry"}]}, "a Parry is not one"),
    ],
)
def test_a_card_that_cannot_be_played_as_written_is_refused(data, complaint):
    with pytest.raises(Malformed, match=complaint):
        read_card(data)


def test_junk_in_any_part_is_refused_or_makes_a_card():
    refused = 0
    for data in BASE_SET.values():
        for part in data:
            for junk in (None, 0, 1.5, "", "x", [], [[]], [{}], [{"do": []}], {}, {"a": 1}):
                refused += 1
                with suppress(Malformed):
                    assert face(data | {part: junk})["text"]
                    refused -= 1
    assert refused > 3000


def test_every_word_of_the_vocabulary_can_be_used_and_printed():
    rng = Random(0)
    cards = [random_card(rng) for _ in range(1000)]
    assert {rule["rule"] for card in cards for rule in card.get("rules", [])} == set(v.RULES)
    assert {effect["do"] for card in cards for effect in card.get("effects", [])} == set(v.EFFECTS)
    for text in (face(card)["text"] for card in cards):
        assert text[0].isupper()
        assert not any(slip in text for slip in ("None", "{", "  ", " .", "a attack", "a Action"))


def test_an_owner_made_card_does_what_it_says():
    charm = {
        "name": "Charm",
        "type": "relic",
        "rules": [{"rule": "not-given", "kind": "attack", "theirs": True, "only": "clean"}],
        "effects": [{"do": "stall", "number": 2, "when": "no-score"}],
    }
    assert face(charm)["text"] == (
        "While they have no penalty, their attack is not given. "
        "When nobody scores in an exchange, discard 2 cards off your draw pile."
    )
    position = {"cards": {"charm": charm}, "relics": ("", "charm")}
    assert (fence("lunge", **position).scores, fence("lunge", **position).decks) == (
        [0, 0],
        [19, 18],
    )
    assert fence("lunge", penalties=(1, 0), **position).scores == [1, 0]
    assert Bout(**position).discard(1).decks == [19, 20]
