"""Rock, paper, scissors: how the rule book settles equal claims."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple, TypedDict

BEATS = {"rock": "scissors", "paper": "rock", "scissors": "paper"}


class Throw(TypedDict):
    seat: int
    sign: str


class Contest(NamedTuple):
    winner: int
    rounds: list[list[Throw]]
    """Empty when there was only one claim."""


def settle(seats: Iterable[int], rng: Random) -> Contest:
    """Throw for the seats until one is left."""
    left = sorted(seats)
    rounds = []
    while len(left) > 1:
        throws = [Throw(seat=seat, sign=rng.choice(list(BEATS))) for seat in left]
        rounds.append(throws)
        signs = {throw["sign"] for throw in throws}
        # With one sign, or with all three, nobody is beaten.
        if len(signs) == 2:
            left = [throw["seat"] for throw in throws if BEATS[throw["sign"]] in signs]
    return Contest(left[0], rounds)
