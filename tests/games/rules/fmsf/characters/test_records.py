import subprocess
import sys

import pytest

from games.rules import records
from games.rules.protocol import Malformed
from tests.support import stacked_decks
from tests.support.characters import Game, cast, face
from tests.support.site import ROOT

HANDS = [
    "high/side high/low wild press-high diagonal/low",
    "low/high grapple wild side/side low/low",
]


def record_with(**change):
    setup = stacked_decks.setup(*HANDS, characters=cast("f1", "f2") | change)
    return {"format": 1, "game": "fmsf", **setup, "moves": []}


def test_a_record_holds_only_the_characters_that_were_picked():
    bonus = {"trigger": "score", "effect": "bonus"}
    table = Game(HANDS, cast("f1 s1 fsecret", "f2 ssecret", f1=bonus)).pick_on()
    table.strike(0, "high/side", 1).do(1, "decline").pick_on().do(1, "yield")
    record = records.write("fmsf", table.setup, table.log)
    assert "secret" not in str(record)
    outcome = records.replay(record)
    assert (outcome["scores"], outcome["characters"]) == ([2, 0], [["f1", "s1"], []])


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"cards": []}, "listed by slug"),
        ({"cards": {"f1": 3}}, 'with a "name"'),
        ({"cards": {"f1": face("f1") | {"kind": "dragon"}}}, "fighter or support"),
        ({"cards": {"f1": face("f1", {"trigger": "struck", "effect": "truce"})}}, "needs a limit"),
        ({"offers": [["f1"]]}, "for each seat"),
        ({"offers": [["f1"], [["f2"]]]}, "not among"),
        ({"offers": [["f1"], ["f9"]]}, "not among"),
        ({"each": 3}, "from 0 to 2"),
    ],
)
def test_bad_characters_in_a_record_are_refused_with_the_reason(change, reason):
    with pytest.raises(Malformed, match=reason):
        records.replay(record_with(**change))


def test_a_basic_game_takes_no_pick():
    record = records.write("fmsf", stacked_decks.setup(*HANDS), [{"seat": 0, "do": "decline"}])
    assert "no Characters" in records.replay(record)["reason"]


def test_the_rules_load_from_a_checkout_without_the_site():
    code = "import sys, games.rules.registry; print({'django', 'fmsf_site'} & set(sys.modules))"
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert done.stdout == "set()\n", done.stderr
