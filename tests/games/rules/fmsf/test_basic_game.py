"""The rules and rulings one by one, with the words that a refusal uses."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from games.rules.fmsf.cards import cards_for
from games.rules.fmsf.engine import FiveMinuteSwordFight
from games.rules.protocol import Illegal, Malformed
from tests.support import stacked_decks

engine = FiveMinuteSwordFight()
HANDS = [
    "high/side wild press-low press-high grapple",
    "low/high side/low diagonal/low wild grapple",
    "press-side side/side side/high low/low high/high",
]


def strike(seat, card, target, line=None):
    line = line or card.split("/")[0]
    return {"seat": seat, "do": "strike", "card": card, "line": line, "target": target}


def block(seat, cards, line, target):
    return {"seat": seat, "do": "block", "cards": cards.split(), "line": line, "target": target}


def press(seat, card, target):
    return {"seat": seat, "do": "press", "card": card, "target": target}


def plain(seat, action):
    return {"seat": seat, "do": action}


def discard(seat, cards=""):
    return {"seat": seat, "do": "discard", "cards": cards.split()}


def after(*moves, state=None, **more):
    state = state or engine.start(stacked_decks.setup(*HANDS, **more))
    for move in moves:
        state = engine.apply(state, engine.read_move(move))
    return state


OPENING = strike(0, "high/side", 1)
POINT = [OPENING, plain(1, "yield")]


def test_a_deck_has_54_cards_and_a_table_has_one_for_each_two_seats():
    deck = Counter(cards_for(2))
    assert [deck[card] for card in ("high/side", "high/low", "side/low", "press-low")] == [
        3,
        2,
        3,
        2,
    ]
    assert (deck["grapple"], deck["wild"]) == (4, 2)
    assert [len(cards_for(seats)) for seats in range(2, 9)] == [54, 108, 108, 162, 162, 216, 216]


def test_hands_are_filled_whole_and_clockwise_from_the_leader():
    assert [" ".join(hand) for hand in after(first=1).hands] == [HANDS[2], HANDS[0], HANDS[1]]


def test_a_block_strikes_back_at_any_other_seat():
    live = after(OPENING, block(1, "low/high", "low", 2)).live
    assert (live.owner, live.target, live.line, live.blocks_needed) == (1, 2, "low", 1)


def test_a_press_out_of_turn_voids_the_live_strike_and_scores_for_its_owner():
    state = after(OPENING, press(2, "press-side", 0))
    assert (state.fight_stack, state.awaited()) == (("high/side", "press-side"), (0,))
    assert after(plain(0, "yield"), state=state).scores == (0, 0, 1)


@pytest.mark.parametrize("line", ["side", "diagonal"])
def test_two_blocks_stop_a_press_and_either_may_strike_back(line):
    state = after(press(0, "press-low", 1), block(1, "side/low diagonal/low", line, 0))
    assert (state.live.card, state.live.blocks_needed) == (f"{line}/low", 1)


def test_a_grapple_deals_the_stack_and_the_top_card_and_the_grappler_leads():
    state = after(OPENING, plain(1, "grapple"), then=["low/side"])
    assert state.deck[0] == "low/side"
    dealt = engine.apply(state, engine.chance_move(state, Random(0)))
    assert {dealt.hands[0][-1], dealt.hands[1][-1]} == {"high/side", "low/side"}
    assert (dealt.awaited(), dealt.spent, dealt.deck) == ((1,), ("grapple",), state.deck[1:])


def test_a_grapple_with_an_empty_deck_ends_the_game_on_the_score_as_it_stands():
    state = replace(after(OPENING), deck=(), scores=(2, 1, 2))
    assert engine.result(after(plain(1, "grapple"), state=state)) == ((0, 2), (2, 1, 2), "deck")


def test_the_fifth_point_wins_even_when_the_deck_is_empty():
    state = replace(after(OPENING), deck=(), scores=(4, 4, 0))
    assert engine.result(after(plain(1, "yield"), state=state)) == ((0,), (5, 4, 0), "points")


def test_discards_can_run_the_deck_out():
    state = replace(after(*POINT), deck=("wild", "wild"))
    assert after(discard(1, "wild"), discard(2), state=state).phase == "lead"
    assert after(discard(1, "wild grapple"), discard(2), state=state).ended == "deck"


def test_sudden_death_is_a_game_to_one_point():
    assert engine.result(after(*POINT, to=1)).winners == (0,)


def test_the_lead_passes_over_a_hand_of_grapples():
    setup = stacked_decks.setup("grapple " * 5, HANDS[1], HANDS[2])
    assert engine.start(setup).awaited() == (1,)


def test_a_leader_with_only_presses_and_grapples_has_to_press():
    state = engine.start(
        stacked_decks.setup("grapple grapple grapple press-low press-low", HANDS[2])
    )
    assert [move.record() for move in engine.legal_moves(state, 0)] == [press(0, "press-low", 1)]


def test_others_learn_how_many_cards_were_discarded_but_not_which():
    seen = engine.view_for(after(*POINT, discard(1, "wild grapple")), 2)["recent"][-1]
    assert seen == {"seq": 2, "seat": 1, "do": "discard", "count": 2}


@pytest.mark.parametrize(
    ("before", "move", "reason"),
    [
        ([], strike(1, "low/high", 0), "It is not your lead."),
        ([], strike(0, "low/high", 1), "That card is not in your hand."),
        ([], strike(0, "high/side", 0), "Aim at another player at this table."),
        ([], strike(0, "high/side", 3), "Aim at another player at this table."),
        ([], strike(0, "high/side", 1, "side"), "That card has no side strike."),
        ([], strike(0, "press-low", 1, "low"), "Lead with a Strike/Block card or a Wild."),
        ([], press(0, "wild", 1), "That card is not a Press."),
        ([], press(5, "press-low", 1), "This table has no such seat."),
        ([], plain(0, "yield"), "There is no strike to answer yet."),
        ([], discard(1), "Cards are discarded only after a point."),
        ([], {"do": "deal", "cards": []}, "Cards are dealt only after a Grapple."),
        ([OPENING], plain(2, "yield"), "That strike is not aimed at you."),
        ([OPENING], block(1, "low/high wild", "low", 0), "A strike takes one block."),
        (
            [OPENING],
            block(1, "low/high", "side", 0),
            "The block has no side strike to answer with.",
        ),
        (
            [OPENING],
            block(1, "side/low", "side", 0),
            "Only a high block or a Wild stops a high strike.",
        ),
        ([press(0, "press-high", 1)], block(1, "wild", "low", 0), "A Press takes two blocks."),
        (
            [press(0, "press-high", 1)],
            block(1, "wild wild", "low", 0),
            "That card is not in your hand.",
        ),
        (POINT, press(2, "press-side", 0), "Play goes on when everyone has discarded."),
        (POINT, discard(0), "Whoever scored does not discard."),
        ([*POINT, discard(1)], discard(1), "You have already discarded."),
    ],
)
def test_an_illegal_move_is_refused_in_a_players_words(before, move, reason):
    with pytest.raises(Illegal) as refusal:
        after(*before, move)
    assert str(refusal.value) == reason


@pytest.mark.parametrize(
    "move",
    [
        None,
        [],
        {},
        {"do": ["strike"]},
        {"do": "yield"},
        {"do": "yield", "seat": True},
        {"do": "yield", "seat": -1},
        {"do": "yield", "seat": 0.0},
        OPENING | {"card": {}},
        OPENING | {"line": "up"},
        {"do": "discard", "seat": 1, "cards": "wild"},
        {"do": "deal", "cards": ["wild"]},
    ],
)
def test_what_is_not_a_move_is_malformed(move):
    with pytest.raises(Malformed):
        engine.read_move(move)
