import pytest

from games.rules.fencing.base_set import BASE_SET
from games.rules.fencing.decks import problems
from games.rules.fencing.starter_decks import STARTER_DECKS


@pytest.mark.parametrize("deck", STARTER_DECKS.values(), ids=STARTER_DECKS)
def test_a_starter_deck_is_legal(deck):
    assert problems(deck.counts, BASE_SET) == []


def test_an_empty_deck_is_told_all_that_it_lacks():
    assert problems({"lunge": 0}, BASE_SET) == [
        "A deck needs at least 40 play cards, and this has 0. Add 40.",
        "A deck needs at least 3 Directors, and this has 0. Add 3.",
        "A deck needs at least 3 weapons, and this has 0. Add 3.",
        "A deck needs at least 12 attacks that can open, and this has 0. Add 12.",
    ]


def test_a_deck_with_too_much_is_told_all_of_it():
    counts = {"lunge": 40, "miss": 16, "priority": 5, "deaf-ear": 7, "foil": 6, "gone": 1}
    assert problems(counts, BASE_SET) == [
        "A deck may have at most 60 play cards, and this has 61. Take out 1.",
        "A deck may have at most 6 Directors, and this has 7. Take out 1.",
        "A deck may have at most 5 weapons, and this has 6. Take out 1.",
        "A deck may have at most 15 Dirty Tricks, and this has 16. Take out 1.",
        "A deck may have at most 4 Relics, and this has 5. Take out 1.",
        "A deck may have at most 12 copies of Lunge, and this has 40. Take out 28.",
        "A deck may have at most 3 copies of Miss, and this has 16. Take out 13.",
        "A deck may have at most 3 copies of Priority, and this has 5. Take out 2.",
        "A deck may have at most 1 copy of Deaf Ear, and this has 7. Take out 6.",
        "A deck may have at most 3 copies of Foil, and this has 6. Take out 3.",
        "“gone” is not a card that this deck can use. Take it out.",
    ]
