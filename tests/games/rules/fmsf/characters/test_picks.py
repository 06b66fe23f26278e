"""Rules 1 to 5 of the advanced game."""

from itertools import product
from random import Random

import pytest

from games.rules.protocol import Illegal
from tests.support.characters import Game, cast, engine

HANDS = [
    "high/side high/low wild press-high diagonal/low",
    "low/high grapple press-low side/side low/low",
    "side/low low/side side/side high/high low/low",
    "side/low low/side side/high diagonal/high diagonal/side",
]
PLENTY = "f1 f2 f3 s1 s2 s3"


def game(*offers, **more):
    return Game(HANDS[: len(offers)], cast(*offers), **more)


def offered(game, seat):
    return [move["character"] for move in game.options(seat, "pick")]


def test_the_leader_picks_then_strikes_then_the_others_pick_and_then_all_pick_again():
    table, turns = game(PLENTY, PLENTY, PLENTY, first=1), []
    while table.state.phase != "answer":
        [seat] = table.state.awaited()
        assert not any(table.view(other)["moves"] for other in {0, 1, 2} - {seat})
        table.do(**table.view(seat)["moves"][0])
        turns.append(f"{seat} {table.log[-1]['do']}")
    assert ", ".join(turns) == "1 pick, 1 strike, 2 pick, 0 pick, 1 pick, 2 pick, 0 pick"


@pytest.mark.parametrize(("first", "second"), [("f1", ["s1", "s3"]), ("s1", ["f1", "f2", "f3"])])
def test_either_type_comes_first_and_the_second_is_the_other_and_none_comes_twice(first, second):
    table = game(PLENTY, PLENTY).do(0, "pick", character=first).strike(0, "high/side", 1)
    assert first not in offered(table, 1)
    assert offered(table.do(1, "pick", character="s2"), 0) == second


@pytest.mark.parametrize(
    ("seat", "move", "reason"),
    [
        (1, {"do": "pick", "character": "f3"}, "not your pick"),
        (0, {"do": "pick", "character": "s2"}, "already on the table"),
        (0, {"do": "pick", "character": "f2"}, "already have a Fighter"),
        (0, {"do": "pick", "character": "s9"}, "not brought"),
        (1, {"do": "yield"}, "have been picked"),
        (1, {"do": "grapple"}, "have been picked"),
        (1, {"do": "block", "cards": ["low/high"], "line": "low", "target": 0}, "been picked"),
        (1, {"do": "press", "card": "press-low", "target": 0}, "have been picked"),
    ],
)
def test_what_is_refused_during_the_picks(seat, move, reason):
    table = game(PLENTY, f"{PLENTY} s9").do(0, "pick", character="f1").strike(0, "high/side", 1)
    with pytest.raises(Illegal, match=reason):
        table.do(1, "pick", character="s2").do(seat, **move)


@pytest.mark.parametrize(("seat", "card"), [(0, "press-high"), (1, "press-low")])
def test_no_press_is_taken_and_no_window_opens_until_the_picks_are_done(seat, card):
    table = game(PLENTY, PLENTY).pick_on()
    assert not engine.invites_interruption(table.state)
    with pytest.raises(Illegal, match="No Press is taken"):
        table.do(seat, "press", card=card, target=1 - seat)
    assert engine.invites_interruption(table.strike(0, "high/side", 1).pick_on().state)


def test_a_first_leader_with_nothing_else_may_press():
    hands = ["grapple grapple grapple press-low press-low", HANDS[0]]
    table = Game(hands, cast("f1", "f2")).pick_on().do(0, "press", card="press-low", target=1)
    assert offered(table, 1) == ["f2"]


@pytest.mark.parametrize(
    ("offers", "each"),
    [
        (["f1 s1", "f2 s2"], 2),
        (["f1 s1", "f2 s1"], 1),
        (["f1 f2 f3", "f1 f2 f3 s1"], 1),
        (["f1", "f1"], 0),
        ([PLENTY, ""], 0),
    ],
)
def test_everyone_is_entitled_to_the_same_number(offers, each):
    table = game(*offers).pick_on().strike(0, "high/side", 1).pick_on()
    assert [len(slugs) for slugs in engine.reveal(table.state)["characters"]] == [each, each]


def test_a_character_that_another_seat_needs_is_not_offered():
    table = game("f1 f2", "f1")
    assert offered(table, 0) == ["f2"]
    with pytest.raises(Illegal, match="another player"):
        table.do(0, "pick", character="f1")


def test_a_seat_that_declines_gives_up_only_its_own_picks_and_frees_its_cards():
    table = game("f1 s1", "f1 f2 s1 s2").do(0, "decline").strike(0, "high/side", 1)
    assert offered(table, 1) == ["f1", "f2", "s1", "s2"]
    assert engine.reveal(table.pick_on().state)["characters"] == [[], ["f1", "s1"]]


def test_nobody_sees_what_another_seat_has_brought_until_it_is_picked():
    table = game("f1 f2", "fsecret")
    assert "secret" not in str([table.view(0), table.view(None)])
    table.pick_on().strike(0, "high/side", 1).pick_on()
    assert set(table.view(None)["cast"]["cards"]) == {"f1", "fsecret"}


def shares(offers, each):
    """Every way of giving each seat this many, by trying them all."""
    kinds = [""] if each == 1 else ["f", "s"]
    hands = [product(*([s for s in o.split() if s.startswith(k)] for k in kinds)) for o in offers]
    return [way for way in product(*hands) if len(set(sum(way, ()))) == each * len(offers)]


def test_the_picks_on_offer_are_those_that_brute_force_finds():
    rng, slugs, seen = Random(0), [k + n for k in "fs" for n in "1234"], set()
    for _ in range(300):
        offers = [" ".join(rng.sample(slugs, rng.randint(1, 6))) for _ in range(rng.randint(2, 4))]
        each = next((each for each in (2, 1) if shares(offers, each)), 0)
        table, ways = game(*offers), shares(offers, each) if each else []
        assert table.view()["cast"]["each"] == each
        seen.add(each)
        while table.state.cast.to_pick:
            if table.state.phase == "lead":
                table.strike(0, "high/side", 1)
            [seat] = table.state.awaited()
            held = engine.reveal(table.state)["characters"][seat]
            assert set(offered(table, seat)) == {s for way in ways for s in way[seat]} - set(held)
            table.do(seat, "pick", character=(slug := rng.choice(offered(table, seat))))
            ways = [way for way in ways if slug in way[seat]]
    assert seen == {0, 1, 2}
