from collections import Counter
from random import Random

from games.rules.rock_paper_scissors import BEATS, play


def test_one_claim_needs_no_throw():
    assert play([3], Random(0)) == (3, [])


def test_the_winners_last_throw_beats_the_others():
    rng = Random(1)
    for _ in range(200):
        winner, rounds = play([0, 2, 5, 7], rng)
        signs = {throw["seat"]: throw["sign"] for throw in rounds[-1]}
        assert {BEATS[signs.pop(winner)]} == set(signs.values())


def test_no_seat_is_favoured():
    rng = Random(2)
    wins = Counter(play([0, 1, 2], rng).winner for _ in range(3000))
    assert all(900 < wins[seat] < 1100 for seat in range(3))
