from random import Random

import pytest

from games.bots.fmsf.easy import choose_move
from games.rules.registry import ENGINES
from tests.support import stacked_decks
from tests.support.characters import Game, cast, random_cast

engine = ENGINES["fmsf"]
STRIKER = "high/side high/low wild press-high diagonal/low"
STRIKE = {"seat": 0, "do": "strike", "card": "high/side", "line": "high", "target": 1}


def choices(hands, moves, seat):
    state = engine.start(stacked_decks.setup(*hands))
    for move in moves:
        state = engine.apply(state, engine.read_move(move))
    return [choose_move(engine.view_for(state, seat), Random(seed)) for seed in range(60)]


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


def bot_moves(ability, hand, seat=1):
    """What the bot does with this ability: as the leader in seat 0, or against a High strike."""
    table = Game([STRIKER, hand], cast("f0", "f1", **{f"f{seat}": ability})).pick_on()
    if seat == 1:
        table.do(**STRIKE).pick_on()
    return table, [choose_move(table.view(seat), Random(seed)) for seed in range(20)]


@pytest.mark.parametrize(("shield", "action"), [("low/high", "block"), ("side/low", "use")])
def test_easy_keeps_a_rescue_until_it_has_no_answer(shield, action):
    bend = {"trigger": "struck", "effect": "bend", "limit": "once"}
    _, moves = bot_moves(bend, f"{shield} side/low side/low low/low low/low")
    assert {(move["do"], move["line"]) for move in moves} == {(action, "low")}


def test_easy_peeks_and_then_strikes_where_there_is_no_block():
    peek = {"trigger": "lead", "effect": "peek", "limit": "once"}
    table, moves = bot_moves(peek, "low/high side/side side/low low/low low/low", seat=0)
    view = table.do(**moves[0]).view(0)
    assert {choose_move(view, Random(seed))["line"] for seed in range(20)} == {"diagonal"}


def test_easy_makes_legal_moves_whatever_the_abilities():
    rng, used = Random(0), 0
    for seats in [2, 3, 4] * 20:
        setup = engine.shuffle(seats=seats, first=0, sudden_death=False, rng=rng)
        state = engine.start(setup | {"characters": random_cast(seats, rng)})
        while not engine.result(state):
            move = engine.chance_move(state, rng) or engine.read_move(
                choose_move(engine.view_for(state, engine.awaited(state)[0]), rng)
            )
            state = engine.apply(state, move)
            used += move.record()["do"] == "use"
    assert used > 60
