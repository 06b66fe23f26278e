import json
from random import Random

import pytest

from tests.support.fencing_cards import random_kit
from tests.support.fencing_scripts import BOTTOM_CARDS, FILLER, Bout, engine, fence


def test_a_seat_with_no_answer_is_asked_like_one_that_has():
    with_one, without = (Bout("lunge", holding=("", held)).play() for held in ("parry", ""))
    assert without.view(1)["moves"] == [{"seat": 1, "do": "pass"}]
    assert without.awaited == [1]
    for onlooker in (0, None):
        assert with_one.view(onlooker) == without.view(onlooker)


def test_a_view_names_no_card_that_the_seat_has_not_seen():
    bout = Bout(holding=("lunge", "mask-toss appeal"), decks=("remise", "salute halt"))
    bout.discard().discard(1)
    assert set(bout.faces) == {"lunge", *BOTTOM_CARDS, "by-the-book", "foil"}
    assert bout.recent[-1] == {"seq": 1, "seat": 1, "do": "discard", "count": 1}
    for secret in ("mask-toss", "appeal", "remise", "salute", "halt", "deaf"):
        assert secret not in json.dumps(bout.view()).lower()


def test_the_pile_shows_what_lies_on_what_and_what_cancels_it():
    pile = Bout("lunge hit-director>0 miss>1 parry>0").play().pile
    assert [(laid["on"], laid["cancelled_by"]) for laid in pile] == [
        (None, 3),
        (0, 2),
        (1, None),
        (0, None),
    ]


def test_each_card_that_cannot_be_played_has_its_reason():
    bout = Bout("lunge", holding=("", "parry lunge disengage sudden-cramp")).play()
    assert bout.view(1)["why_not"] == {
        "lunge": "Lunge only opens an exchange.",
        "disengage": "Disengage goes on a Parry of theirs, and none stands.",
        "sudden-cramp": "Sudden Cramp can be laid only while you are ahead.",
        FILLER: "Director Didn't Hear goes on a Swearing of theirs, and none stands.",
    }
    assert bout.view(0)["why_not"] == {}


@pytest.mark.parametrize(
    ("seat", "sentence"),
    [
        (0, "Your Lunge is cancelled by Parry; their Riposte lands: touch for your opponent."),
        (1, "Their Lunge is cancelled by Parry; your Riposte lands: touch for you."),
        (None, "Left's Lunge is cancelled by Parry; Right's Riposte lands: touch for Right."),
    ],
)
def test_the_call_is_spoken_to_whoever_is_listening(seat, sentence):
    assert fence("lunge parry>0 - riposte>1").view(seat)["call"]["sentence"] == sentence


@pytest.mark.parametrize(
    ("script", "position", "words"),
    [
        (
            "lunge",
            {"director": "blind-to-lunges"},
            ["Your Lunge is not given (Blind to Lunges): no touch."],
        ),
        (
            "lunge blade-snaps>0",
            {},
            ["Your Lunge is cancelled by Blade Snaps: no touch.", "Blade Snaps: your Foil breaks."],
        ),
        (
            "water-break swearing>0",
            {"penalties": (1, 0)},
            [
                "Red card for you (Swearing), and so a touch for your opponent.",
                "Water Break: up to 3 cards extra for you.",
            ],
        ),
    ],
)
def test_the_call_gives_its_reasons(script, position, words):
    call = fence(script, **position).call
    assert [call["sentence"], *call["notes"]] == words


def test_what_would_happen_if_both_passed_is_what_then_happens():
    rng, exchanges = Random(0), 0
    for _ in range(15):
        kits = [random_kit(rng), random_kit(rng)]
        state = engine.start(
            engine.shuffle(seats=2, first=0, sudden_death=False, rng=rng, kits=kits)
        )
        while not engine.result(state):
            foreseen = engine.view_for(state, 0)["if_passed"]
            state = engine.apply(state, rng.choice(engine.legal_moves(state, state.to_act)))
            if foreseen and not state.pile:
                happened = engine.view_for(state, 0)["call"] | engine.reveal(state)
                for field in ("sentence", "notes", "touches", "scores", "penalties", "weapons"):
                    assert foreseen[field] == happened[field]
                exchanges += 1
    assert exchanges > 100
