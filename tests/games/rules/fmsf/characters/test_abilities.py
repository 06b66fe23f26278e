"""Every effect, trigger, condition and limit."""

from random import Random

import pytest

from binder.abilities.vocabulary import EFFECTS, TRIGGERS
from games.rules.protocol import Illegal
from tests.support.characters import Game, cast

HANDS = [
    "high/side high/low wild press-high diagonal/low",
    "low/high grapple press-low side/side low/high",
    "side/low low/side side/side high/diagonal low/low",
]
TOP = ("diagonal/diagonal", "side/diagonal", "side/high")
ROCK_BEATS_SCISSORS = [{"seat": 0, "sign": "scissors"}, {"seat": 2, "sign": "rock"}]


def can(trigger, effect, **details):
    limit = {"limit": "once"} if TRIGGERS[trigger].is_choice else {}
    return {"trigger": trigger, "effect": effect, **limit, **details}


def leading(hands=HANDS, **abilities):
    """Seat 0 has the Fighter f0, and so on. Seat 0 is about to lead."""
    return Game(hands, cast("f0", "f1", "f2", **abilities), then=TOP).pick_on()


def struck(target=1, **abilities):
    """Seat 0 has struck High."""
    return leading(**abilities).strike(0, "high/side", target).pick_on()


def struck_back(**abilities):
    """Seat 1 has blocked, and struck Low at seat 0."""
    return struck(**abilities).block(1, "low/high", 0)


def grappled(**abilities):
    return struck(**abilities).do(1, "grapple").chance(Random(0))


def test_every_effect_has_a_test_named_for_it():
    assert {name.split("_")[1] for name in globals() if name.startswith("test_")} >= set(EFFECTS)


def test_lead_after_any_grapple_is_the_rule_books_example():
    table = grappled(f2=can("grapple", "lead"))
    assert (table.state.phase, table.state.awaited()) == ("lead", (2,))


def test_lead_after_a_point_leaves_the_discards_as_they_were():
    table = struck(f1=can("yield", "lead")).do(1, "yield")
    assert table.state.awaited() == (1, 2)
    assert table.keep_cards().state.awaited() == (1,)


def test_lead_is_not_spent_by_a_seat_that_leads_anyway():
    assert grappled(f1=can("grapple", "lead", limit="once")).fired == []


def test_bonus_scores_an_extra_point():
    assert struck(f0=can("score", "bonus")).do(1, "yield").state.scores == (2, 0, 0)


@pytest.mark.parametrize(("ability", "answer"), [("score", "yield"), ("grapple", "grapple")])
def test_bonus_can_win_the_game(ability, answer):
    table = struck(f0=can(ability, "bonus"))
    table.state.scores = (3 if answer == "yield" else 4, 0, 0)
    table.do(1, answer)
    if answer == "grapple":
        table.chance(Random(0))
    assert (table.state.ended, table.state.scores) == ("points", (5, 0, 0))


def test_the_winning_point_sets_nothing_off():
    table = struck(f0=can("score", "bonus"), f1=can("point", "lead"), f2=can("point", "lead"))
    table.state.scores = (4, 0, 0)
    assert (table.do(1, "yield").state.ended, table.fired) == ("points", [])


@pytest.mark.parametrize(("had", "fired"), [(1, ["f0"]), (0, [])])
def test_rob_takes_a_point_if_there_is_one(had, fired):
    table = struck(f0=can("score", "rob"))
    table.state.scores = (0, had, 0)
    assert (table.do(1, "yield").state.scores, table.fired) == ((1, 0, 0), fired)


def test_heavy_makes_a_strike_take_two_blocks():
    table = struck(f0=can("strike", "heavy"))
    assert {len(move["cards"]) for move in table.options(1, "block")} == {2}
    with pytest.raises(Illegal, match="This strike takes two"):
        table.block(1, "low/high", 0)


def test_steady_stops_a_press_with_one_block():
    table = struck(f1=can("pressed", "steady")).do(0, "press", card="press-high", target=1)
    assert table.block(1, "low/high", 0).state.live.owner == 1


def test_pin_forbids_any_grapple_until_the_next_strike():
    table = struck(f0=can("strike", "pin"), f1=can("struck", "wrestle"))
    assert table.options(1, "grapple") == table.options(1, "use") == []
    with pytest.raises(Illegal, match="cannot be Grappled"):
        table.do(1, "grapple")
    assert table.do(0, "press", card="press-high", target=1).options(1, "grapple")


def test_draw_refills_the_hand_and_shortens_the_stack_so_that_a_deal_is_even():
    table = struck_back(f1=can("block", "draw", number=3))
    assert TOP[0] in table.hand(1)
    assert (len(table.hand(1)), table.state.fight_stack) == (5, ("low/high",))
    table.block(0, "high/low", 1).do(1, "grapple").chance(Random(0))
    assert table.view()["hand_sizes"] == [5, 5, 5]


