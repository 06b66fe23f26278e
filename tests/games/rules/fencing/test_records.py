import json
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from games.rules import records
from games.rules.fencing.base_set import CORE
from games.rules.fencing.starter_decks import STARTER_DECKS
from games.rules.protocol import Malformed
from tests.support.fencing_scripts import engine

LINES = (Path(__file__).parents[3] / "cases" / "fencing.jsonl").read_text().splitlines()
CASES = [json.loads(line) for line in LINES]


@pytest.mark.parametrize("case", CASES, ids=range(1, len(CASES) + 1))
def test_a_reference_record_has_its_expected_outcome(case):
    outcome = records.replay(case)
    assert {field: outcome[field] for field in case["expect"]} == case["expect"]
    assert outcome["ok"] or outcome["reason"].endswith(".")


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"decks": None}, '"decks" has to be two lists'),
        ({"decks": [["lunge"]] * 3}, '"decks" has to be two lists'),
        ({"decks": [["lunge"], "lunge"]}, '"decks" has to be a list of cards'),
        ({"decks": [["lunge"], ["wild"]]}, "not a card of this game"),
        ({"decks": [["lunge"], ["foil"]]}, "Foil, which does not belong there"),
        ({"directors": ["deaf-ear"] * 2}, "at least 3"),
        ({"directors": ["lunge"] * 3}, "Lunge, which does not belong there"),
        ({"weapons": [[], []]}, "at least one seat"),
        ({"to": 0}, '"to"'),
        ({"cards": []}, '"cards" has to be a JSON object'),
        ({"cards": {"x": {"name": "X", "type": "action"}}}, "could never be played"),
    ],
)
def test_a_record_with_no_bout_in_it_is_malformed(change, complaint):
    with pytest.raises(Malformed, match=complaint):
        records.replay(CASES[0] | change)


def test_a_set_up_holds_both_kits_and_the_text_of_every_card_outside_the_core():
    decks = [STARTER_DECKS["scoundrel"], STARTER_DECKS["whirlwind"]]
    kits = [deck.kit() for deck in decks]
    setup = engine.shuffle(seats=2, first=0, sudden_death=False, rng=Random(0), kits=kits)
    brought = Counter(decks[0].counts) + Counter(decks[1].counts)
    assert Counter(sum([*setup["decks"], *setup["weapons"]], setup["directors"])) == brought
    assert set(setup["decks"][0]) <= set(decks[0].counts)
    assert set(setup["cards"]) == set(brought) - set(CORE)
    assert setup["cards"]["fleche"]["text"].startswith("Opens only. An attack.")


def test_a_record_is_played_by_the_texts_that_it_carries():
    harmless = {"name": "Swearing", "type": "dirty-trick", "on": ["card"], "counts_as": "swearing"}
    edited = {"swearing": harmless | {"effects": [{"do": "draw", "number": 1}]}}
    outcome = records.replay(CASES[0] | {"cards": edited})
    assert (outcome["scores"], outcome["penalties"]) == ([0, 1], [0, 0])
