from random import Random

import pytest

from games.bots import BOTS, DEFAULT_LEVEL, view_for_bot
from games.bots.fencing.opponent_model import OpponentModel
from games.rules.fencing.base_set import BASE_SET
from tests.support.fencing_cards import random_kit, random_set
from tests.support.fencing_scripts import FILLER, Bout, engine
from tests.support.fencing_secrets import with_other_secrets

LEVELS = BOTS["fencing"]


def choices(level, script="", **position):
    bout = Bout(script, **position).play()
    view = bout.view(bout.state.to_act)
    return {
        (move.get("card") or move["do"])
        for move in (LEVELS[level](view, Random(n)) for n in range(12))
    }


def test_the_default_level_exists():
    assert DEFAULT_LEVEL in LEVELS


@pytest.mark.slow
@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_plays_any_legal_deck_and_takes_no_notice_of_hidden_cards(level):
    bot, rng = LEVELS[level], Random(0)
    for number in range(16):
        cards = random_set(rng) if number % 2 else BASE_SET
        kits = [random_kit(rng, cards), random_kit(rng, cards)]
        state = engine.start(
            engine.shuffle(seats=2, first=0, sudden_death=False, rng=rng, kits=kits)
        )
        while not engine.result(state):
            seat, seed = state.to_act, rng.random()
            move = bot(engine.view_for(state, seat), Random(seed))
            other = with_other_secrets(state, seat, rng)
            assert bot(engine.view_for(other, seat), Random(seed)) == move
            state = engine.apply(state, engine.read_move(move))


@pytest.mark.parametrize("level", ["easy", "medium"])
def test_a_bot_attacks_parries_and_ripostes(level):
    assert choices(level, holding=("lunge parry parry miss riposte fleche parry", "")) <= {
        "lunge",
        "fleche",
    }
    assert choices(level, "lunge", holding=("", "parry")) == {"parry"}
    assert choices(level, "lunge parry>0 -", holding=("", "riposte")) == {"riposte"}
    assert choices(level) == {"discard"}


def test_medium_fences_the_director():
    hand = ("lunge fleche parry parry miss riposte parry", "")
    assert choices("medium", holding=hand, director="blind-to-lunges") == {"fleche"}
    no_running = Bout(holding=hand, director="no-running").view()
    assert "fleche" in LEVELS["medium"](no_running, Random(0))["cards"]
    assert choices("medium", "lunge", holding=("", "miss"), director="blind-to-lunges") == {"pass"}


def test_medium_parries_rather_than_tricks_when_it_holds_a_riposte():
    assert choices("medium", "lunge", holding=("", "miss parry riposte")) == {"parry"}


def test_medium_does_not_foul_away_the_bout():
    position = {"holding": ("", "corps-a-corps"), "penalties": (0, 1), "scores": (4, 0)}
    assert choices("medium", "lunge", director="blind-to-lunges", **position) == {"pass"}


def test_medium_discards_what_it_cannot_use():
    view = Bout(holding=("parry miss riposte", "")).view()
    assert LEVELS["medium"](view, Random(0))["cards"] == [FILLER] * 4


def test_hard_does_not_attack_into_a_riposte_that_would_lose_the_bout():
    unguarded = {
        "holding": ("lunge lunge lunge lunge riposte riposte riposte", ""),
        "scores": (4, 4),
    }
    assert choices("medium", **unguarded) == {"lunge"}
    assert choices("hard", **unguarded) == {"discard"}
    guarded = "lunge parry parry disengage miss riposte lunge"
    assert choices("hard", holding=(guarded, ""), scores=(4, 4)) == {"lunge"}


def test_hard_defends_and_fences_the_director():
    assert choices("hard", "lunge", holding=("", "parry riposte")) == {"parry"}
    assert choices("hard", "lunge parry>0 -", holding=("", "riposte parry parry")) == {"riposte"}
    assert choices("hard", "lunge", holding=("", "miss"), director="blind-to-lunges") == {"pass"}


def test_hard_keeps_swearing_as_a_defence():
    view = Bout(holding=("swearing parry riposte", "")).view()
    assert LEVELS["hard"](view, Random(0))["cards"] == [FILLER] * 4


def test_an_opponent_who_lets_an_attack_pass_is_taken_to_hold_no_parry():
    def parries(bout):
        return OpponentModel(view_for_bot(engine, bout.state, 0), rival=1).held["parry"]

    assert parries(Bout("lunge - -").play()) < parries(Bout()) / 5