def test_peek_shows_one_hand_to_one_seat_for_one_fight():
    table = leading(f0=can("lead", "peek")).do(0, "use", character="f0", target=2)
    assert table.view(0)["cast"]["open_hands"] == [{"seat": 2, "hand": table.hand(2)}]
    assert not any(table.view(seat)["cast"]["open_hands"] for seat in (1, 2, None))
    table.strike(0, "high/side", 1).pick_on().do(1, "yield")
    assert table.view(0)["cast"]["open_hands"] == []


def test_swap_sends_cards_under_the_deck_unseen():
    table = struck(f1=can("struck", "swap", number=2))
    assert {len(move["cards"]) for move in table.options(1, "use")} == {1, 2}
    table.do(1, "use", character="f1", cards=["press-low", "side/side"])
    assert table.hand(1) == sorted(["low/high", "low/high", "grapple", *TOP[:2]])
    assert table.state.deck[-2:] == ("press-low", "side/side")
    assert "press-low" not in str(table.view(0))


def test_swap_into_five_grapples_passes_the_lead():
    hands = ["grapple grapple grapple grapple wild", *HANDS[1:]]
    table = Game(hands, cast("f0", "f1", "f2", f0=can("lead", "swap", number=1)), then=["grapple"])
    assert table.pick_on().do(0, "use", character="f0", cards=["wild"]).state.awaited() == (1,)


@pytest.mark.parametrize("prize", ["wild", "grapple", "press"])
def test_fetch_finds_a_special_card_in_the_deck(prize):
    table = struck(2, f2=can("struck", "fetch", prize=prize))
    table.do(2, "use", character="f2", cards=["low/low"])
    assert [card.split("-")[0] for card in table.hand(2) if "/" not in card] == [prize]
    assert "low/low" not in table.hand(2)


def test_fetch_is_offered_and_spent_even_if_the_deck_has_none():
    table = struck(2, f2=can("struck", "fetch", prize="wild"))
    table.state.deck, before = TOP, table.hand(2)
    table.do(2, "use", character="f2", cards=["low/low"])
    assert (table.hand(2), table.options(2, "use")) == (before, [])


@pytest.mark.parametrize(("rival", "loot"), [(1, "grapple"), (2, "high/low")])
def test_steal_takes_the_best_special_card_or_nothing(rival, loot):
    table = leading(f0=can("lead", "steal"))
    table.do(0, "use", character="f0", cards=["high/low"], target=rival)
    assert table.hand(0) == sorted(HANDS[0].replace("high/low", loot).split())
    assert ("high/low" in table.hand(rival)) == (rival == 1)


def test_banish_discards_a_character_and_its_ability_with_it():
    table = struck(f1=can("struck", "banish"), f0=can("score", "bonus"))
    assert [move["victim"] for move in table.options(1, "use")] == ["f2", "f0"]
    table.do(1, "use", character="f1", target=0, victim="f0").do(1, "yield")
    assert table.state.cast.slugs_by_seat() == [[], ["f1"], ["f2"]]
    assert table.state.scores == (1, 0, 0)


def test_salvage_takes_a_card_from_under_the_live_strike():
    table = struck_back(f0=can("struck", "salvage"))
    assert [move["take"] for move in table.options(0, "use")] == ["high/side"]
    table.do(0, "use", character="f0", take="high/side")
    assert (table.hand(0), table.state.fight_stack) == (sorted(HANDS[0].split()), ("low/high",))


def test_salvage_never_overfills_a_hand():
    table = struck(f2=can("struck", "salvage")).block(1, "low/high", 2)
    assert table.options(2, "use") == []


def test_deflect_makes_the_strike_the_holders_own():
    table = struck(f1=can("struck", "deflect")).do(1, "use", character="f1", target=2)
    assert table.do(2, "yield").state.scores == (0, 1, 0)
    assert table.view()["recent"][-1]["scorer"] == 1


def test_bend_moves_the_strike_to_a_line_that_can_be_blocked():
    table = struck(2, f2=can("struck", "bend"))
    assert table.options(2, "block") == []
    table.do(2, "use", character="f2", line="low").block(2, "side/low", 0).do(0, "yield")
    assert table.state.scores == (0, 0, 1)


def test_wrestle_is_a_grapple_in_every_way():
    table = struck(2, f2=can("struck", "wrestle"), f1=can("grapple", "lead"))
    table.do(2, "use", character="f2", cards=["low/low"]).chance(Random(0))
    assert (table.state.spent, table.state.awaited()) == (("low/low",), (1,))


def test_truce_ends_the_fight_with_no_point():
    table = struck(f1=can("struck", "truce"), f0=can("score", "bonus"))
    table.do(1, "use", character="f1").keep_cards()
    assert (table.state.scores, table.state.awaited(), table.fired) == ((0, 0, 0), (0,), ["f1"])


def pressed(**abilities):
    return (
        leading(**abilities)
        .strike(0, "high/side", 2)
        .pick_on()
        .do(1, "press", card="press-low", target=0)
    )


def yielded(**abilities):
    return struck(**abilities).do(1, "yield")


