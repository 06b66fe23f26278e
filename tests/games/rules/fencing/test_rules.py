from random import Random

import pytest

from games.rules.fencing.base_set import BASE_SET
from games.rules.protocol import Illegal, Result
from tests.support.fencing_cards import random_kit, random_set
from tests.support.fencing_scripts import FILLER, FOILS, Bout, engine, fence, refusal

PUBLISHED_EXAMPLE = (
    "lunge parry>0 - riposte>1 hit-director>2 miss>3 swearing>4 director-didnt-hear>5 swearing>6"
)


def test_the_published_example():
    bout = Bout(PUBLISHED_EXAMPLE).play()
    assert [laid["stands"] for laid in bout.pile] == [0, 1, 1, 0, 1, 0, 1, 1]
    bout.play("- -")
    assert (bout.scores, bout.penalties, bout.phase) == ([0, 0], [0, 1], "open")
    assert bout.view(1)["call"]["sentence"] == (
        "Their Lunge is cancelled by Parry; yellow card for you (Swearing); "
        "your Riposte does not count, because a penalised fencer cannot score: no touch."
    )


@pytest.mark.parametrize(
    ("left", "right", "first", "shown"),
    [
        ("lunge miss", "miss lunge", 1, 1),
        ("lunge parry miss", "lunge riposte miss", 0, 2),
        ("riposte miss", "miss", 0, 1),
        ("miss", "lunge miss", 0, 1),
        ("flick", "fleche", 1, 1),
    ],
)
def test_the_bottom_cards_decide_the_first_turn(left, right, first, shown):
    setup = {"decks": [left.split(), right.split()], "weapons": [["foil"]] * 2}
    view = engine.view_for(engine.start(setup | {"directors": ["by-the-book"] * 3}), None)
    assert view["awaited"] == [view["first"]["seat"]] == [first]
    assert view["first"]["shown"][0] == [left.split()[-1], right.split()[-1]]
    assert len(view["first"]["shown"]) == shown


def test_a_seat_that_lays_out_no_weapon_forfeits_before_anyone_draws():
    bout = Bout(weapons=("", FOILS))
    assert (bout.winners, bout.ended, bout.hands) == ([1], "forfeit", [[], []])


def test_breaking_the_last_weapon_forfeits_whatever_the_score():
    bout = fence("lunge blade-snaps>0", broken=((0, 1), ()), scores=(4, 0))
    assert engine.result(bout.state) == Result((1,), (4, 0), "forfeit")
    assert bout.hand_sizes == [6, 6]


def test_a_red_card_that_gives_the_fifth_touch_stops_everything_after_it():
    bout = fence("lunge swearing>0 swearing>1 blade-snaps>0", scores=(4, 4), penalties=(1, 1))
    assert (bout.scores, bout.penalties, bout.weapons) == ([4, 5], [2, 1], [3, 3])
    assert (bout.winners, bout.ended, bout.hand_sizes) == ([1], "points", [5, 5])


def test_a_double_touch_never_goes_past_five_nor_breaks_the_winning_weapon():
    bout = fence("lunge", weapons=("grandads-rapier", FOILS), scores=(4, 0))
    assert (bout.scores, bout.winners, bout.weapons) == ([5, 0], [0], [1, 3])


def test_no_other_attack_scores_when_the_one_with_right_of_way_does_not():
    assert fence("lunge counter-attack>0 - swearing>0").scores == [0, 0]


def test_time_keeps_the_real_score():
    assert engine.result(fence("lunge", pile=1, scores=(1, 1)).state) == Result(
        (0,), (2, 1), "time"
    )


def test_four_empty_discards_in_a_row_run_to_time():
    bout = Bout().discard().discard().discard().discard(1).discard().discard().discard()
    assert bout.view(1)["discard_warning"] == "If you discard nothing now, the bout runs to time."
    assert (bout.discard().ended, bout.winners, bout.ending["how"]) == ("time", [0, 1], "draw")


def test_priority_wins_a_level_bout_and_the_score_stays_level():
    bout = fence("lunge parry>0", pile=1, scores=(2, 2), relics=("", "priority"))
    assert engine.result(bout.state) == Result((1,), (2, 2), "time")


def test_sudden_death_is_a_fresh_bout_that_the_first_touch_wins_however_it_comes():
    setup = engine.shuffle(seats=2, first=0, sudden_death=True, rng=Random(0))
    assert engine.view_for(engine.start(setup), 0)["points_to_win"] == setup["to"] == 1
    assert fence("lunge", to=1).winners == [0]
    assert fence("lunge swearing>0 - swearing>0", to=1).winners == [1]


def test_a_hand_is_filled_to_no_fewer_than_four_and_no_more_than_ten():
    bout = Bout(relics=("noisy-parents " * 4 + "lucky-socks " * 4, ""))
    assert bout.discard(4).discard(4).hand_sizes == [10, 4]


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("-", "There is no exchange to pass in. To do nothing, discard no cards."),
        ("parry", "Parry cannot open an exchange. It goes on an attack of theirs."),
        ("lunge>0", "There is no card to lay it on yet."),
        ("lunge parry", "Choose the card to lay Parry on."),
        ("lunge parry>1", "There is no such card in the Play Pile."),
        ("lunge parry>0 - miss>0", "That Lunge is cancelled. Lay only on a card that stands."),
        ("lunge priority", "Priority is a Relic, which takes a whole turn and is laid on no card."),
    ],
)
def test_a_refusal_is_in_the_words_of_the_game(script, reason):
    assert refusal(script) == reason


@pytest.mark.parametrize(
    ("script", "move", "reason"),
    [
        ("", {"do": "discard", "cards": [FILLER] * 5}, "4 cards at most"),
        ("", {"do": "discard", "cards": ["lunge"]}, "only cards that you hold"),
        ("", {"do": "play", "card": "no-such-card"}, "You do not hold that card."),
        ("", {"do": "pass", "seat": 1}, "It is your opponent's turn."),
        ("lunge", {"do": "pass", "seat": 0}, "It is your opponent's go."),
        ("lunge", {"do": "discard", "cards": []}, "cannot discard during an exchange"),
        ("lunge - -", {"do": "pass"}, "The bout is over."),
    ],
)
def test_a_move_out_of_place_is_refused(script, move, reason):
    with pytest.raises(Illegal, match=reason):
        Bout(script, to=1).play().do(**move)


@pytest.mark.parametrize("seed", range(40))
def test_whatever_the_cards_say_every_move_brings_the_end_nearer(seed):
    """The count in "Why a bout ends", in docs/fencing-cards.md."""

    def fuel(state):
        unspent = sum(len(fencer.hand) + len(fencer.deck) for fencer in state.fencers)
        passes_left = 2 - state.just_passed if state.pile else 0
        return 6 * unspent + passes_left - state.idle_turns

    rng = Random(seed)
    cards = BASE_SET | random_set(rng) if seed % 2 else random_set(rng)
    kits = [random_kit(rng, cards), random_kit(rng, cards)]
    setup = engine.shuffle(seats=2, first=0, sudden_death=False, rng=rng, kits=kits)
    state = engine.start(setup | {"to": 99})
    while not engine.result(state):
        *plays, rest = engine.legal_moves(state, state.to_act)
        move = rng.choice(plays) if plays and rng.random() < 0.7 else rest
        if state.idle_turns == 3 and move is rest:
            hand = state.fencers[state.to_act].hand
            move = engine.read_move(move.record() | {"cards": [hand[0]]})
        before, state = state, engine.apply(state, move)
        assert fuel(state) < fuel(before)
