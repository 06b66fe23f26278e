from random import Random

import pytest

from games.bots.fmsf import easy
from games.rules.registry import ENGINES
from tests.support import decks

engine = ENGINES["fmsf"]
STRIKER = "high/side high/low wild press-high diagonal/low"
STRIKE = {"seat": 0, "do": "strike", "card": "high/side", "line": "high", "target": 1}


def choices(hands, moves, seat):
    state = engine.start(decks.setup(*hands))
    for move in moves:
        state = engine.apply(state, engine.read_move(move))
    return [easy(engine.view_for(state, seat), Random(seed)) for seed in range(60)]


@pytest.mark.parametrize(
    ("hand", "action"),
    [
        ("low/high grapple press-low side/side low/low", "block"),
        ("side/low grapple press-low side/side low/low", "grapple"),
        ("side/low low/side press-low side/side low/low", "press"),
        ("side/low low/side side/side side/side low/low", "yield"),
    ],
)
def test_easy_blocks_else_grapples_else_presses_else_yields(hand, action):
    assert {move["do"] for move in choices([STRIKER, hand], [STRIKE], 1)} == {action}


def test_easy_leads_at_random_and_keeps_its_press():
    leads = choices([STRIKER, "low/low side/low side/low side/low low/low"], [], 0)
    assert {move["card"] for move in leads} == {"high/side", "high/low", "wild", "diagonal/low"}


def test_easy_presses_when_it_has_no_other_lead():
    leads = choices(["grapple grapple grapple press-low press-low", STRIKER], [], 0)
    assert {move["do"] for move in leads} == {"press"}


def test_easy_never_discards():
    hands = [STRIKER, "low/low side/low side/low side/low low/low"]
    discards = choices(hands, [STRIKE, {"seat": 1, "do": "yield"}], 1)
    assert all(move == {"seat": 1, "do": "discard", "cards": []} for move in discards)