MOMENTS = {
    "strike": ("pin", struck_back, {0, 1}),
    "block": ("pin", struck_back, {1}),
    "press": ("pin", pressed, {1}),
    "pressed": ("steady", pressed, {0}),
    "score": ("peek", yielded, {0}),
    "yield": ("peek", yielded, {1}),
    "point": ("lead", yielded, {1, 2}),
    "grapple": ("bonus", grappled, {0, 1, 2}),
    "own-grapple": ("bonus", grappled, {1}),
}


@pytest.mark.parametrize("trigger", [name for name in TRIGGERS if not TRIGGERS[name].is_choice])
def test_a_trigger_fires_for_the_seats_that_it_names(trigger):
    effect, play, seats = MOMENTS[trigger]
    assert {seat for seat in range(3) if play(**{f"f{seat}": can(trigger, effect)}).fired} == seats


@pytest.mark.parametrize(("trigger", "play", "seat"), [("lead", leading, 0), ("struck", struck, 1)])
def test_a_choice_is_offered_only_on_the_turn_that_it_names(trigger, play, seat):
    for held in ("lead", "struck"):
        table = play(**{f"f{holder}": can(held, "peek") for holder in range(3)})
        offered = [holder for holder in range(3) if table.options(holder, "use")]
        assert offered == ([seat] if held == trigger else [])


@pytest.mark.parametrize(("line", "works"), [("high", True), ("low", False)])
def test_a_line_narrows_an_ability(line, works):
    table = struck(f0=can("strike", "pin", line=line), f1=can("struck", "truce", line=line))
    assert bool(table.fired) == bool(table.options(1, "use")) == works


@pytest.mark.parametrize(("scores", "fired"), [((0, 0, 1), ["f0"]), ((1, 1, 0), [])])
def test_losing_goes_by_the_score_before_the_point(scores, fired):
    table = struck(f0=can("score", "bonus", losing=True))
    table.state.scores = scores
    assert table.do(1, "yield").fired == fired


@pytest.mark.parametrize(
    ("limit", "uses", "after_a_point"),
    [("once", 1, 0), ("twice", 2, 0), ("thrice", 3, 0), ("discard", 1, 0), ("each-point", 1, 1)],
)
def test_a_limit_counts_the_uses(limit, uses, after_a_point):
    def use_up():
        before = len(table.fired)
        while options := table.options(1, "use"):
            table.do(**options[0])
        return len(table.fired) - before

    table = struck(f1=can("struck", "bend", limit=limit))
    assert use_up() == uses
    assert table.state.cast.find("f1").discarded == (limit == "discard")
    table.do(1, "yield").keep_cards().strike(0, "high/low", 1)
    assert use_up() == after_a_point


def test_equal_claims_are_thrown_for_afresh_each_time_and_shown():
    table = grappled(f0=can("grapple", "lead"), f2=can("grapple", "lead", limit="twice"))
    assert (table.state.phase, table.state.awaited()) == ("throws", ())
    table.do(None, "throws", rounds=[ROCK_BEATS_SCISSORS])
    assert table.state.awaited() == (2,)
    assert table.view()["recent"][-1]["rounds"] == [ROCK_BEATS_SCISSORS]

    table.state.hands = (table.state.hands[0], ("grapple",) * 5, table.state.hands[2])
    table.do(**next(move for move in table.options(2, "strike") if move["target"] == 1))
    table.do(1, "grapple").chance(Random(0))
    table.do(None, "throws", rounds=[[{"seat": 0, "sign": "paper"}, {"seat": 2, "sign": "rock"}]])
    assert (table.state.awaited(), table.state.cast.find("f2").uses_left()) == ((0,), 1)


@pytest.mark.parametrize(
    ("rounds", "reason"),
    [
        ([], "until one seat is left"),
        ([[{"seat": 0, "sign": "rock"}, {"seat": 2, "sign": "rock"}]], "until one seat is left"),
        ([[{"seat": 0, "sign": "rock"}, {"seat": 1, "sign": "paper"}]], "exactly the seats"),
        ([ROCK_BEATS_SCISSORS, [{"seat": 2, "sign": "rock"}]], "exactly the seats"),
    ],
)
def test_throws_that_could_not_have_happened_are_refused(rounds, reason):
    table = grappled(f0=can("grapple", "lead"), f2=can("grapple", "lead"))
    with pytest.raises(Illegal, match=reason):
        table.do(None, "throws", rounds=rounds)


def test_different_claims_at_one_moment_all_fire_without_a_throw():
    table = grappled(f0=can("grapple", "lead"), f2=can("grapple", "bonus"))
    assert (table.fired, table.state.awaited()) == (["f2", "f0"], (0,))


def test_a_seats_two_characters_make_one_claim():
    both = dict.fromkeys(["f0", "s0"], can("score", "bonus"))
    table = Game(HANDS[:2], cast("f0 s0", "f1 s1", **both)).pick_on()
    assert table.strike(0, "high/side", 1).pick_on().do(1, "yield").state.scores == (2, 0)
