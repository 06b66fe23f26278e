"""What the counting bots remember, and some decisions that they should get right."""

from random import Random

import pytest

from games.bots import BOTS, view_for_bot
from games.bots.fmsf.memory import Memory
from games.bots.fmsf.opponent_model import guess_hands
from tests.support.characters import Game, cast, engine

SIDE_BLOCKS = "high/side side/side low/side diagonal/side low/side"
LOW_BLOCKS = "high/low side/low low/low diagonal/low side/low"
both = pytest.mark.parametrize("level", ["medium", "hard"])


def table(*hands, **more):
    return Game(hands, cast(*[""] * len(hands)), **more)


def seen(game):
    return view_for_bot(engine, game.state, game.state.awaited()[0])


def choices(level, game, field):
    moves = (BOTS["fmsf"][level](seen(game), Random(seed)) for seed in range(10))
    return {tuple(move[field]) if field == "cards" else move[field] for move in moves}


def test_cards_are_counted_once_they_have_been_played_or_held():
    game = table(SIDE_BLOCKS, LOW_BLOCKS, then=["wild"]).strike(0, "high/side", 1).do(1, "yield")
    unseen = Memory(seen(game.do(1, "discard", cards=["high/low"]))).unseen
    assert unseen.total() == 54 - 6
    assert (unseen["high/side"], unseen["wild"], unseen["high/low"]) == (2, 1, 2)


def test_a_seat_counts_its_own_discards():
    game = table(SIDE_BLOCKS, LOW_BLOCKS, then=["wild", "wild"]).strike(0, "high/side", 1)
    game.do(1, "yield").do(1, "discard", cards=["high/low"]).strike(0, "low/side", 1)
    assert Memory(seen(game)).unseen["high/low"] == 1


def test_the_cards_that_a_grapple_dealt_to_the_rival_are_known():
    game = table(SIDE_BLOCKS, "grapple press-low low/low side/low side/low", then=["wild"])
    game.strike(0, "high/side", 1).do(1, "grapple").do(
        None, "deal", cards=[["high/side"], ["wild"]]
    )
    rival = guess_hands(Memory(seen(game)), 0, 50, Random(0))
    assert all("high/side" in hand for hand in rival.guesses)


@both
def test_it_strikes_the_line_whose_blocks_it_holds_itself(level):
    game = table("high/low side/low side/low low/low diagonal/low", SIDE_BLOCKS)
    assert choices(level, game, "line") == {"low"}


@both
def test_it_keeps_its_wild_when_a_plain_block_will_do(level):
    game = table(SIDE_BLOCKS, "wild low/high side/low low/low side/side").strike(0, "high/side", 1)
    assert choices(level, game, "cards") == {("low/high",)}


@both
def test_it_strikes_back_at_the_seat_with_the_fewest_cards(level):
    game = table(
        "high/side high/side low/side side/side side/side",
        "side/high side/high low/high diagonal/high low/low",
        "high/low side/low side/low diagonal/low diagonal/low",
    )
    game.strike(0, "high/side", 1).block(1, "side/high", 0).block(0, "high/side", 1)
    game.block(1, "side/high", 0).block(0, "low/side", 2)
    assert choices(level, game, "target") == {0}


@both
def test_it_discards_spare_blocks_and_keeps_special_cards(level):
    game = table(SIDE_BLOCKS, "press-low grapple side/low low/low high/low")
    (discards,) = choices(level, game.strike(0, "high/side", 1).do(1, "yield"), "cards")
    assert len(discards) >= 2
    assert not {"press-low", "grapple"} & set(discards)


def test_hard_strikes_again_on_the_line_that_was_yielded_to():
    game = table(
        "high/side high/low side/low low/side diagonal/high", LOW_BLOCKS, then=["side/side"]
    )
    game.strike(0, "high/side", 1).do(1, "yield").keep_cards()
    assert choices("hard", game, "line") == {"high"}


@pytest.mark.parametrize(("scores", "ends"), [((0, 3), True), ((2, 0), False)])
def test_hard_discards_the_deck_away_only_when_it_is_ahead(scores, ends):
    game = table(SIDE_BLOCKS, "press-low wild grapple low/low high/low")
    game.state.scores, game.state.deck = scores, game.state.deck[:4]
    game.strike(0, "high/side", 1).do(1, "yield")
    game.do(**BOTS["fmsf"]["hard"](seen(game), Random(0)))
    assert engine.result(game.state) == (((1,), (1, 3), "deck") if ends else None)


@both
def test_it_picks_the_stronger_ability(level):
    abilities = {
        "f0": {"trigger": "lead", "effect": "peek", "limit": "once"},
        "f1": {"trigger": "score", "effect": "bonus", "limit": "once"},
    }
    game = Game([SIDE_BLOCKS, LOW_BLOCKS], cast("f0 f1 f2", "f3", **abilities))
    assert choices(level, game, "character") == {"f1"}


@both
def test_it_wrestles_with_a_card_that_it_can_spare(level):
    wrestle = {"trigger": "struck", "effect": "wrestle", "limit": "once"}
    hand = "side/low low/low side/side low/diagonal press-low"
    game = Game([SIDE_BLOCKS, hand], cast("f0", "f1", f1=wrestle)).pick_on()
    game.strike(0, "high/side", 1).pick_on()
    assert choices(level, game, "cards") <= {("side/low",), ("low/low",)}


@both
def test_it_strikes_where_an_open_hand_has_no_block(level):
    peek = {"trigger": "lead", "effect": "peek", "limit": "once"}
    hands = [SIDE_BLOCKS, "low/high high/side side/low low/low low/low"]
    game = Game(hands, cast("f0", "f1", f0=peek)).pick_on().do(0, "use", character="f0", target=1)
    assert choices(level, game, "line") == {"diagonal"}
